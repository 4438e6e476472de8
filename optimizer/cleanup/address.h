#pragma once

#include <optional>

#include "ir/ssa/element_index.h"
#include "optimizer/context/context.h"

namespace jopt {

/// A field or an array element. Two equal addresses are one location while their values are not computed
/// anew.
struct HeapAddress {
  Opcode load = Opcode::nop;  ///< The operation that reads it.
  const Field* field = nullptr;
  ssa::Value object = ssa::noValue;
  ElementIndex index;

  /// Of a load or a store that is no barrier.
  static std::optional<HeapAddress> of(const ssa::Function& function, ssa::Value access,
                                       const Context& context);

  bool uses(ssa::Value value) const { return object == value || index.base == value; }
  /// Whether the two differ whatever their values are.
  bool isApartFrom(const HeapAddress& other) const;
  bool operator==(const HeapAddress&) const = default;
};

constexpr bool isMemoryStore(Opcode opcode) {
  return isArrayStore(opcode) || opcode == Opcode::putfield || opcode == Opcode::putstatic;
}

/// The effect and the address of each placed node, by value.
class Accesses {
 public:
  Accesses(const ssa::Function& function, std::span<const ssa::BlockId> blocks, const Context& context);

  /// One that the runtime makes holds a write barrier or a scope check.
  bool isPlainStore(ssa::Value value) const;
  /// Whether `other` could tell that the store has not been made yet. Whoever catches an exception could.
  bool notices(ssa::Value other, ssa::Value store) const;

  std::vector<Effect> effects;
  std::vector<std::optional<HeapAddress>> addresses;

 private:
  const ssa::Function& function_;
  const Context& context_;
};

}  // namespace jopt
