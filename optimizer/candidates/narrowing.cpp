// Long arithmetic in ints, where the values fit or only the low word is used. Each operation is wrapped in
// l2i and i2l, which cancel between neighbours, so the whole method is narrowed at once.
//
//     long sum = (long) a + b;    becomes    return a + b;
//     return (int) sum;

#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/rules/folding.h"

namespace jopt {
namespace {

struct NarrowingPlan {
  std::vector<bool> values;         ///< The long operations and phis that become ints.
  std::vector<ssa::BlockId> tests;  ///< Branches on an lcmp of two longs that fit.
  std::vector<ssa::BlockId> signs;  ///< Branches on the sign of a long, which is that of its upper word.
};

/// Whether the low word of the result follows from the low words of the operands.
bool keepsToLowWord(const ssa::Function& function, const ssa::Node& node) {
  const Opcode operation = integerOperation(node);
  if (operation == Opcode::ishl) return (function.intConstant(node.operands[1]).value_or(32) & 63) < 32;
  return operation == Opcode::iadd || operation == Opcode::isub || operation == Opcode::imul ||
         operation == Opcode::ineg || operation >= Opcode::iand;
}

class NarrowingPlanner {
 public:
  explicit NarrowingPlanner(const MethodView& view)
      : view_(view), function_(view.function), needsUpperWord_(function_.nodes.size()) {
    plan.values.resize(function_.nodes.size());
    for (const ssa::BlockId block : view.flow.order)
      forEachExitUse(function_.blocks[block].exit, [&](ssa::Value use) { needsUpperWord_[use] = true; });
    // Users before their operands.
    for (auto block = view.flow.order.rbegin(); block != view.flow.order.rend(); ++block) {
      planTest(*block);
      const ssa::Block& contents = function_.blocks[*block];
      for (auto value = contents.body.rbegin(); value != contents.body.rend(); ++value)
        planOperation(*value, *block);
      for (const ssa::Value phi : contents.phis) {
        if (function_[phi].type == Type::Long && fits(phi, *block)) choose(phi, *block, Opcode::lload);
      }
    }
  }

  NarrowingPlan plan;
  double cycles = 0;
  Origin origin;

 private:
  bool fits(ssa::Value value, ssa::BlockId block) const {
    // Without the least int, whose quotient by -1 does not fit.
    const Range range = view_.values().at(value, block).range;
    return !range.isEmpty() && range.isWithin(INT32_MIN + 1, INT32_MAX);
  }

  void note(ssa::BlockId block, Opcode opcode) {
    cycles += view_.frequencies[block] * static_cast<double>(view_.context.cyclesOf(function_, opcode));
    origin = function_.blocks[block].exit.origin;
  }

  void choose(ssa::Value value, ssa::BlockId block, Opcode opcode) {
    plan.values[value] = true;
    note(block, opcode);
  }

  bool givesSameInInts(ssa::Value value, ssa::BlockId block) const {
    const ssa::Node& node = function_[value];
    if (keepsToLowWord(function_, node)) return !needsUpperWord_[value] || fits(value, block);
    const Opcode operation = integerOperation(node);
    if (operation == Opcode::idiv || operation == Opcode::irem)
      return fits(node.operands[0], block) && fits(node.operands[1], block);
    if (operation != Opcode::ishr && operation != Opcode::iushr) return false;
    return fits(node.operands[0], block) &&
           view_.values().at(node.operands[1], block).range.isWithin(0, 31) &&
           (operation == Opcode::ishr || view_.values().at(node.operands[0], block).range.low >= 0);
  }

  void planOperation(ssa::Value value, ssa::BlockId block) {
    const ssa::Node& node = function_[value];
    const bool narrows = node.type == Type::Long && guardedNode(function_.blocks[block]) != value &&
                         givesSameInInts(value, block);
    if (narrows) choose(value, block, node.opcode);
    if (node.is(Opcode::l2i) || (narrows && keepsToLowWord(function_, node))) return;
    for (const ssa::Value operand : node.operands) needsUpperWord_[operand] = true;
  }

  void planTest(ssa::BlockId block) {
    const ssa::Exit& exit = function_.blocks[block].exit;
    if (!isConditionalBranch(exit.opcode) || !function_[exit.operands[0]].is(Opcode::lcmp) ||
        function_.intConstant(exit.operands[1]) != 0)
      return;
    const ssa::Values& compared = function_[exit.operands[0]].operands;
    if (fits(compared[0], block) && fits(compared[1], block)) {
      plan.tests.push_back(block);
    } else if (function_.longConstant(compared[1]) == 0 &&
               (exit.opcode == Opcode::if_icmplt || exit.opcode == Opcode::if_icmpge)) {
      plan.signs.push_back(block);
    } else {
      return;
    }
    note(block, Opcode::lcmp);
  }

