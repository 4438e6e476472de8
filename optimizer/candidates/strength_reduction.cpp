// A product of a loop's counter and an invariant becomes a counter of its own.
//
//     for (r = 0; r < n; r++)    becomes    for (r = 0, at = 0; r < n; r++, at += width)
//       sum += m[r * width];                  sum += m[at];

#include <algorithm>

#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/rules/folding.h"

namespace jopt {
namespace {

struct CounterProduct {
  LoopId loop;
  InductionVariable counter;
  std::int64_t offset;  ///< The product is `(counter + offset) * factor`.
  ssa::Value factor;
  ssa::Value product;
};

void countProduct(ssa::Function& function, const CounterProduct& found) {
  const ssa::ControlFlow flow(function);
  const Loop& loop = flow.loops[found.loop];
  const ssa::BlockId preheader = preheaderOf(function, flow, found.loop);
  const Type type = function[found.product].type;
  const Origin origin = function[found.product].origin;
  const Opcode add = forType(Opcode::iadd, type);
  const Opcode multiply = forType(Opcode::imul, type);

  const ssa::Appender before(function, function.blocks[preheader].body, origin);
  const ssa::Value start =
      before(add, type, {found.counter.start, makeInteger(function, type, found.offset)});
  const ssa::Value first = before(multiply, type, {start, found.factor});
  const ssa::Value stride =
      before(multiply, type, {found.factor, makeInteger(function, type, found.counter.step)});
  const ssa::Value running = function.addPhi(loop.header, type);
  function.blocks[preheader].exit.edges[0].arguments.push_back(first);
  for (const ssa::BlockId latch : loop.latches) {
    ssa::Block& block = function.blocks[latch];
    const ssa::Value next = function.addOperation(add, type, {running, stride}, origin);
    block.body.insert(block.body.end() - (guardedNode(block) == ssa::noValue ? 0 : 1), next);
    for (ssa::Edge& edge : block.exit.edges) {
      if (edge.target == loop.header) edge.arguments.push_back(next);
    }
  }
  ssa::Substitution substitution;
  substitution.replace(found.product, running);
  substitution.applyTo(function);
}

std::optional<CounterProduct> asCounterProduct(const MethodView& view, LoopId loop, ssa::Value product,
                                               const std::vector<ssa::BlockId>& homes) {
  const ssa::Values& operands = view.function[product].operands;
  for (const std::size_t side : {0, 1}) {
    const ssa::Value factor = operands[1 - side];
    if (homes[factor] != ssa::noBlock && view.flow.loops.contains(loop, homes[factor])) continue;
    const OffsetValue counted = splitOffset(view.function, operands[side]);
    for (const InductionVariable& counter : view.inductions()[loop].variables) {
      if (counter.phi == counted.base && counter.start != ssa::noValue)
        return CounterProduct{loop, counter, counted.offset, factor, product};
    }
  }
  return std::nullopt;
}

}  // namespace

void proposeStrengthReduction(const MethodView& view, std::vector<Candidate>& candidates) {
  if (view.flow.loops.loops().empty()) return;
  const std::vector<ssa::BlockId> homes = definingBlocks(view.function, view.flow);
  for (const ssa::BlockId block : view.flow.order) {
    const LoopId loop = view.flow.loops.loopOf(block);
    if (loop == noLoop || view.function.blocks[block].offPath ||
        preheaderOf(view.function, view.flow, loop) == ssa::noBlock)
      continue;
    for (const ssa::Value value : view.function.blocks[block].body) {
      const ssa::Node& node = view.function[value];
      const std::optional<CounterProduct> found =
          integerOperation(node) == Opcode::imul ? asCounterProduct(view, loop, value, homes) : std::nullopt;
      if (!found) continue;
      candidates.push_back(
          {.origin = node.origin,
           .subject = std::string(nameOf(node.opcode)) + " of a counter",
           .cycles = view.frequencies[block] *
                     static_cast<double>(view.context.cyclesOf(view.function, node.opcode)),
           .bytes = 6,
           .apply = [product = *found](Rewrite& rewrite) { countProduct(rewrite.function, product); }});
    }
  }
}

}  // namespace jopt
