#pragma once

#include "analysis/cache/analyses.h"
#include "witness/mutation.h"
#include "witness/path_recorder.h"

namespace jopt {

/// Plays inputs that may be too short, makes up what they lack, and keeps what was really used. It also
/// watches the run, to count what each call of an entry does.
class TrialEnvironment : public Environment, public Observer {
 public:
  /// How one call of an entry went.
  struct Outcome {
    std::size_t entry;
    std::uint64_t cycles;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> counts;  ///< By place, as from placeOf.
    std::vector<std::size_t> readsAtEnd;                          ///< By readings.
    std::vector<std::uint32_t> states;  ///< Each small number that a load of a field gave, with its place.
  };

  /// What devices yield before the first call.
  enum class SetUp { Zeros, Ones, Drawn };

  TrialEnvironment(const Analyses& analyses, std::span<const Method* const> entries, const Domains& domains,
                   Mutator& mutator, bool isDirect, SetUp setUp)
      : analyses_(analyses),
        entries_(entries),
        domains_(domains),
        mutator_(mutator),
        isDirect_(isDirect),
        setUp_(setUp) {}

  /// With `calls` beyond those of the plan, the program's own arguments are kept. Returns the work.
  std::uint64_t run(const Trial& trial, Inputs plan, std::size_t calls, std::uint64_t cycles,
                    Observer* watcher = nullptr, PathRecorder* recorder = nullptr);
  /// Of the last run, or of the set-up before the first.
  const Inputs& used() const { return used_; }
  const std::vector<Outcome>& outcomes() const { return outcomes_; }
  /// The entry that the last run ended in, if any, with the cycles that it had taken.
  std::pair<const Method*, std::uint64_t> unfinished() const {
    if (!running_ || machine_->context() % contextsPerThread != 0) return {};
    const ContextClock spent = machine_->clock() - running_->start;
    return {spent.collections == 0 && spent.interruptions == 0 ? running_->method : nullptr, spent.cycles};
  }
  std::span<const std::size_t> readsOfSetUp() const { return readsOfSetUp_; }
  std::uint32_t placeOf(const Method& method, InstructionIndex index);
  std::size_t places() const { return counts_.size(); }

  std::function<void(const Trial&)> onExplore;

  std::optional<Word> readAddress(Address address, std::uint64_t time) override;
  bool supplies(const Field& field) const override;
  std::int64_t readField(const Field& field, std::int64_t stored, std::uint64_t time) override;
  bool feeds(const Method& method) const override { return std::ranges::count(entries_, &method) != 0; }
  bool callsDirectly() const override { return isDirect_; }
  const Method* nextDirectCall() const override { return plan_.calls[used_.calls.size()].method; }
  const CallInputs* beginCall(const Method& method, std::span<const Word> given) override;
  bool endCall() override;
  bool explores() const override { return true; }
  void explore(const Trial& trial) override;

  void entered(const MachineState& machine, const ActiveCall& call) override;
  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override;
  bool watches(const Method& /*method*/) const override { return true; }
  void executing(const MachineState& machine, const Method& method, InstructionIndex index) override;

 private:
  std::int64_t read(InputSource source, std::optional<std::int64_t> stored);

  const Analyses& analyses_;
  std::span<const Method* const> entries_;
  const Domains& domains_;
  Mutator& mutator_;
  bool isDirect_;
  SetUp setUp_;
  bool isExploring_ = false;

  Inputs ofSetUp_;
  std::vector<std::size_t> readsOfSetUp_;
  Inputs plan_;
  Inputs used_;
  std::size_t calls_ = 0;
  std::vector<std::size_t> nextCalls_;  ///< By entry, where in the plan to look for its next call.
  Observer* watcher_ = nullptr;
  PathRecorder* recorder_ = nullptr;

  std::vector<Outcome> outcomes_;
  std::optional<ActiveCall> running_;  ///< The call of an entry.
  const MachineState* machine_ = nullptr;
  bool isEntering_ = false;
  bool isSpoilt_ = false;  ///< No later call counts.
  std::unordered_map<const Method*, std::uint32_t> firstPlaces_;
  const Method* method_ = nullptr;  ///< That runs, at `index_`.
  InstructionIndex index_ = 0;
  std::uint32_t firstPlace_ = 0;
  bool wasLoad_ = false;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> touched_;
  std::vector<std::uint32_t> states_;
};

constexpr std::uint32_t statesOfPlace = 32;

}  // namespace jopt
