// Computes the 0 or 1 of a comparison without a branch, where the difference cannot overflow.
//
//     x &= 255;                   becomes    x &= 255;
//     return x < 10 ? 1 : 0;                 return (x - 10) >>> 31;

#include <algorithm>

#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

/// A branch whose two edges differ only in passing 1 or 0 for one phi, which is 1 if `condition` holds.
struct Select {
  ssa::BlockId block;
  std::size_t argument;
  Opcode condition;
  bool testsBit;  ///< Its operands are a value that is 0 or 1, and 0.
};

std::optional<Select> selectAt(const ssa::Function& function, ssa::BlockId block) {
  const ssa::Exit& exit = function.blocks[block].exit;
  if (!isBetween(exit.opcode, Opcode::if_icmpeq, Opcode::if_icmple) ||
      exit.edges[0].target != exit.edges[1].target)
    return std::nullopt;
  const ssa::Values& ifTrue = exit.edges[0].arguments;
  const ssa::Values& ifFalse = exit.edges[1].arguments;
  const auto [first, second] = std::ranges::mismatch(ifTrue, ifFalse);
  if (first == ifTrue.end() || !std::equal(first + 1, ifTrue.end(), second + 1)) return std::nullopt;
  const std::optional<std::int32_t> one = function.intConstant(*first);
  if ((one != 0 && one != 1) || function.intConstant(*second) != 1 - *one) return std::nullopt;
  return Select{block, static_cast<std::size_t>(first - ifTrue.begin()),
                one == 1 ? exit.opcode : negated(exit.opcode), false};
}

ssa::Value computeCondition(ssa::Function& function, const Select& select) {
  ssa::Block& block = function.blocks[select.block];
  const ssa::Appender append(function, block.body, block.exit.origin);
  const auto op = [&](Opcode opcode, ssa::Value a, ssa::Value b) {
    return append(opcode, Type::Int, {a, b});
  };
  ssa::Value left = block.exit.operands[0];
  ssa::Value right = block.exit.operands[1];
  if (select.testsBit)
    return select.condition == Opcode::if_icmpne ? left : op(Opcode::ixor, left, function.constant(1));
  // Each ordering is `left < right` or `left < right + 1`, one way round or the other.
  if (select.condition == Opcode::if_icmpgt || select.condition == Opcode::if_icmpge) std::swap(left, right);
  ssa::Value difference = op(Opcode::isub, left, right);
  if (select.condition == Opcode::if_icmple || select.condition == Opcode::if_icmpge)
    difference = op(Opcode::iadd, difference, function.constant(-1));
  return op(Opcode::iushr, difference, function.constant(31));
}

}  // namespace

bool computeSelects(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context) {
  std::vector<Select> selects;
  for (const ssa::BlockId block : flow.order) {
    if (const std::optional<Select> select = selectAt(function, block)) selects.push_back(*select);
  }
  if (selects.empty()) return false;

  const FunctionValues values(function, flow, &context.values);
  for (Select& select : selects) {
    const ssa::Values& operands = function.blocks[select.block].exit.operands;
    select.testsBit = select.condition <= Opcode::if_icmpne && function.intConstant(operands[1]) == 0 &&
                      values.at(operands[0], select.block).range.isWithin(0, 1);
  }
  std::erase_if(selects, [&](const Select& select) {
    const auto isSmall = [&](ssa::Value operand) {
      return values.at(operand, select.block).range.isWithin(INT32_MIN / 4, INT32_MAX / 4);
    };
    return !select.testsBit && (select.condition <= Opcode::if_icmpne ||
                                !std::ranges::all_of(function.blocks[select.block].exit.operands, isSmall));
  });
  for (const Select& select : selects) {
    const ssa::Value condition = computeCondition(function, select);
    ssa::Exit& exit = function.blocks[select.block].exit;
    keepOnlyEdge(exit, 0);
    exit.edges[0].arguments[select.argument] = condition;
  }
  return !selects.empty();
}

}  // namespace jopt
