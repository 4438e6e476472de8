// A copy of a short block for one of the edges into it. That saves the jump to it, and where the edge brings
// a constant, the copy's branch may fold. Loop headers are never copied, so loops keep their facts.
//
//     if (a) done = true;    becomes    if (a) { n++; return; }
//     n++;                              n++;
//     if (done) return;                 if (done) return;

#include <algorithm>

#include "ir/editing/comparison.h"
#include "ir/editing/duplication.h"
#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"

namespace jopt {
namespace {

constexpr std::size_t longestThreaded = 16;
constexpr std::size_t longestTail = 3;

void copyForEdge(ssa::Function& function, ssa::BlockId from, std::size_t edge) {
  const ssa::BlockId join = function.blocks[from].exit.edges[edge].target;
  ssa::Duplicator duplicator(function, std::span(&join, 1));
  const ssa::BlockId copy = duplicator.copy()[join];
  function.blocks[from].exit.edges[edge].target = copy;
  duplicator.repairUses();
}

/// Whether the branch at the end of the edge's target is decided by what the edge brings, or by the branch
/// that it comes from.
bool decidesNextBranch(const ssa::Function& function, const ssa::ControlFlow& flow, ssa::BlockId from,
                       const ssa::Edge& edge) {
  const ssa::Exit& next = function.blocks[edge.target].exit;
  if (!isConditionalBranch(next.opcode) && !isSwitch(next.opcode)) return false;
  ssa::Values operands = next.operands;
  for (ssa::Value& operand : operands) operand = throughEdge(function, edge, operand);
  if (decidedEdge(function, next, operands)) return true;
  const ssa::BlockId earlier = function.blocks[from].exit.edges.size() > 1 || from == ssa::entryBlock
                                   ? from
                                   : flow.dominators.parent(from);
  return function.blocks[earlier].exit.operands == operands;
}

bool endsIteration(const ssa::ControlFlow& flow, ssa::BlockId block) {
  return std::ranges::any_of(flow.graph.successors(block),
                             [&](ssa::BlockId next) { return flow.loops.isBackEdge(block, next); });
}

}  // namespace

void proposeThreading(const MethodView& view, std::vector<Candidate>& candidates) {
  const ssa::Function& function = view.function;
  for (const ssa::BlockId from : view.flow.order) {
    const std::vector<ssa::Edge>& edges = function.blocks[from].exit.edges;
    for (std::size_t i = 0; i < edges.size() && !function.blocks[from].offPath; ++i) {
      const ssa::BlockId join = edges[i].target;
      const ssa::Block& block = function.blocks[join];
      if (view.flow.graph.predecessors(join).size() < 2 || view.flow.loops.loopHeadedBy(join) != noLoop ||
          block.exit.hasHandlers())
        continue;
      const double frequency = view.frequencies[from] * edges[i].probability / ssa::certain;
      const bool folds =
          block.body.size() <= longestThreaded && decidesNextBranch(function, view.flow, from, edges[i]);
      // The likeliest way in falls through, or can be made to.
      const bool savesJump = edges.size() == 1 && block.body.size() <= longestTail &&
                             block.exit.opcode != Opcode::goto_ && !isSwitch(block.exit.opcode) &&
                             !endsIteration(view.flow, join) && frequency <= view.frequencies[join] * 0.6;
      if (!folds && !savesJump) continue;
      candidates.push_back(
          {.origin = block.exit.origin,
           .subject = folds ? "a branch that one way in decides" : "a short tail",
           .cycles = frequency * (folds ? 10 : 3),
           .bytes = 3 * static_cast<int>(block.body.size()) + (folds ? 0 : 2),
           .mayHideBounds = endsIteration(view.flow, join),
           .apply = [from, i](Rewrite& rewrite) { copyForEdge(rewrite.function, from, i); }});
    }
  }
}

}  // namespace jopt
