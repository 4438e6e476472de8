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
  return HeapAddress{arrayLoadFor(node.opcode), nullptr, node.operands[0],
                     ElementIndex{node.operands[1]}.split(function)};
}

bool HeapAddress::isApartFrom(const HeapAddress& other) const {
  return load != other.load || field != other.field || index.isApartFrom(other.index);
}

Accesses::Accesses(const ssa::Function& function, std::span<const ssa::BlockId> blocks,
                   const Context& context)
    : effects(function.nodes.size()),
      addresses(function.nodes.size()),
      function_(function),
      context_(context) {
  for (const ssa::BlockId block : blocks) {
    for (const ssa::Value value : function.blocks[block].body) {
      effects[value] = context.effectOf(function, value);
      if (!effects[value].barrier) addresses[value] = HeapAddress::of(function, value, context);
    }
  }
}

bool Accesses::isPlainStore(ssa::Value value) const {
  const ssa::Node& node = function_[value];
  return addresses[value] && isMemoryStore(node.opcode) && !effects[value].throws &&
         !context_.target.isSoftware(context_.link.opcodeOf(function_.method->owner, node.asInstruction()));
}

bool Accesses::notices(ssa::Value other, ssa::Value store) const {
  const Effect& effect = effects[other];
  if (effect.throws || effect.barrier) return true;
  if (!effect.reads) return false;
  const std::optional<HeapAddress>& address = addresses[other];
  return !(address && address->isApartFrom(*addresses[store])) &&
         context_.effects.mayClobber(function_, store, other);
}

}  // namespace jopt
