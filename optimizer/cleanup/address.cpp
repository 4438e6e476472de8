#include "optimizer/cleanup/address.h"

namespace jopt {

std::optional<HeapAddress> HeapAddress::of(const ssa::Function& function, ssa::Value access,
                                           const Context& context) {
  const ssa::Node& node = function[access];
  if (node.kind != ssa::NodeKind::Operation) return std::nullopt;
  if (isFieldAccess(node.opcode)) {
    const bool isStatic = node.opcode <= Opcode::putstatic;
    const Field* field = context.effects.resolveField(node.member());
    if (!field) return std::nullopt;
    return HeapAddress{isStatic ? Opcode::getstatic : Opcode::getfield, field,
                       isStatic ? ssa::noValue : node.operands[0]};
  }
  if (!isArrayLoad(node.opcode) && !isArrayStore(node.opcode)) return std::nullopt;
  constexpr int storeToLoad = static_cast<int>(Opcode::iaload) - static_cast<int>(Opcode::iastore);
  HeapAddress element{opcodeAfter(node.opcode, isArrayStore(node.opcode) ? storeToLoad : 0), nullptr,
                      node.operands[0], node.operands[1]};
  element.splitIndex(function);
  return element;
}

void HeapAddress::splitIndex(const ssa::Function& function) {
  while (index != ssa::noValue) {
    const ssa::Node& node = function[index];
    const std::optional<std::int32_t> constant =
        function.intConstant(node.is(Opcode::iadd) ? node.operands[1] : index);
    if (!constant) return;
    offset = static_cast<std::int32_t>(std::int64_t{offset} + *constant);
    index = node.is(Opcode::iadd) ? node.operands[0] : ssa::noValue;
  }
}

bool HeapAddress::isApartFrom(const HeapAddress& other) const {
  if (load != other.load || field != other.field) return true;
  // JOP looks only at the low bits of an index.
  constexpr std::int32_t indexBits = (1 << 23) - 1;
  return !field && index == other.index && ((offset ^ other.offset) & indexBits) != 0;
}

Accesses::Accesses(const ssa::Function& function, std::span<const ssa::BlockId> blocks,
                   const Context& context)
    : effects(function.nodes.size()), addresses(function.nodes.size()) {
  for (const ssa::BlockId block : blocks) {
    for (const ssa::Value value : function.blocks[block].body) {
      effects[value] = context.effectOf(function, value);
      if (!effects[value].barrier) addresses[value] = HeapAddress::of(function, value, context);
    }
  }
}

}  // namespace jopt