  const MethodView& view_;
  const ssa::Function& function_;
  std::vector<bool> needsUpperWord_;
};

/// The long keeps its number, as an i2l of the int that takes its place.
void widenFrom(ssa::Function& function, ssa::Value wide, ssa::Value narrow) {
  function[wide] = {
      .opcode = Opcode::i2l, .type = Type::Long, .operands = {narrow}, .origin = function[wide].origin};
}

void narrowBlock(ssa::Function& function, ssa::Block& block, const NarrowingPlan& plan) {
  std::vector<ssa::Value> body;
  for (ssa::Value& phi : block.phis) {
    if (!plan.values[phi]) continue;
    const ssa::Value wide = body.emplace_back(phi);
    phi = function.add({.kind = ssa::NodeKind::Phi, .type = Type::Int});
    widenFrom(function, wide, phi);
    function[wide].origin = block.exit.origin;
  }
  for (const ssa::Value value : block.body) {
    if (value < plan.values.size() && plan.values[value]) {
      const ssa::Node node = function[value];
      const ssa::Appender append(function, body, node.origin);
      ssa::Values operands = node.operands;
      for (ssa::Value& operand : operands) {
        if (function[operand].type == Type::Long) operand = append(Opcode::l2i, Type::Int, {operand});
      }
      widenFrom(function, value, append(integerOperation(node), Type::Int, operands));
    }
    body.push_back(value);
  }
  block.body = std::move(body);
}

void narrowArguments(ssa::Function& function, const NarrowingPlan& plan) {
  for (ssa::BlockId block = 0; block < function.blocks.size(); ++block) {
    for (std::size_t edge = 0; edge < function.blocks[block].exit.edges.size(); ++edge) {
      const std::vector<ssa::Value> phis =
          function.blocks[function.blocks[block].exit.edges[edge].target].phis;
      if (std::ranges::none_of(phis, [&](ssa::Value phi) { return plan.values[phi]; })) continue;
      if (function.blocks[block].exit.hasHandlers()) {
        splitEdge(function, block, edge);
        continue;
      }
      ssa::Block& source = function.blocks[block];
      const ssa::Appender append(function, source.body, source.exit.origin);
      for (std::size_t i = 0; i < phis.size(); ++i) {
        ssa::Value& argument = source.exit.edges[edge].arguments[i];
        if (plan.values[phis[i]]) argument = append(Opcode::l2i, Type::Int, {argument});
      }
    }
  }
}

void narrowLongs(ssa::Function& function, const NarrowingPlan& plan) {
  for (const ssa::BlockId id : plan.tests) {
    ssa::Block& block = function.blocks[id];
    const ssa::Appender append(function, block.body, block.exit.origin);
    const ssa::Values compared = function[block.exit.operands[0]].operands;
    block.exit.operands = {append(Opcode::l2i, Type::Int, {compared[0]}),
                           append(Opcode::l2i, Type::Int, {compared[1]})};
  }
  for (const ssa::BlockId id : plan.signs) {
    ssa::Block& block = function.blocks[id];
    const ssa::Appender append(function, block.body, block.exit.origin);
    const ssa::Value tested = function[block.exit.operands[0]].operands[0];
    block.exit.operands[0] =
        append(Opcode::l2i, Type::Int, {append(Opcode::lushr, Type::Long, {tested, function.constant(32)})});
  }
  narrowArguments(function, plan);
  for (ssa::Block& block : function.blocks) narrowBlock(function, block, plan);
}

}  // namespace

void proposeNarrowing(const MethodView& view, std::vector<Candidate>& candidates) {
  if (std::ranges::count(view.function.nodes, Type::Long, &ssa::Node::type) == 0) return;
  NarrowingPlanner planner(view);
  if (planner.cycles == 0) return;
  candidates.push_back(
      {.origin = planner.origin,
       .subject = "long arithmetic that ints can do",
       .cycles = planner.cycles,
       .mayHideBounds = !view.flow.loops.loops().empty(),
       .apply = [plan = std::move(planner.plan)](Rewrite& rewrite) { narrowLongs(rewrite.function, plan); }});
}

}  // namespace jopt
