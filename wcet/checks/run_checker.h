#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "targets/simulator/simulator.h"
#include "wcet/checks/frame_checker.h"
#include "wcet/wcet.h"

namespace jopt {

/// Watches a run, and holds each flow fact against what happens.
class RunChecker : public Observer {
 public:
  /// `bounds` are of some of the entries, or of none. All must outlive this.
  RunChecker(const Program& program, const Target& target, std::span<const MemberRef> entries,
             std::span<const EntryBound> bounds);

  void entered(const MachineState& machine, const ActiveCall& call) override;
  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override;
  bool watches(const Method& method) const override;
  void executing(const MachineState& machine, const Method& method, InstructionIndex index) override;

  /// A line for each fact that was broken while an entry ran or, if there are no entries, anywhere; and for
  /// each bound that a call exceeded.
  std::vector<std::string> violations(const RunResult& result) const;
  /// The facts that were broken only outside the entries, which no bound rests on.
  std::vector<std::string> harmlessViolations() const;
  bool brokeRange() const { return broken_.hasRange; }

 private:
  struct Frame {
    const Method* method;
    bool isEntry;
    std::optional<FrameChecker> checker;
  };

  struct Stack {
    std::vector<Frame> frames;
    unsigned entries = 0;
  };

  /// Null if there is nothing to check.
  const CheckedMethod* checkedMethod(const Method& method) const;
  BrokenFacts& brokenFactsOf(const Stack& stack);

  const Program& program_;
  std::span<const MemberRef> entries_;
  std::span<const EntryBound> bounds_;
  Clocks clocks_;
  mutable std::unordered_map<const Method*, std::optional<CheckedMethod>> methods_;
  std::map<ContextId, Stack> stacks_;
  BrokenFacts broken_;
  BrokenFacts brokenOutside_;
};

}  // namespace jopt
