#include "optimizer/rules/float_bits.h"

namespace jopt {
namespace {

bool convertsBits(const ssa::Function& function, const ssa::Node& node, const Semantics& semantics) {
  return node.is(Opcode::invokestatic) && node.operands.size() == 1 && node.type != Type::Reference &&
         function[node.operands[0]].type != Type::Reference &&
         semantics.intrinsic(node.member()) == Intrinsic::Reinterpret;
}

std::optional<Constant> withSameBits(const Constant& constant, Type type) {
  if (const auto* number = std::get_if<FloatConstant>(&constant); number && type == Type::Int)
    return static_cast<std::int32_t>(number->bits);
  if (const auto* number = std::get_if<DoubleConstant>(&constant); number && type == Type::Long)
    return static_cast<std::int64_t>(number->bits);
  if (const auto* bits = std::get_if<std::int32_t>(&constant); bits && type == Type::Float)
    return FloatConstant{static_cast<std::uint32_t>(*bits)};
  if (const auto* bits = std::get_if<std::int64_t>(&constant); bits && type == Type::Double)
    return DoubleConstant{static_cast<std::uint64_t>(*bits)};
  return std::nullopt;
}

}  // namespace

ssa::Value foldFloatBits(ssa::Function& function, ssa::Value operation, const Semantics& semantics) {
  const ssa::Node& node = function[operation];
  if (!convertsBits(function, node, semantics)) return ssa::noValue;
  const ssa::Node& operand = function[node.operands[0]];
  if (convertsBits(function, operand, semantics) && function[operand.operands[0]].type == node.type)
    return operand.operands[0];
  const std::optional<Constant> folded =
      operand.kind == ssa::NodeKind::Constant ? withSameBits(operand.constant(), node.type) : std::nullopt;
  return folded ? function.constant(*folded) : ssa::noValue;
}

}  // namespace jopt
