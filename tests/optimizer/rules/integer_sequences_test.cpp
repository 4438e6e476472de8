#include "optimizer/rules/integer_sequences.h"

#include <catch2/catch.hpp>
#include <random>

#include "analysis/values/domain/induction.h"
#include "ir/editing/comparison.h"
#include "optimizer/rules/folding.h"

namespace jopt::test {
namespace {

/// Builds a sequence on constants, and folds it.
template <class Build>
std::int64_t resultOfSequence(Build build) {
  ssa::Function function;
  std::vector<ssa::Value> body;
  ssa::IntegerSequences sequences(function, body, {});
  const ssa::Value result = build(function, sequences);
  ssa::Substitution folded;
  for (const ssa::Value value : body) {
    for (ssa::Value& operand : function[value].operands) operand = folded.resolve(operand);
    folded.replace(value, fold(function, value));
  }
  return integerConstant(function, folded.resolve(result)).value();
}

/// Of any magnitude, and often next to a power of two.
template <class Integer>
Integer anyInteger(std::mt19937_64& random) {
  constexpr unsigned bits = 8 * sizeof(Integer);
  if (random() % 3 == 0)
    return static_cast<Integer>((1ULL << random() % bits) * (random() % 2 == 0 ? 1 : ~0ULL) + random() % 3 -
                                1);
  return static_cast<Integer>(random()) >> random() % bits;
}

TEST_CASE("division, remainder and multiplication by constants are exact") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 3000; ++round) {
    const auto d = anyInteger<std::int32_t>(random);
    const auto [low, high] =
        std::minmax({anyInteger<std::int32_t>(random), anyInteger<std::int32_t>(random)});
    if (d == 0 || d == INT32_MIN) continue;
    const Range range = round % 4 == 0 ? Range{INT32_MIN, INT32_MAX} : Range{low, high};
    // A quotient is most likely to be off at the ends of the range, next to a multiple.
    for (const std::int64_t wide : {range.low, range.high, range.high / d * d - 1, range.low / d * d + 1,
                                    range.low / d * d, range.high / d * d}) {
      const auto x = static_cast<std::int32_t>(std::clamp(wide, range.low, range.high));
      CAPTURE(x, d, range.low, range.high);
      REQUIRE(resultOfSequence([&](auto& f, auto& s) { return s.divide(f.constant(x), range, d); }) ==
              static_cast<std::int32_t>(std::int64_t{x} / d));
      REQUIRE(resultOfSequence([&](auto& f, auto& s) { return s.remainder(f.constant(x), range, d); }) ==
              std::int64_t{x} % d);
    }
    const std::int32_t factor = d >> 12;
    REQUIRE(resultOfSequence([&, x = high](auto& f, auto& s) { return s.multiply(f.constant(x), factor); }) ==
            static_cast<std::int32_t>(std::int64_t{high} * factor));
  }
}

TEST_CASE("long products, and long division by powers of two, are exact") {
  std::mt19937_64 random(2);
  for (int round = 0; round < 3000; ++round) {
    const auto a = anyInteger<std::int64_t>(random);
    const auto b = anyInteger<std::int64_t>(random);
    const int exponent = 1 + round % 62;
    const Range ofA = round % 2 == 0 ? Range{a, a} : Range();
    const Range ofB = round % 3 == 0 ? Range{b, b} : Range();
    CAPTURE(a, b, exponent);
    REQUIRE(resultOfSequence([&](auto& f, auto& s) {
              return s.multiplyLongs(f.constant(a), ofA, f.constant(b), ofB);
            }) == static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b)));
    REQUIRE(resultOfSequence([&](auto& f, auto& s) { return s.divideLong(f.constant(a), ofA, exponent); }) ==
            a / (std::int64_t{1} << exponent));
    REQUIRE(resultOfSequence([&](auto& f, auto& s) {
              return s.remainderOfLong(f.constant(a), ofA, exponent);
            }) == a % (std::int64_t{1} << exponent));
  }
}

}  // namespace
}  // namespace jopt::test
