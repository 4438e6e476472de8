#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/values/context/context_values.h"
#include "wcet/cache/footprint.h"
#include "wcet/model/method_shape.h"

namespace jopt {

struct Route;

/// What the last instruction of an arc runs. With neither a route nor a stated handler, it may load anything.
struct ArcCall {
  const Route* route = nullptr;
  const StatedHandler* handler = nullptr;
  const StatedCost* cost = nullptr;
  std::uint64_t statedCycles = 0;
  bool comesBack = true;             ///< False if an exception leaves the caller too.
  Type result = Type::Void;          ///< Of the return that comes back.
  bool isOfFault = false;            ///< The hardware makes the call, since the instruction has faulted.
  unsigned unwindingStackWords = 0;  ///< Of an exception whose way has a stated cost.
};

/// Runs the instructions from `begin` up to `end` in a straight line, and goes on at `next`. Only the last of
/// them can call, so a call with several outcomes is several arcs.
struct Arc {
  InstructionIndex begin = 0;
  InstructionIndex end = 0;
  InstructionIndex next = noInstruction;  ///< noInstruction leaves the route.
  std::uint64_t cycles = 0;               ///< With cache hits and stated costs, and without a callee's route.
  std::optional<std::uint64_t> allocatedWords = 0;  ///< Empty if there is no bound.
  std::optional<ArcCall> call;
  /// A part of `cycles`. On a back edge of a loop that is bounded by its time, it stands for any number of
  /// rounds.
  std::uint64_t waitingCycles = 0;
  std::uint64_t allocatedObjects = 0;
  std::uint64_t yields = 0;  ///< How often it calls the scheduler.

  bool isStart() const { return begin == end; }
  InstructionIndex last() const { return end - 1; }
  bool runs(InstructionIndex instruction) const { return begin <= instruction && instruction < end; }
  const Route* callee() const { return call ? call->route : nullptr; }
};

/// The most that one execution of a route takes of each thing, each on a path of its own.
struct Spending {
  std::uint64_t cycles = 0;
  std::optional<std::uint64_t> words = 0;  ///< Allocated, without headers. Empty if there is no bound.
  std::uint64_t objects = 0;
  std::uint64_t yields = 0;

  void raiseTo(const Spending& other) {
    cycles = std::max(cycles, other.cycles);
    words = words && other.words ? std::max(words, other.words) : std::nullopt;
    objects = std::max(objects, other.objects);
    yields = std::max(yields, other.yields);
  }
};

/// What is counted happens at most `count` times for each entry of `scope`, or (noLoop) of the route.
struct FlowLimit {
  enum class Counted { BackEdges, Executions, Arrivals, Jumps };

  Counted counted;
  /// The headers or the instructions whose counts add up. Arrivals leave out those over a back edge.
  std::vector<InstructionIndex> instructions;
  LoopId scope;
  std::uint64_t count;
  FactSource source;
  bool perIteration = false;  ///< The back edges of `scope` count as entries too.
  /// Of a loop that is bounded by its time. `count` is then of the back edges that can follow that time.
  std::optional<std::uint64_t> waitingCycles;
  std::vector<InstructionIndex> targets;  ///< Of jumps, where each instruction goes on.

  bool limitsLoopAt(InstructionIndex header) const {
    return counted == Counted::BackEdges && std::ranges::find(instructions, header) != instructions.end();
  }
};

/// The feasible paths through a method in one context that end in one way, such as by a return. Routes never
/// form a cycle, since recursion is unrolled to its stated depth.
struct Route {
  std::uint32_t id;  ///< Greater than those of its callees.
  const MethodShape* shape;
  ContextId context;
  std::vector<Arc> arcs;  ///< The first is the start, and runs no instruction.
  std::vector<FlowLimit> limits;
  CacheFootprint footprint;  ///< With its own method.
  bool allocates = false;    ///< With its callees.

  bool isBackEdge(const Arc& arc, LoopId loop) const {
    return !arc.isStart() && arc.next == shape->headerOf(loop) && shape->contains(loop, arc.begin);
  }
  bool enters(const Arc& arc, LoopId loop) const {
    if (loop == noLoop) return arc.isStart();
    return shape->contains(loop, arc.next) && (arc.isStart() || !shape->contains(loop, arc.begin));
  }
  /// The loop whose back edge the arc is, or noLoop.
  LoopId loopClosedBy(const Arc& arc) const {
    const LoopId loop = shape->loopStartedBy(arc.next);
    return loop != noLoop && isBackEdge(arc, loop) ? loop : noLoop;
  }
  /// The tightest limit on the back edges for one entry of the loop, or null.
  const FlowLimit* limitOf(LoopId loop) const;
  /// With its callees.
  bool allocatesIn(LoopId loop) const;
  /// Adds what the arc's call can load.
  void addLoads(const Arc& arc, CacheFootprint& loads) const;
};

/// The arcs, in their order, that lie on a path from the first to one that leaves.
std::vector<Arc> arcsOnPaths(const std::vector<Arc>& arcs, std::size_t instructions);

/// The route and all that it calls, each before its callees.
std::vector<const Route*> routesBelow(const Route& root);
std::vector<const Route*> routesBelow(std::span<const Route* const> roots);

}  // namespace jopt
