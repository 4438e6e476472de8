#pragma once

#include <set>

#include "optimizer/goals/steering.h"
#include "optimizer/queue/decision_log.h"
#include "optimizer/queue/options.h"
#include "optimizer/stack/stack_budget.h"

namespace jopt {

/// The steps that have been taken. It holds them against the real analysis and the real size, and takes back
/// those that the estimates were wrong about.
class History {
 public:
  struct Step {
    MethodId method;
    std::shared_ptr<const Version> before;
    std::shared_ptr<const Version> after;
    DecisionLog::Key key;
    std::optional<std::size_t> decision;
  };

  /// `input` has the size, the size limit and the bounds from before the first step.
  History(Program& program, const Context& context, const OptimizerOptions& options, MethodTable& table,
          Steering& steering, DecisionLog& log, const OptimizerResult& input);

  /// Whether the stack has room for this version, which is then set aside. Ask before each step.
  bool reserveStack(MethodId id, const Version& version) {
    return stack_.admits(table_.method(id), version.code);
  }
  void take(Step step);
  bool hasUnconfirmedSteps() const { return confirmations_.back().steps < steps_.size(); }
  bool isBanned(const DecisionLog::Key& key) const { return banned_.contains(key); }

  /// Bounds the entries, and keeps those of the new steps that raise no bound that must not rise. Returns the
  /// methods that went back to an earlier version.
  std::set<MethodId> confirmBounds();
  /// Takes the bounds of the program as it stands, whatever they are. False if it has none.
  bool acceptBounds();
  /// Takes back the last steps until the program as it would be written is within the limits, or none is left
  /// that added to it since `keepSteps`.
  void confirmSize();
  /// Makes the steps so far final, and frees the versions that they replaced. They must be confirmed.
  void keepSteps();
  /// Whether so many steps could still be taken back that their versions weigh on memory.
  bool isLong() const;
  /// Like `keepSteps`, if the program as it would be written is within the limits.
  void keepStepsThatFit();

  /// The size of the code that would be written, by the books and their last known error.
  std::int64_t size() const { return table_.bytes() + sizeError_; }
  /// What may still be added.
  std::int64_t room() const;
  std::uint64_t imageBytes() const { return imageBytes_; }
  /// Of each entry, as last confirmed.
  const std::vector<std::uint64_t>& bounds() const { return confirmations_.back().point.bounds; }
  /// As EntryBound::latestEnd.
  std::uint64_t latestEnd(std::size_t entry) const {
    return bounds()[entry] + confirmations_.back().delays[entry];
  }
  std::vector<CurvePoint> curve() const;

 private:
  struct Confirmation {
    std::size_t steps;
    CurvePoint point;
    std::vector<std::uint64_t> delays;  ///< By entry, what its latest end adds to its bound.
  };

  std::optional<std::vector<EntryBound>> analyse() const;
  void confirm(std::uint64_t size, const std::vector<EntryBound>& entries);
  void undoLastStep();
  void install(MethodId method, const std::shared_ptr<const Version>& version);
  void revoke(const Step& step, const std::string& reason);
  /// Whether the bounds of the program as it stands are acceptable. If so, they become the current ones.
  bool tryBounds();
  void findCulprits(std::set<MethodId>& reverted);
  void measureSize();

  Program& program_;
  const Context& context_;
  const OptimizerOptions& options_;
  MethodTable& table_;
  Steering& steering_;
  DecisionLog& log_;
  StackBudget stack_;
  std::vector<Step> steps_;
  std::size_t kept_ = 0;
  std::int64_t replacedBytes_ = 0;  ///< Of code, since steps were last kept or found not to fit.
  const std::uint64_t sizeLimit_;
  std::set<DecisionLog::Key> banned_;
  std::vector<Confirmation> confirmations_;
  std::int64_t sizeError_ = 0;
  bool isSizeMeasured_ = false;
  std::uint64_t imageBytes_ = 0;
  std::int64_t sizeAtImage_ = 0;
};

}  // namespace jopt
