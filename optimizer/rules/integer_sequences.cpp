// Division follows Granlund and Montgomery, "Division by invariant integers using multiplication".

#include "optimizer/rules/integer_sequences.h"

#include <algorithm>
#include <bit>

#include "optimizer/rules/folding.h"

namespace jopt::ssa {
namespace {

/// An odd factor is made from a smaller one: `(rest << shift) ± x`, or `(rest << shift) ± rest`.
struct FactorStep {
  unsigned additions = 0;
  std::uint64_t rest = 1;
  int shift = 0;
  bool subtracts = false;
  bool reusesRest = false;
};

FactorStep cheapestStep(std::uint64_t odd, unsigned mostAdditions) {
  if (odd == 1) return {};
  FactorStep best{mostAdditions + 1};
  const auto consider = [&](std::uint64_t rest, int shift, bool subtracts, bool reusesRest) {
    if (best.additions < 2) return;
    const unsigned additions = 1 + cheapestStep(rest, best.additions - 2).additions;
    if (additions < best.additions) best = {additions, rest, shift, subtracts, reusesRest};
  };
  // The neighbour that is a multiple of 4 ends a run of ones or zeros.
  const bool roundsUp = odd % 4 == 3 && odd != 3;
  const std::uint64_t even = roundsUp ? odd + 1 : odd - 1;
  consider(even >> std::countr_zero(even), std::countr_zero(even), roundsUp, false);
  for (int shift = 1; (1ULL << shift) < odd; ++shift) {
    if (odd % ((1ULL << shift) + 1) == 0) consider(odd / ((1ULL << shift) + 1), shift, false, true);
    if (shift > 2 && odd % ((1ULL << shift) - 1) == 0)
      consider(odd / ((1ULL << shift) - 1), shift, true, true);
  }
  return best;
}

/// No odd number of 32 bits needs more.
constexpr unsigned additionsForAny = 17;

std::uint32_t magnitudeOf(std::int32_t value) {
  return value < 0 ? 0U - static_cast<std::uint32_t>(value) : value;
}

/// `x * multiplier >> shift` is `x / divisor` rounded down, for all x up to `largest`.
struct Reciprocal {
  std::uint64_t multiplier;
  int shift;
};

Reciprocal reciprocalOf(std::uint64_t divisor, std::uint64_t largest, int leastShift) {
  for (int shift = leastShift;; ++shift) {
    const std::uint64_t multiplier = (1ULL << shift) / divisor + 1;
    if ((multiplier * divisor - (1ULL << shift)) * largest < (1ULL << shift)) return {multiplier, shift};
  }
}

}  // namespace

Value IntegerSequences::signExtend(Value x, int bits) {
  return with(Opcode::ishr, with(Opcode::ishl, x, 32 - bits), 32 - bits);
}

unsigned IntegerSequences::additionsFor(std::int32_t factor) {
  const std::uint32_t magnitude = magnitudeOf(factor);
  return factor == 0 ? 0 : cheapestStep(magnitude >> std::countr_zero(magnitude), additionsForAny).additions;
}

Value IntegerSequences::multiply(Value x, std::int32_t factor) {
  if (factor == 0) return function_.constant(0);
  const std::uint32_t magnitude = magnitudeOf(factor);
  std::vector<FactorStep> steps;
  for (std::uint64_t odd = magnitude >> std::countr_zero(magnitude); odd != 1; odd = steps.back().rest)
    steps.push_back(cheapestStep(odd, additionsForAny));
  Value product = x;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    product = op(step->subtracts ? Opcode::isub : Opcode::iadd, with(Opcode::ishl, product, step->shift),
                 step->reusesRest ? product : x);
  }
  product = with(Opcode::ishl, product, std::countr_zero(magnitude));
  return factor < 0 ? append_(Opcode::ineg, Type::Int, {product}) : product;
}

Value IntegerSequences::shiftRoundingToZero(Value x, Range range, int exponent) {
  const Type type = function_[x].type;
  const int bits = 32 * static_cast<int>(wordsOf(type));
  if (range.low < 0) {
    const Value sign = exponent == 1 ? x : with(forType(Opcode::ishr, type), x, bits - 1);
    x = op(forType(Opcode::iadd, type), x, with(forType(Opcode::iushr, type), sign, bits - exponent));
  }
  return with(forType(Opcode::ishr, type), x, exponent);
}

