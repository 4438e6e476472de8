#pragma once

#include "analysis/values/program/program_values.h"

namespace jopt {

class ContextGraph;
struct CallState;
struct ContextFlow;

using ContextId = std::uint32_t;

/// What can happen below one entry, for each method in each of its calling contexts, in terms of the
/// bytecode. Calls that pass the same facts share a context, so contexts form a graph, with cycles only where
/// there is recursion. It believes the stated ranges of flow facts, and on JOP that no check faults
/// unless a handler would catch that.
class ContextValues {
 public:
  /// The back edges to `header` are taken at most `count` times for each entry of the loop at `scope`: the
  /// loop itself, one that encloses it, or (noInstruction) one call.
  struct LoopLimit {
    InstructionIndex header;
    InstructionIndex scope;
    std::uint64_t count;
    bool operator==(const LoopLimit&) const = default;
  };

  /// The instruction runs at most `count` times for each call in the context.
  struct ExecutionLimit {
    InstructionIndex instruction;
    std::uint64_t count;
    bool operator==(const ExecutionLimit&) const = default;
  };

  /// `values` must outlive it, and `entry` must have code. Without a `start`, the entry may be called in any
  /// state.
  ContextValues(const ProgramValues& values, const Method& entry, const CallState* start = nullptr);
  ContextValues(ContextValues&&) noexcept;
  ContextValues& operator=(ContextValues&&) noexcept;
  ~ContextValues();

  /// Adds a method that the hardware calls, with all that it reaches.
  ContextId addRoot(const Method& method);

  /// Context 0 is that of the entry.
  std::size_t size() const;
  const Method& method(ContextId context) const;

  bool isReachable(ContextId context, InstructionIndex instruction) const;
  /// Whether the branch or switch at `from` can go to `to`.
  bool isFeasible(ContextId context, InstructionIndex from, InstructionIndex to) const;
  /// The methods with code that an invoke or a software bytecode can run here.
  std::span<const ContextId> callees(ContextId context, InstructionIndex instruction) const;
  /// Whether an invoke can run nothing else.
  bool hasAllCallees(ContextId context, InstructionIndex instruction) const;
  /// Operands count from the first that is pushed.
  ValueInfo operand(ContextId context, InstructionIndex instruction, unsigned position) const;
  /// Whether the checks of an access to a field or an element, or of a division, can fail.
  bool canFail(ContextId context, InstructionIndex instruction) const;
  ValueInfo parameter(ContextId context, unsigned position) const;
  /// What each of the calls that share the context passes.
  std::vector<std::vector<ValueInfo>> argumentLists(ContextId context) const;

  std::span<const LoopLimit> loopLimits(ContextId context) const;
  std::span<const ExecutionLimit> executionLimits(ContextId context) const;
  /// Back edges that each entry of the loop is proved to take, unless a fault ends it.
  std::uint64_t minBackEdges(ContextId context, InstructionIndex header) const;

 private:
  const ContextFlow& flowOf(ContextId context) const;

  std::unique_ptr<ContextGraph> graph_;
};

}  // namespace jopt
