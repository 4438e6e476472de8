#include "ir/editing/comparison.h"

#include <algorithm>

namespace jopt::ssa {

bool holds(Opcode branch, std::int64_t left, std::int64_t right) {
  switch (branch) {
    case Opcode::if_icmplt: return left < right;
    case Opcode::if_icmpge: return left >= right;
    case Opcode::if_icmpgt: return left > right;
    case Opcode::if_icmple: return left <= right;
    case Opcode::if_icmpne:
    case Opcode::if_acmpne: return left != right;
    default: return left == right;
  }
}

std::optional<std::size_t> decidedEdge(const Function& function, const Exit& exit, const Values& operands) {
  if (isSwitch(exit.opcode)) {
    const std::optional<std::int32_t> key = function.intConstant(operands[0]);
    if (!key) return std::nullopt;
    const auto match = std::find_if(exit.edges.begin() + 1, exit.edges.end(),
                                    [&](const Edge& edge) { return edge.key == *key; });
    return match == exit.edges.end() ? 0 : match - exit.edges.begin();
  }
  if (!isConditionalBranch(exit.opcode)) return std::nullopt;
  const auto edgeFor = [&](std::int64_t left, std::int64_t right) {
    return holds(exit.opcode, left, right) ? 0U : 1U;
  };
  if (operands[0] == operands[1]) return edgeFor(0, 0);
  const std::optional<std::int32_t> left = function.intConstant(operands[0]);
  const std::optional<std::int32_t> right = function.intConstant(operands[1]);
  if (left && right) return edgeFor(*left, *right);
  const bool isObject = function.isConstant(operands[0]) || function[operands[0]].is(Opcode::new_);
  if (isObject && function.isNull(operands[1])) return edgeFor(1, 0);
  return std::nullopt;
}

Value makeInteger(Function& function, Type type, std::int64_t value) {
  return function.constant(type == Type::Long ? Constant(value) : Constant(static_cast<std::int32_t>(value)));
}

Value throughEdge(const Function& function, const Edge& edge, Value value) {
  const std::vector<Value>& phis = function.blocks[edge.target].phis;
  const auto phi = std::ranges::find(phis, value);
  return phi == phis.end() ? value : edge.arguments[phi - phis.begin()];
}

}  // namespace jopt::ssa
