#pragma once

#include "ir/graph/dominators.h"
#include "ir/graph/loops.h"
#include "ir/ssa/function.h"

namespace jopt::ssa {

/// The edges that leave reachable blocks, exceptional ones included.
Digraph graphOf(const Function& function);

/// A snapshot of a function's shape. It is stale once an edge changes.
struct ControlFlow {
  explicit ControlFlow(const Function& function);

  Digraph graph;
  std::vector<BlockId> order;  ///< The reachable blocks in reverse postorder.
  DominatorTree dominators;
  LoopTree loops;
};

/// The block of each phi and placed node; the entry block for parameters; noBlock for constants and the rest.
std::vector<BlockId> definingBlocks(const Function& function, const ControlFlow& flow);

/// How often each value is used in the reachable blocks.
std::vector<unsigned> useCounts(const Function& function, const ControlFlow& flow);

}  // namespace jopt::ssa
