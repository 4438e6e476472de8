#pragma once

#include <unordered_map>

#include "analysis/calls/call_graph.h"
#include "analysis/values/context/set_up.h"
#include "analysis/values/program/program_values.h"
#include "wcet/model/route.h"

namespace jopt {

/// The runtime's handlers whose loops are bounded by what their bytecode tells, with that bytecode.
std::unordered_map<const Method*, Opcode> loopingHandlersOf(const Program& program, const Target& target);

/// A program on a target: what the bounds of all its entries share.
class TimedProgram {
 public:
  TimedProgram(const Target& target, const CallGraph& calls, const Effects& effects,
               const ProgramValues& values, std::function<std::uint64_t()> lockWait);

  const Target& target() const { return target_; }
  const Program& program() const { return calls_.program(); }
  const CallGraph& calls() const { return calls_; }
  const Effects& effects() const { return effects_; }
  const ProgramValues& values() const { return values_; }
  const LinkModel& links() const { return links_; }

  /// The method must have code.
  const MethodShape& shapeOf(const Method& method);
  const std::vector<FlowLimit>& impossiblePathsIn(const MethodShape& shape) const;
  /// Null if the entry may be called in any state.
  const CallState* stateAfterSetUp(const Method& entry) const;
  const StatedCost* statedCostOf(const Method& method) const;

  /// The software bytecode among those with loops that the method implements, or `nop`.
  Opcode bytecodeHandledBy(const Method& method) const;
  /// The method that the hardware calls for a fault. Null without the runtime.
  const Method* faultHandler() const;
  /// Whether a software bytecode that calls this has failed, or collects garbage.
  bool isFailure(const MemberRef& method) const;
  /// For other cores, at each `monitorenter`. Code without one never asks, and so needs no bound on it.
  std::uint64_t lockWait() const { return lockWait_ ? *lockWait_ : *(lockWait_ = findLockWait_()); }
  /// Whether the method enters a scope, into which nothing else can allocate.
  bool clearsScope(const Method& method) const;
  /// The longest pause of the garbage collector. Zero if a collection is ruled out.
  std::uint64_t collectionCycles() const;

  /// Of the class, or for an empty name, of the deepest class that is instantiated.
  unsigned superclassesOf(Symbol className) const;
  unsigned instanceWordsOf(Symbol className) const;

 private:
  const Target& target_;
  const CallGraph& calls_;
  const Effects& effects_;
  const ProgramValues& values_;
  std::function<std::uint64_t()> findLockWait_;
  mutable std::optional<std::uint64_t> lockWait_;
  LinkModel links_;
  Lazy<EntryStates> entryStates_{[this] { return statesAfterSetUp(values_.summary()); }};
  std::unordered_map<const Method*, MethodShape> shapes_;
  std::unordered_map<const Method*, Opcode> loopingHandlers_;
  mutable std::unordered_map<const Method*, std::vector<FlowLimit>> impossiblePaths_;
  mutable std::optional<unsigned> deepestClass_;
};

}  // namespace jopt
