#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "analysis/values/domain/value_info.h"

namespace jopt::test {

/// Seeded numbers near zero, near powers of two and near the ends of a type, with some others.
class EdgeNumbers {
 public:
  std::int64_t next(Type type) {
    const std::uint64_t power = std::uint64_t{1} << random_() % (32 * wordsOf(type));
    const std::array<std::uint64_t, 7> bases{
        0, 0, power, -power, static_cast<std::uint64_t>(Range::of(type).low), random_(), random_() % power};
    const std::uint64_t base = bases[random_() % bases.size()];
    return truncated(base + random_() % 9 - 4, type);
  }

  /// A single number, a short range or a wide one.
  Range range(Type type) {
    const std::int64_t member = next(type);
    Range range = Range::exactly(member);
    while (random_() % 4 != 0) {
      const std::int64_t near = truncated(member + random_() % 80 - 40, type);
      range = join(range, Range::exactly(random_() % 3 == 0 ? next(type) : near));
    }
    return range;
  }

 private:
  static std::int64_t truncated(std::uint64_t number, Type type) {
    return type == Type::Int ? static_cast<std::int32_t>(number) : static_cast<std::int64_t>(number);
  }

  std::mt19937_64 random_{1};
};

}  // namespace jopt::test
