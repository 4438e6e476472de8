#pragma once

#include <algorithm>
#include <cstdint>

namespace jopt::symbolic {

struct Interval {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;

  static constexpr Interval ofWidth(bool isWide) {
    return isWide ? Interval{} : Interval{INT32_MIN, INT32_MAX};
  }

  bool isEmpty() const { return low > high; }
  bool isSingle() const { return low == high; }
  bool contains(std::int64_t value) const { return low <= value && value <= high; }
  bool isWithin(Interval other) const { return other.low <= low && high <= other.high; }
  Interval operator&(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  Interval operator|(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

}  // namespace jopt::symbolic
