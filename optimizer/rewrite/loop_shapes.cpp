#include "optimizer/rewrite/loop_shapes.h"

#include <algorithm>
#include <utility>

#include "ir/editing/duplication.h"
#include "ir/editing/editing.h"

namespace jopt::ssa {
namespace {

void redirect(Exit& exit, BlockId from, BlockId to) {
  for (Edge& edge : exit.edges) {
    if (edge.target == from) edge.target = to;
  }
}

/// Leads the back edges of one copy of the loop to `next`.
void continueAt(Function& function, const Loop& loop, const std::vector<BlockId>& copy, BlockId next) {
  for (const BlockId latch : loop.latches)
    redirect(function.blocks[copy[latch]].exit, copy[loop.header], next);
}

std::uint64_t lessUpTo(std::uint64_t count, std::uint64_t removed) {
  return count - std::min(count, removed);
}

}  // namespace

void peelLoop(Function& function, const ControlFlow& flow, LoopId loop, std::uint64_t iterations) {
  const Loop& shape = flow.loops[loop];
  const BlockId preheader = preheaderOf(function, flow, loop);
  Duplicator duplicator(function, shape.vertices);
  BlockId first = shape.header;
  for (std::uint64_t i = 0; i < iterations; ++i) {
    const std::vector<BlockId> copy = duplicator.copy();
    continueAt(function, shape, copy, first);
    first = copy[shape.header];
  }
  redirect(function.blocks[preheader].exit, shape.header, first);
  duplicator.repairUses();

  Block& header = function.blocks[shape.header];
  for (LoopFact& fact : header.loopFacts) {
    if (fact.scope == shape.header) fact.maxBackEdges = lessUpTo(fact.maxBackEdges, iterations);
  }
  if (header.expectedBackEdges) header.expectedBackEdges = lessUpTo(*header.expectedBackEdges, iterations);
}

void unrollLoop(Function& function, const ControlFlow& flow, LoopId loop, unsigned factor,
                const CounterTest* test) {
  const Loop& shape = flow.loops[loop];
  Duplicator duplicator(function, shape.vertices);
  std::vector<std::vector<BlockId>> copies(1, std::vector<BlockId>(function.blocks.size()));
  for (const BlockId block : shape.vertices) copies[0][block] = block;
  while (copies.size() < factor) copies.push_back(duplicator.copy());
  for (unsigned i = 0; i < factor; ++i) {
    continueAt(function, shape, copies[i], copies[(i + 1) % factor][shape.header]);
    if (test && i != *test->backEdges % factor)
      keepOnlyEdge(function.blocks[copies[i][test->block]].exit, 1 - test->exitEdge);
    // A total over this loop holds for each copy of an inner loop.
    for (const BlockId block : shape.vertices) {
      for (LoopFact& fact : function.blocks[copies[i][block]].loopFacts) {
        if (fact.scope == copies[i][shape.header]) fact.scope = shape.header;
      }
    }
  }
  duplicator.repairUses();

  Block& header = function.blocks[shape.header];
  for (LoopFact& fact : header.loopFacts) fact.maxBackEdges /= factor;
  if (header.expectedBackEdges) *header.expectedBackEdges /= factor;
}

void rotateLoop(Function& function, const ControlFlow& flow, LoopId loop,
                std::optional<std::uint64_t> runsBody) {
  const Loop& shape = flow.loops[loop];
  const BlockId old = shape.header;
  const BlockId preheader = preheaderOf(function, flow, loop);
  const BlockId header =
      splitEdge(function, old, flow.loops.contains(loop, function.blocks[old].exit.edges[0].target) ? 0 : 1);
  function.blocks[header].loopFacts = std::exchange(function.blocks[old].loopFacts, {});
  function.blocks[header].waitingTimes = std::exchange(function.blocks[old].waitingTimes, {});
  function.blocks[header].expectedBackEdges = std::exchange(function.blocks[old].expectedBackEdges, {});
  Duplicator duplicator(function, std::span(&old, 1));
  const BlockId guard = duplicator.copy()[old];
  redirect(function.blocks[preheader].exit, old, guard);
  duplicator.repairUses();

  for (Block& block : function.blocks) {
    for (LoopFact& fact : block.loopFacts) {
      if (fact.scope == old) fact.scope = header;
    }
  }
  // A loop that is left from its body runs the body once more than it goes back, so then the count stays.
  Block& rotated = function.blocks[header];
  for (LoopFact& fact : rotated.loopFacts) {
    if (runsBody && fact.scope == header)
      fact.maxBackEdges = std::min(fact.maxBackEdges, lessUpTo(*runsBody, 1));
  }
  if (runsBody && rotated.expectedBackEdges)
    rotated.expectedBackEdges = lessUpTo(*rotated.expectedBackEdges, 1);
}

void unswitchLoop(Function& function, const ControlFlow& flow, LoopId loop, BlockId block) {
  const Loop& shape = flow.loops[loop];
  const BlockId preheader = preheaderOf(function, flow, loop);
  Duplicator duplicator(function, shape.vertices);
  const std::vector<BlockId> copy = duplicator.copy();
  Exit choice = function.blocks[block].exit;
  for (Edge& edge : choice.edges) edge.arguments = function.blocks[preheader].exit.edges[0].arguments;
  choice.edges[0].target = shape.header;
  choice.edges[1].target = copy[shape.header];
  function.blocks[preheader].exit = std::move(choice);
  keepOnlyEdge(function.blocks[block].exit, 0);
  keepOnlyEdge(function.blocks[copy[block]].exit, 1);
  duplicator.repairUses();
}

}  // namespace jopt::ssa
