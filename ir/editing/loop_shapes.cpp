#include "ir/editing/loop_shapes.h"

#include <algorithm>
#include <utility>

#include "ir/editing/duplication.h"
#include "ir/editing/editing.h"
#include "ir/editing/facts.h"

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

/// `operation` is Subtract, Divide or Minimum. A limit below 0 stands for 0.
void lowerLimit(Fact& fact, FormulaStep::Kind operation, std::uint64_t by) {
  const std::optional<std::uint64_t> count = plainCountOf(fact.limit);
  if (!count) {
    fact.limit.insert(fact.limit.end(), {constantFormula(by).front(), {operation}});
  } else if (operation == FormulaStep::Kind::Subtract) {
    fact.limit = constantFormula(lessUpTo(*count, by));
  } else {
    fact.limit = constantFormula(operation == FormulaStep::Kind::Divide ? *count / by : std::min(*count, by));
  }
}

/// Notes on the loop's test how many iterations of the source each pass will hold.
void noteUnrolling(Function& function, const Loop& loop, unsigned factor, const CountedExit& exit) {
  Exit& test = function.blocks[exit.block].exit;
  const BlockId next = test.edges[1 - exit.edge].target;
  const bool isAtEnd = next == loop.header ||
                       (function.blocks[next].body.empty() && std::ranges::count(loop.latches, next) > 0);
  const Unrolling earlier = isAtEnd ? test.origin.unrolling().testedAtEnd() : test.origin.unrolling();
  const std::uint64_t lastPass = exit.backEdges % factor * earlier.factor + earlier.lastPass;
  test.origin = test.origin.with({static_cast<std::uint16_t>(earlier.factor * factor),
                                  static_cast<std::uint16_t>(lastPass), earlier.ahead});
}

/// Before the loop's iterations are copied. A total over it then holds for the copies together, and not for
/// each by itself.
void widenTotalsOver(Function& function, const ControlFlow& flow, LoopId loop) {
  const BlockId header = flow.loops[loop].header;
  for (FactId id = 0; id < std::ssize(function.facts.bounds); ++id) {
    Fact& fact = function.facts.bounds[id];
    if (fact.scope == header && !fact.perIteration &&
        std::ranges::count(function.blocks[header].backEdgeMarks, id) == 0)
      widenScope(fact, flow.loops, flow.loops[loop].parent);
  }
}

}  // namespace

void peelLoop(Function& function, const ControlFlow& flow, LoopId loop, std::uint64_t iterations) {
  const Loop& shape = flow.loops[loop];
  const BlockId preheader = preheaderOf(function, flow, loop);
  widenTotalsOver(function, flow, loop);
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
  for (FactId& mark : header.backEdgeMarks) {
    if (function.facts.bounds[mark].scope == shape.header)
      lowerLimit(separateFact(function, mark), FormulaStep::Kind::Subtract, iterations);
  }
  if (header.expectedBackEdges) header.expectedBackEdges = lessUpTo(*header.expectedBackEdges, iterations);
}

void unrollLoop(Function& function, const ControlFlow& flow, LoopId loop, unsigned factor,
                const CountedExit& exit) {
  const Loop& shape = flow.loops[loop];
  widenTotalsOver(function, flow, loop);
  noteUnrolling(function, shape, factor, exit);
  Duplicator duplicator(function, shape.vertices);
  std::vector<std::vector<BlockId>> copies(1, std::vector<BlockId>(function.blocks.size()));
  for (const BlockId block : shape.vertices) copies[0][block] = block;
  while (copies.size() < factor) copies.push_back(duplicator.copy());
  for (unsigned i = 0; i < factor; ++i) {
    continueAt(function, shape, copies[i], copies[(i + 1) % factor][shape.header]);
    if (i != exit.backEdges % factor)
      keepOnlyEdge(function.blocks[copies[i][exit.block]].exit, 1 - exit.edge);
  }
  duplicator.repairUses();

  Block& header = function.blocks[shape.header];
  for (FactId& mark : header.backEdgeMarks)
    lowerLimit(separateFact(function, mark), FormulaStep::Kind::Divide, factor);
  if (header.expectedBackEdges) *header.expectedBackEdges /= factor;
}

void rotateLoop(Function& function, const ControlFlow& flow, LoopId loop, const HeaderStays& stays) {
  const Loop& shape = flow.loops[loop];
  const BlockId old = shape.header;
  const BlockId preheader = preheaderOf(function, flow, loop);
  const BlockId header =
      splitEdge(function, old, flow.loops.contains(loop, function.blocks[old].exit.edges[0].target) ? 0 : 1);
  function.blocks[header].backEdgeMarks = std::exchange(function.blocks[old].backEdgeMarks, {});
  function.blocks[header].waitingTimes = std::exchange(function.blocks[old].waitingTimes, {});
  function.blocks[header].expectedBackEdges = std::exchange(function.blocks[old].expectedBackEdges, {});
  Duplicator duplicator(function, std::span(&old, 1));
  const BlockId guard = duplicator.copy()[old];
  redirect(function.blocks[preheader].exit, old, guard);
  duplicator.repairUses();

  // The old header now ends the iteration before the one that its marks belong to.
  std::erase_if(function.blocks[old].body, [&](Value value) {
    if (function[value].kind != NodeKind::Mark) return false;
    const Fact& fact = function.facts.bounds[function[value].immediate];
    return fact.scope == old && fact.perIteration;
  });
  for (Fact& fact : function.facts.bounds) {
    if (fact.scope == old) fact.scope = header;
  }
  // A loop that is left from its body runs the body once more than it goes back, so then the count stays.
  Block& rotated = function.blocks[header];
  for (FactId& mark : rotated.backEdgeMarks) {
    if (function.facts.bounds[mark].scope != header) continue;
    Fact& fact = separateFact(function, mark);
    if (stays.alwaysRepeats) lowerLimit(fact, FormulaStep::Kind::Subtract, 1);
    if (stays.atMost) lowerLimit(fact, FormulaStep::Kind::Minimum, lessUpTo(*stays.atMost, 1));
  }
  if ((stays.alwaysRepeats || stays.atMost) && rotated.expectedBackEdges)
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
