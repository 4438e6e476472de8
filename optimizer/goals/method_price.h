#pragma once

#include "optimizer/goals/longest_path.h"
#include "optimizer/lower/lower.h"

namespace jopt {

/// A method's position in CallGraph::methods. Methods that were added since come after those.
using MethodId = std::uint32_t;

/// An invoke or a software bytecode.
struct PricedCall {
  Vertex block;
  double frequency;
  const CallTargets* targets;
  MachineOpcode opcode;
  const StatedHandler* stated;
};

/// What some code costs by itself, in the form in which its time is worked out again whenever a callee's
/// changes.
struct MethodPrice {
  /// `withPaths` is for code on which longest paths will be sought.
  MethodPrice(const Context& context, const Method& method, const Lowered& lowered, bool withPaths);

  unsigned bytes;
  unsigned linkedBytes;
  double ownCycles = 0;  ///< Expected for one call, without callees and cache misses.
  std::vector<PricedCall> calls;

  struct Paths {
    Digraph graph;
    LoopTree loops;
    std::vector<Vertex> order;
    std::vector<std::optional<PathTime>> costs;
    std::vector<LoopRepeats> loopCosts;
  };
  std::optional<Paths> paths;

  unsigned words() const { return (linkedBytes + 3) / 4; }
};

/// The iterations to assume of a loop about which nothing is known.
constexpr std::uint64_t usualBackEdges = 8;

}  // namespace jopt
