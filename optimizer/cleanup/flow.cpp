// Merges blocks, leads edges past blocks that compute nothing, and copies a return to the jumps to it. No
// loop header is ever bypassed or merged into another block. So each loop is entered and repeated as often as
// before, and its facts stay true.
//
//     if (x < 0) y = 0; else y = x;    becomes    if (x < 0) return 0;
//     return y;                                   return x;

#include <algorithm>
#include <utility>

#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "ir/editing/facts.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

bool mergeEqualEdges(ssa::Function& function, ssa::Exit& exit) {
  if (!isSwitch(exit.opcode) && !isConditionalBranch(exit.opcode)) return false;
  ssa::Edge& first = exit.edges.front();
  const auto kept = std::remove_if(exit.edges.begin() + 1, exit.edges.end(), [&](const ssa::Edge& edge) {
    const bool same = edge.target == first.target && edge.arguments == first.arguments;
    if (same) first.probability += edge.probability;
    return same;
  });
  const bool merged = kept != exit.edges.end();
  exit.edges.erase(kept, exit.edges.end());
  if (exit.edges.size() == 1) {
    keepOnlyEdge(exit, 0);
    return true;
  }
  if (isSwitch(exit.opcode) && exit.edges.size() == 2) {
    exit.opcode = Opcode::if_icmpne;
    exit.operands.push_back(function.constant(exit.edges[1].key));
    return true;
  }
  return merged;
}

/// The blocks that only pass control on: they compute nothing, and no other block uses their phis.
std::vector<bool> findPassages(const ssa::Function& function, const ssa::ControlFlow& flow) {
  std::vector<unsigned> uses = useCounts(function, flow);
  std::vector<bool> passages(function.blocks.size());
  for (const ssa::BlockId id : flow.order) {
    const ssa::Block& block = function.blocks[id];
    if (!block.body.empty() || block.exit.hasHandlers() || flow.loops.loopHeadedBy(id) != noLoop) continue;
    if (block.exit.opcode == Opcode::goto_) {
      const LoopId entered = flow.loops.loopHeadedBy(block.exit.edges[0].target);
      if (entered != noLoop && preheaderOf(function, flow, entered) == id) continue;
    }
    forEachExitUse(block.exit, [&](ssa::Value use) { --uses[use]; });
    passages[id] = std::ranges::all_of(block.phis, [&](ssa::Value phi) { return uses[phi] == 0; });
    forEachExitUse(block.exit, [&](ssa::Value use) { ++uses[use]; });
  }
  return passages;
}

ssa::Values seenFrom(const ssa::Function& function, const ssa::Edge& edge, ssa::Values values) {
  for (ssa::Value& value : values) value = throughEdge(function, edge, value);
  return values;
}

bool bypass(const ssa::Function& function, ssa::Edge& edge) {
  const ssa::Exit& onward = function.blocks[edge.target].exit;
  const std::optional<std::size_t> taken =
      onward.opcode == Opcode::goto_
          ? 0
          : decidedEdge(function, onward, seenFrom(function, edge, onward.operands));
  if (!taken) return false;
  edge.arguments = seenFrom(function, edge, onward.edges[*taken].arguments);
  edge.target = onward.edges[*taken].target;
  return true;
}

/// A return is no longer than the jump to it.
bool copyReturn(ssa::Function& function, ssa::BlockId from, std::size_t position) {
  const ssa::Edge& edge = function.blocks[from].exit.edges[position];
  ssa::Exit exit = function.blocks[edge.target].exit;
  const bool alone = function.blocks[from].exit.edges.size() == 1;
  if (!isReturn(exit.opcode) || (!alone && edge.arguments.empty())) return false;
  exit.operands = seenFrom(function, edge, exit.operands);
  const ssa::BlockId returning = alone ? from : splitEdge(function, from, position);
  function.blocks[returning].exit = std::move(exit);
  return true;
}

/// A copied return may use a phi of the block that leads to it. No edge may go past that phi any more.
bool lendsPhiToNewBlock(const ssa::Function& function, ssa::BlockId id, ssa::BlockId firstNewBlock) {
  const ssa::Block& block = function.blocks[id];
  return std::ranges::any_of(block.exit.edges, [&](const ssa::Edge& edge) {
    const ssa::Values& returned = function.blocks[edge.target].exit.operands;
    return edge.target >= firstNewBlock && std::ranges::find_first_of(returned, block.phis) != returned.end();
  });
}

bool bypassPassages(ssa::Function& function, const ssa::ControlFlow& flow) {
  std::vector<bool> passages = findPassages(function, flow);
  bool changed = false;
  // From the end, so that a chain of passages is already short when its start is reached.
  for (auto block = flow.order.rbegin(); block != flow.order.rend(); ++block) {
    for (std::size_t i = 0; i < function.blocks[*block].exit.edges.size(); ++i) {
      ssa::Edge& edge = function.blocks[*block].exit.edges[i];
      if (passages[edge.target]) changed |= bypass(function, edge) || copyReturn(function, *block, i);
    }
    if (passages[*block] && lendsPhiToNewBlock(function, *block, passages.size())) passages[*block] = false;
    changed |= mergeEqualEdges(function, function.blocks[*block].exit);
  }
  return changed;
}

bool mergeBlocks(ssa::Function& function) {
  const Digraph graph = graphOf(function);
  ssa::Substitution substitution;
  std::vector<bool> merged(function.blocks.size());
  bool changed = false;
  for (const ssa::BlockId id : reversePostorder(graph)) {
    ssa::Block& block = function.blocks[id];
    while (!merged[id] && block.exit.opcode == Opcode::goto_ && block.exit.edges.size() == 1) {
      const ssa::Edge& edge = block.exit.edges[0];
      if (graph.predecessors(edge.target).size() != 1) break;
      merged[edge.target] = changed = true;
      ssa::Block next = std::exchange(function.blocks[edge.target], {});
      for (std::size_t i = 0; i < next.phis.size(); ++i)
        substitution.replace(next.phis[i], edge.arguments[i]);
      block.body.insert(block.body.end(), next.body.begin(), next.body.end());
      block.exit = std::move(next.exit);
    }
  }
  substitution.applyTo(function);
  return changed;
}

}  // namespace

bool simplifyFlow(ssa::Function& function) {
  const ssa::ControlFlow flow(function);
  tidyFacts(function, flow);
  if (!bypassPassages(function, flow)) return mergeBlocks(function);
  tidyFacts(function, ssa::ControlFlow(function));
  mergeBlocks(function);
  return true;
}

}  // namespace jopt
