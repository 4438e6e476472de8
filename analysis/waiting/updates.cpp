#include "analysis/waiting/updates.h"

#include <algorithm>

#include "analysis/values/domain/induction.h"

namespace jopt {
namespace {

ssa::Value unconverted(const ssa::Function& function, ssa::Value value) {
  while (isBetween(function[value].opcode, Opcode::i2l, Opcode::i2s)) value = function[value].operands[0];
  return value;
}

}  // namespace

Update updateOf(const LoopValues& code, ssa::Value updated, const std::function<bool(ssa::Value)>& isOld) {
  const ssa::Function& function = code.function;
  const auto isConstant = [&](ssa::Value value) { return function.isConstant(value); };
  const ssa::Value value = unconverted(function, updated);
  const ssa::Node& node = function[value];
  if (isConstant(value)) return Update::Flip;
  if (node.kind == ssa::NodeKind::Phi)
    return std::ranges::all_of(code.argumentsOf(value), isConstant) ? Update::Flip : Update::Other;

  const bool adds = isBetween(node.opcode, Opcode::iadd, Opcode::dadd);
  const bool subtracts = isBetween(node.opcode, Opcode::isub, Opcode::dsub);
  if (!adds && !subtracts && !node.is(Opcode::ixor)) return Update::Other;
  const bool startsWithOld = isOld(unconverted(function, node.operands[0]));
  if (!startsWithOld && !isOld(unconverted(function, node.operands[1]))) return Update::Other;
  const ssa::Value amount = node.operands[startsWithOld ? 1 : 0];
  if (!adds && !(subtracts && startsWithOld)) return isConstant(amount) ? Update::Flip : Update::Other;
  if (!isConstant(amount)) return Update::Sum;
  const std::int64_t step = integerConstant(function, amount).value_or(0);
  return step == 1 || step == -1 ? Update::UnitStep : Update::ConstantStep;
}

Update updateBy(const LoopValues& code, const ssa::Node& store) {
  return updateOf(code, store.operands.back(), [&](ssa::Value value) {
    const ssa::Node& load = code.function[value];
    return isFieldAccess(load.opcode) && load.member() == store.member();
  });
}

}  // namespace jopt
