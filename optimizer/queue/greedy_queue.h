#pragma once

#include "optimizer/checking/self_check.h"
#include "optimizer/queue/history.h"
#include "optimizer/queue/kept_trials.h"
#include "optimizer/queue/trial.h"

namespace jopt {

/// Takes candidates in the order of their gain for each byte. One enters with its own hopeful guess. When it
/// reaches the top it is tried and goes back in with the real figures, and it is taken when it reaches the
/// top with those.
class GreedyQueue {
 public:
  /// The bytes that the next step may add.
  using Room = std::function<std::int64_t()>;

  GreedyQueue(Program& program, Context& context, const OptimizerOptions& options, MethodTable& table,
              Steering& steering, History& history, DecisionLog& log);

  /// Works through the candidates of all methods, and those that its steps bring up. Returns how many steps
  /// it took.
  std::size_t runRound(const Room& room);
  /// By all steps, also those that were taken back.
  const Absorptions& absorbed() const { return absorbed_; }

 private:
  /// In 256ths of a cycle, so that the order is exact.
  struct Score {
    std::int64_t gain = 0;
    std::int64_t bytes = 0;
    bool inlinesIntoLongMethod = false;
  };

  struct Entry {
    DecisionLog::Key key;
    Candidate candidate;
    std::weak_ptr<const Version> base;  ///< The version that it was proposed for.
    Score score;
    std::weak_ptr<const Trial> trial;  ///< Expired if it is yet to be made, or to be made again.
    bool wasTried = false;
    std::size_t scoredAtStep = 0;
    std::size_t serial = 0;
  };

  /// What a candidate's last trial showed.
  struct Memory {
    Score score;
    std::weak_ptr<const Version> base;
    std::weak_ptr<const Trial> trial;
    std::size_t round = 0;
    bool mayGainLater = false;  ///< Its score may rise though its method stays as it is.
  };

  static bool comesAfter(const Entry& a, const Entry& b);
  void push(Entry entry);
  Entry pop();
  bool isStale(const Entry& entry) const;
  bool copiedOldCode(const DecisionLog::Key& key) const;
  void sweepHeap();
  bool hasHadItsTrials(MethodId id) const;

  std::vector<Entry> propose(MethodId id) const;
  void enqueue(std::vector<Entry> entries);
  void tryTop(std::int64_t room);
  /// Scores a tried entry, and puts it back if it gains.
  void score(Entry entry);
  void take(const Entry& entry, std::int64_t room);
  /// Whether to bound the program now, after a step that reshaped a loop.
  bool isBatchFull() const;
  void confirm();
  std::size_t decide(const Entry& entry, bool applied, std::string reason);

  Program& program_;
  Context& context_;
  const OptimizerOptions& options_;
  MethodTable& table_;
  Steering& steering_;
  History& history_;
  DecisionLog& log_;
  std::vector<Entry> heap_;
  std::size_t heapAfterSweep_ = 0;
  KeptTrials trials_;
  Absorptions absorbed_;
  std::map<DecisionLog::Key, Memory> memories_;
  /// The methods that each candidate's last trial copied, as they were then.
  std::map<DecisionLog::Key, std::vector<std::pair<MethodId, std::weak_ptr<const Version>>>> copied_;
  std::map<MethodId, std::size_t> nodesTried_;  ///< Summed over the trials of each method.
  std::size_t serial_ = 0;
  std::size_t steps_ = 0;
  std::size_t round_ = 0;
  std::size_t reshapingsChecked_ = 0;
  std::size_t reshapingsUnchecked_ = 0;
};

}  // namespace jopt
