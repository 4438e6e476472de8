#include "symbolic/machine/input.h"

#include <array>
#include <bit>
#include <cmath>

namespace jopt::symbolic {
namespace {

enum Style : unsigned { Small, Landmarks, AnyBits, Long, StyleCount };

constexpr std::int64_t longestLoop = 3000;

}  // namespace

bool Dice::drawsAnyBits(std::uint64_t seed) {
  return seed % StyleCount == AnyBits;
}

/// SplitMix64, of Steele, Lea and Flood (2014).
std::uint64_t Dice::next() {
  std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31U);
}

std::int64_t Dice::landmark() {
  const std::uint64_t near = landmarks_.empty() ? 0 : landmarks_[next() % landmarks_.size()];
  return static_cast<std::int64_t>(near + next() % 4 - 1);
}

std::int64_t Dice::integer(bool isWide) {
  switch (seldom(25) ? next() % StyleCount : seed_ % StyleCount) {
    case Small: return static_cast<std::int64_t>(next() % 5) - (seldom(20) ? 2 : 0);
    case Landmarks: return landmark();
    case Long: return static_cast<std::int64_t>(next() % longestLoop);
    default: break;
  }
  const unsigned bits = isWide ? 64 : 32;
  if (next() % 3 != 0) return static_cast<std::int64_t>(next());
  const std::uint64_t power = std::uint64_t{1} << (next() % 2 == 0 ? bits - 1 : next() % bits);
  return static_cast<std::int64_t>(power - next() % 2);
}

std::int64_t Dice::within(std::int64_t drawn, Interval range) {
  if (range.contains(drawn)) return drawn;
  if (seldom(30)) return next() % 2 == 0 ? range.low : range.high;
  const std::uint64_t span = static_cast<std::uint64_t>(range.high) - range.low;
  return static_cast<std::int64_t>(range.low + (span == UINT64_MAX ? next() : next() % (span + 1)));
}

std::int64_t Dice::number(char letter, Interval range) {
  if (letter != 'F' && letter != 'D') {
    const std::int64_t drawn = Term::of(integer(letter == 'J'), letter == 'J').value;
    // All methods get the same few seeds, so chance could leave the first argument of each positive.
    return within(seed_ == AnyBits && drawn >= 0 && range.low < 0 ? ~drawn : drawn, range);
  }
  static constexpr std::array<double, 6> special{0.0, -0.0, 0.1, 1e30, INFINITY, NAN};
  const double value =
      seldom(20) ? special[next() % special.size()] : static_cast<std::int32_t>(integer(false)) / 4.0;
  return letter == 'D' ? std::bit_cast<std::int64_t>(value)
                       : std::bit_cast<std::int32_t>(static_cast<float>(value));
}

std::int64_t Dice::length(Interval range) {
  auto drawn = static_cast<std::int64_t>(seldom(15) ? next() % 3 : 5 + next() % 4);
  if (seed_ % StyleCount == Long) drawn += longestLoop;
  if (const std::int64_t near = landmark();
      seed_ % StyleCount == Landmarks && near > 0 && near < 4 * longestLoop)
    drawn = near;
  return std::clamp(drawn, range.low, range.high);
}

}  // namespace jopt::symbolic
