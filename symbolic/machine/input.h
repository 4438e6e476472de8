#pragma once

#include "symbolic/machine/sources.h"
#include "symbolic/terms/solver.h"

namespace jopt::symbolic {

/// All that a concrete run is given. What `model` leaves open is drawn when it is first needed.
struct Input {
  std::uint64_t seed = 0;
  Model model;
};

/// Draws values that are likely to matter. Seeds take turns with small numbers, neighbours of the constants
/// in the code, any bits, and counts that make loops long. The first seed of any bits draws negative numbers.
class Dice {
 public:
  /// `landmarks` must outlive it.
  Dice(std::uint64_t seed, std::span<const std::int64_t> landmarks)
      : seed_(seed), state_(seed), landmarks_(landmarks) {}

  static bool drawsAnyBits(std::uint64_t seed);

  std::uint64_t next();
  /// Never for seed 0, so that there is one run without a null, an alias or an exception.
  bool seldom(unsigned percent) { return seed_ != 0 && next() % 100 < percent; }
  /// `letter` is that of a descriptor.
  std::int64_t number(char letter, Interval range);
  std::int64_t length(Interval range);

 private:
  std::int64_t integer(bool isWide);
  std::int64_t landmark();
  std::int64_t within(std::int64_t drawn, Interval range);

  std::uint64_t seed_;
  std::uint64_t state_;
  std::span<const std::int64_t> landmarks_;
};

}  // namespace jopt::symbolic
