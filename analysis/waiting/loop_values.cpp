#include "analysis/waiting/loop_values.h"

#include <algorithm>

namespace jopt {
namespace {

/// How far a chain of operations is followed. Beyond that, a loop is no walk.
constexpr unsigned deepestStep = 8;

}  // namespace

std::vector<ssa::Value> LoopValues::operations() const {
  std::vector<ssa::Value> all;
  for (const ssa::BlockId block : blocks())
    all.insert(all.end(), function.blocks[block].body.begin(), function.blocks[block].body.end());
  return all;
}

bool LoopValues::isWalk(const ssa::Block& block) const {
  return std::ranges::any_of(block.exit.operands, [&](ssa::Value operand) { return movesOn(operand, 0); });
}

ssa::Values LoopValues::argumentsOf(ssa::Value phi, LoopId from) const {
  const ssa::BlockId home = homes_[phi];
  const std::vector<ssa::Value>& phis = function.blocks[home].phis;
  const auto position = std::ranges::find(phis, phi) - phis.begin();
  ssa::Values arguments;
  for (const ssa::BlockId before : flow.graph.predecessors(home)) {
    for (const ssa::Edge& edge : function.blocks[before].exit.edges) {
      if (edge.target == home && flow.loops.contains(from, before))
        arguments.push_back(edge.arguments[position]);
    }
  }
  return arguments;
}

/// Whether the value is one step or more past `position`. A mask, a remainder or a reset is no step, since
/// a loop that polls several places in turn comes back by those.
bool LoopValues::isPast(ssa::Value value, ssa::Value position, unsigned depth) const {
  const ssa::Node& node = function[value];
  if (depth > deepestStep || !defines(value) || value == position) return false;
  const auto isLater = [&](ssa::Value other) { return isPast(other, position, depth + 1); };
  if (node.kind == ssa::NodeKind::Phi) return std::ranges::all_of(argumentsInLoop(value), isLater);
  const auto isFrom = [&](ssa::Value other) { return other == position || isLater(other); };
  if (node.is(Opcode::getfield)) return endsAtNull(position) && isFrom(node.operands[0]);
  if (!isBetween(node.opcode, Opcode::iadd, Opcode::ddiv) &&
      !isBetween(node.opcode, Opcode::ishl, Opcode::lushr))
    return false;
  // `1 - i` comes back too.
  const bool commutes = node.is(Opcode::iadd) || node.is(Opcode::imul);
  return (function.isConstant(node.operands[1]) && isFrom(node.operands[0])) ||
         (commutes && function.isConstant(node.operands[0]) && isFrom(node.operands[1]));
}

bool LoopValues::endsAtNull(ssa::Value position) const {
  const ssa::Values& tested = function.blocks[header()].exit.operands;
  return tested.size() == 2 && tested[0] == position && function.isNull(tested[1]);
}

bool LoopValues::movesOn(ssa::Value value, unsigned depth) const {
  if (depth > deepestStep || !defines(value)) return false;
  if (function[value].kind != ssa::NodeKind::Phi) {
    return std::ranges::any_of(function[value].operands,
                               [&](ssa::Value operand) { return movesOn(operand, depth + 1); });
  }
  const bool isOfHeader = homes_[value] == header();
  return std::ranges::all_of(argumentsInLoop(value), [&](ssa::Value argument) {
    return isOfHeader ? isPast(argument, value, 0) : movesOn(argument, depth + 1);
  });
}

}  // namespace jopt
