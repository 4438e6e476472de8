#pragma once

#include <map>

#include "analysis/values/context/activations.h"
#include "analysis/values/context/context_values.h"
#include "analysis/values/context/execution.h"

namespace jopt {

/// All that tells one context of a method from another, in terms of its bytecode.
struct ContextFlow {
  std::vector<bool> isReachable;
  std::vector<std::pair<InstructionIndex, InstructionIndex>> infeasibleJumps;  ///< Sorted.
  std::vector<ContextValues::LoopLimit> loopLimits;
  std::vector<ContextValues::ExecutionLimit> executionLimits;
  std::map<InstructionIndex, std::uint64_t> minBackEdges;
  std::map<InstructionIndex, std::vector<ContextId>> callees;
  std::vector<InstructionIndex> closedCalls;  ///< Sorted. They can run nothing but their `callees`.
  /// The sizes of allocations and, where flow facts can depend on them, the arguments.
  std::vector<Range> sizes;

  bool operator==(const ContextFlow&) const = default;
};

/// The activations that an entry reaches. Those that differ in nothing that a bound depends on are one
/// context.
class ContextGraph {
 public:
  struct Context {
    ContextFlow flow;
    std::vector<const AbstractActivation*> activations;
  };

  ContextGraph(const ProgramSummary& summary, const Method& entry, const CallState* start);

  const std::vector<Context>& contexts() const { return contexts_; }
  ContextId addRoot(const Method& method) { return contextOf(activations_.forAllCalls(method)); }

 private:
  struct MethodState {
    explicit MethodState(const Code& code) : cfg(code), loops(cfg.graph()) {}

    Cfg cfg;
    LoopTree loops;
    std::uint64_t stepsSpent = 0;
    std::vector<ContextId> contexts;
  };

  ContextId contextOf(const AbstractActivation& activation);
  ContextFlow flowOf(const AbstractActivation& activation, MethodState& method);
  void addCallees(const AbstractActivation& activation, const ExecutionCounts& counts, InstructionIndex at,
                  ContextFlow& flow);

  Activations activations_;
  std::vector<Context> contexts_;
  std::unordered_map<const AbstractActivation*, ContextId> ids_;
  std::unordered_map<const Method*, MethodState> methods_;
};

}  // namespace jopt
