#pragma once

#include <cstdint>

#include "ir/ssa/function.h"

namespace jopt {

/// The index of an array access as `base + offset`, or as `offset` alone.
struct ElementIndex {
  ssa::Value base = ssa::noValue;
  std::int32_t offset = 0;

  /// The same index, with the constant part of `base` taken into `offset`.
  ElementIndex split(const ssa::Function& function) const;
  /// Whether the two pick different elements whatever the value of their base.
  bool isApartFrom(const ElementIndex& other) const;
  bool operator==(const ElementIndex&) const = default;
};

}  // namespace jopt
