#include "ir/ssa/element_index.h"

#include <optional>

namespace jopt {

ElementIndex ElementIndex::split(const ssa::Function& function) const {
  ElementIndex index = *this;
  while (index.base != ssa::noValue) {
    const ssa::Node& node = function[index.base];
    const bool isSum = node.is(Opcode::iadd) || node.is(Opcode::isub);
    const std::optional<std::int32_t> constant = function.intConstant(isSum ? node.operands[1] : index.base);
    if (!constant) break;
    const std::int64_t added = node.is(Opcode::isub) ? -std::int64_t{*constant} : *constant;
    index = {isSum ? node.operands[0] : ssa::noValue, static_cast<std::int32_t>(index.offset + added)};
  }
  return index;
}

bool ElementIndex::isApartFrom(const ElementIndex& other) const {
  // JOP looks only at the low bits of an index, so a[i] and a[i + (1 << 23)] are one element.
  constexpr std::int32_t indexMask = (1 << 23) - 1;
  return base == other.base && ((offset ^ other.offset) & indexMask) != 0;
}

}  // namespace jopt