Value IntegerSequences::multiplyHigh(Value a, Value b) {
  const Value lowOfA = with(Opcode::iand, a, 0xFFFF);
  const Value lowOfB = with(Opcode::iand, b, 0xFFFF);
  const Value highOfA = with(Opcode::ishr, a, 16);
  const Value highOfB = with(Opcode::ishr, b, 16);
  const Value carry = with(Opcode::iushr, op(Opcode::imul, lowOfA, lowOfB), 16);
  const Value first = op(Opcode::iadd, carry, op(Opcode::imul, highOfA, lowOfB));
  const Value lowOfFirst = with(Opcode::iand, first, 0xFFFF);
  const Value second =
      with(Opcode::ishr, op(Opcode::iadd, lowOfFirst, op(Opcode::imul, lowOfA, highOfB)), 16);
  const Value carries = op(Opcode::iadd, second, with(Opcode::ishr, first, 16));
  return op(Opcode::iadd, carries, op(Opcode::imul, highOfA, highOfB));
}

Value IntegerSequences::divideByPositive(Value x, Range range, std::int32_t divisor) {
  const auto d = static_cast<std::uint32_t>(divisor);
  if (d == 1) return x;
  if (std::has_single_bit(d)) return shiftRoundingToZero(x, range, std::countr_zero(d));

  const auto largest = static_cast<std::uint64_t>(
      std::max(-std::max<std::int64_t>(range.low, INT32_MIN), std::min<std::int64_t>(range.high, INT32_MAX)));
  Value floor = noValue;
  if (const Reciprocal small = reciprocalOf(d, largest, 0);
      small.shift < 32 && small.multiplier * largest <= (range.low < 0 ? INT32_MAX : UINT32_MAX)) {
    floor = with(range.low < 0 ? Opcode::ishr : Opcode::iushr,
                 with(Opcode::imul, x, static_cast<std::int32_t>(small.multiplier)), small.shift);
  } else {
    const Reciprocal wide = reciprocalOf(d, largest, 32);
    floor = multiplyHigh(x, function_.constant(static_cast<std::int32_t>(wide.multiplier)));
    // As an int the multiplier is 2^32 too small.
    if (wide.multiplier > INT32_MAX) floor = op(Opcode::iadd, floor, x);
    floor = with(Opcode::ishr, floor, wide.shift - 32);
  }
  return range.low < 0 ? op(Opcode::iadd, floor, with(Opcode::iushr, x, 31)) : floor;
}

Value IntegerSequences::divide(Value x, Range range, std::int32_t divisor) {
  const Value quotient = divideByPositive(x, range, static_cast<std::int32_t>(magnitudeOf(divisor)));
  return divisor < 0 ? append_(Opcode::ineg, Type::Int, {quotient}) : quotient;
}

Value IntegerSequences::remainder(Value x, Range range, std::int32_t divisor) {
  const auto positive = static_cast<std::int32_t>(magnitudeOf(divisor));
  if (range.low >= 0 && std::has_single_bit(magnitudeOf(divisor))) return with(Opcode::iand, x, positive - 1);
  return op(Opcode::isub, x, with(Opcode::imul, divideByPositive(x, range, positive), positive));
}

Value IntegerSequences::divideLong(Value x, Range range, int exponent) {
  return shiftRoundingToZero(x, range, exponent);
}

Value IntegerSequences::remainderOfLong(Value x, Range range, int exponent) {
  if (range.low >= 0) return op(Opcode::land, x, function_.constant((std::int64_t{1} << exponent) - 1));
  return op(Opcode::lsub, x, with(Opcode::lshl, shiftRoundingToZero(x, range, exponent), exponent));
}

/// With x = signed low word + 2^32 * excess, the product is that of the low words, plus the cross terms in
/// its upper half.
Value IntegerSequences::multiplyLongs(Value a, Range rangeOfA, Value b, Range rangeOfB) {
  const Value lowOfA = append_(Opcode::l2i, Type::Int, {a});
  const Value lowOfB = append_(Opcode::l2i, Type::Int, {b});
  Value high = multiplyHigh(lowOfA, lowOfB);
  const auto addCrossTerm = [&](Value whole, Range range, Value low, Value otherLow) {
    if (range.isWithin(INT32_MIN, INT32_MAX)) return;
    const Value upper = range.isWithin(0, UINT32_MAX)
                            ? function_.constant(0)
                            : append_(Opcode::l2i, Type::Int, {with(Opcode::lushr, whole, 32)});
    high = op(Opcode::iadd, high,
              op(Opcode::imul, op(Opcode::iadd, upper, with(Opcode::iushr, low, 31)), otherLow));
  };
  addCrossTerm(a, rangeOfA, lowOfA, lowOfB);
  addCrossTerm(b, rangeOfB, lowOfB, lowOfA);
  const Value upperHalf = with(Opcode::lshl, append_(Opcode::i2l, Type::Long, {high}), 32);
  const Value low = append_(Opcode::i2l, Type::Long, {op(Opcode::imul, lowOfA, lowOfB)});
  return op(Opcode::lor, upperHalf, op(Opcode::land, low, function_.constant(std::int64_t{UINT32_MAX})));
}

}  // namespace jopt::ssa
