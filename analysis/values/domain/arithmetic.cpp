#include "analysis/values/domain/arithmetic.h"

#include <array>
#include <bit>

namespace jopt {
namespace {

constexpr Range negativeNumbers{INT64_MIN, -1};
constexpr Range naturalNumbers{0, INT64_MAX};

/// For an operation that is monotonic in each operand.
template <class Operation>
Range atCorners(Range a, Range b, Type type, Operation&& operation) {
  const std::array<WideInt, 4> corners{operation(a.low, b.low), operation(a.low, b.high),
                                       operation(a.high, b.low), operation(a.high, b.high)};
  const auto [least, most] = std::minmax_element(corners.begin(), corners.end());
  return wrapped(*least, *most, type);
}

/// Joins what `operation` gives for the negative part of `range` and for the rest.
template <class Operation>
Range bySign(Range range, Operation&& operation) {
  if (range.low >= 0 || range.high < 0) return operation(range);
  return join(operation(meet(range, negativeNumbers)), operation(meet(range, naturalNumbers)));
}

Range quotientRange(Range a, Range b, Type type) {
  return bySign(b, [&](Range divisor) {
    if (divisor.low == 0) divisor.low = 1;
    if (divisor.isEmpty()) return Range::none();
    return atCorners(a, divisor, type, [](WideInt x, WideInt y) { return x / y; });
  });
}

Range remainderRange(Range a, Range b) {
  if (b.constant() == 0) return Range::none();
  if (b.constant() && WideInt{a.low} / b.low == WideInt{a.high} / b.low) {
    return wrapped(WideInt{a.low} % b.low, WideInt{a.high} % b.low, Type::Long);
  }
  const auto most = static_cast<std::int64_t>(std::max<WideInt>(-WideInt{b.low}, b.high) - 1);
  return {std::clamp<std::int64_t>(a.low, -most, 0), std::clamp<std::int64_t>(a.high, 0, most)};
}

Range shiftRange(Opcode intOpcode, Range a, Range distance, Type type) {
  const int bits = type == Type::Int ? 32 : 64;
  const std::int64_t mask = bits - 1;
  distance = (distance.low & ~mask) == (distance.high & ~mask)
                 ? Range{distance.low & mask, distance.high & mask}
                 : Range{0, mask};
  if (intOpcode == Opcode::ishl) {
    return atCorners(a, distance, type, [](WideInt x, std::int64_t by) { return x * (WideInt{1} << by); });
  }
  if (intOpcode == Opcode::ishr)
    return atCorners(a, distance, type, [](WideInt x, std::int64_t by) { return x >> by; });
  return bySign(a, [&](Range part) {
    return atCorners(part, distance, type, [&](WideInt x, std::int64_t by) {
      return (x < 0 ? x + (WideInt{1} << bits) : x) >> by;
    });
  });
}

/// The bits that are set in all numbers of a range of one sign, and those that are set in any.
struct SharedBits {
  explicit SharedBits(Range range) {
    const auto varying = static_cast<std::int64_t>(
        (std::uint64_t{1} << std::bit_width<std::uint64_t>(range.low ^ range.high)) - 1);
    all = range.low & ~varying;
    any = range.low | varying;
  }
  std::int64_t all;
  std::int64_t any;
};

Range bitwiseOfOneSign(Opcode intOpcode, Range a, Range b) {
  const SharedBits x(a);
  const SharedBits y(b);
  if (intOpcode == Opcode::ixor)
    return {(x.all & ~y.any) | (y.all & ~x.any), (x.any | y.any) & ~(x.all & y.all)};
  // Clearing bits below the sign lowers a number, and setting them raises it.
  Range result =
      intOpcode == Opcode::iand ? Range{x.all & y.all, x.any & y.any} : Range{x.all | y.all, x.any | y.any};
  for (const Range operand : {a, b}) {
    if ((operand.low < 0) != (result.low < 0)) continue;
    result = meet(result,
                  intOpcode == Opcode::iand ? Range{INT64_MIN, operand.high} : Range{operand.low, INT64_MAX});
  }
  return result;
}

Range bitwiseRange(Opcode intOpcode, Range a, Range b) {
  return bySign(
      a, [&](Range x) { return bySign(b, [&](Range y) { return bitwiseOfOneSign(intOpcode, x, y); }); });
}

Range truncatedRange(Range a, std::int64_t least, std::int64_t most) {
  const std::int64_t low = ((a.low - least) & (most - least)) + least;
  return a.high - a.low <= most - low ? Range{low, low + (a.high - a.low)} : Range{least, most};
}

Range calculateAs(Opcode intOpcode, Type type, Range a, Range b) {
  switch (intOpcode) {
    using enum Opcode;
    case iadd: return wrapped(WideInt{a.low} + b.low, WideInt{a.high} + b.high, type);
    case isub: return wrapped(WideInt{a.low} - b.high, WideInt{a.high} - b.low, type);
    case imul: return atCorners(a, b, type, [](WideInt x, WideInt y) { return x * y; });
    case idiv: return quotientRange(a, b, type);
    case irem: return remainderRange(a, b);
    case ineg: return wrapped(-WideInt{a.high}, -WideInt{a.low}, type);
    case ishl:
    case ishr:
    case iushr: return shiftRange(intOpcode, a, b, type);
    default: return bitwiseRange(intOpcode, a, b);
  }
}

}  // namespace

Range wrapped(WideInt low, WideInt high, Type type) {
  const Range whole = Range::of(type);
  const std::int64_t first =
      type == Type::Int ? static_cast<std::int32_t>(low) : static_cast<std::int64_t>(low);
  if (high / 2 - low / 2 > UINT64_MAX || high - low > WideInt{whole.high} - first) return whole;
  return {first, static_cast<std::int64_t>(first + (high - low))};
}

Range calculate(Opcode opcode, Range left, Range right) {
  using enum Opcode;
  if (opcode <= lxor) {
    const int variant = (static_cast<int>(opcode) - static_cast<int>(iadd)) % (opcode <= dneg ? 4 : 2);
    return variant >= 2 ? Range{}
                        : calculateAs(opcodeAfter(opcode, -variant), static_cast<Type>(variant), left, right);
  }
  switch (opcode) {
    case i2l: return left;
    case l2i: return wrapped(left.low, left.high, Type::Int);
    case i2b: return truncatedRange(left, INT8_MIN, INT8_MAX);
    case i2c: return truncatedRange(left, 0, UINT16_MAX);
    case i2s: return truncatedRange(left, INT16_MIN, INT16_MAX);
    case f2i:
    case d2i: return Range::of(Type::Int);
    case lcmp: {
      const auto compare = [](std::int64_t a, std::int64_t b) {
        return static_cast<int>(a > b) - static_cast<int>(a < b);
      };
      return {compare(left.low, right.high), compare(left.high, right.low)};
    }
    default: return opcode > lcmp ? Range{-1, 1} : Range{};
  }
}

Range satisfying(Opcode branch, Range left, Range right) {
  switch (branch) {
    using enum Opcode;
    case if_icmpeq: return meet(left, right);
    case if_icmple: return meet(left, {INT64_MIN, right.high});
    case if_icmpge: return meet(left, {right.low, INT64_MAX});
    case if_icmplt: return right.high == INT64_MIN ? Range::none() : meet(left, {INT64_MIN, right.high - 1});
    case if_icmpgt: return right.low == INT64_MAX ? Range::none() : meet(left, {right.low + 1, INT64_MAX});
    default: return join(satisfying(if_icmplt, left, right), satisfying(if_icmpgt, left, right));
  }
}

Opcode mirrored(Opcode branch) {
  switch (branch) {
    using enum Opcode;
    case if_icmplt: return if_icmpgt;
    case if_icmpgt: return if_icmplt;
    case if_icmple: return if_icmpge;
    case if_icmpge: return if_icmple;
    default: return branch;
  }
}

}  // namespace jopt
