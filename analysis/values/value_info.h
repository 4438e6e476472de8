#pragma once

#include <cstdint>
#include <optional>

#include "support/symbol.h"

namespace jopt {

/// The integers from `low` to `high`.
struct Range {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;

  bool isEmpty() const { return low > high; }
  bool isWithin(std::int64_t least, std::int64_t most) const { return least <= low && high <= most; }
  std::optional<std::int64_t> constant() const { return low == high ? std::optional(low) : std::nullopt; }
  bool operator==(const Range&) const = default;
};

/// What is known of a value.
struct ValueInfo {
  Range range;                 ///< Of an int or a long.
  Range length{0, INT32_MAX};  ///< Of an array.
  bool maybeNull = true;
  Symbol exactClass;  ///< Of an object that is not null; empty if unknown.

  bool operator==(const ValueInfo&) const = default;
};

}  // namespace jopt
