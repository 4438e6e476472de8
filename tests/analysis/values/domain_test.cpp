#include <array>
#include <catch2/catch.hpp>
#include <random>

#include "analysis/values/domain/arithmetic.h"
#include "analysis/values/domain/induction.h"
#include "ir/ssa/operation_types.h"
#include "tests/analysis/values/concrete.h"

namespace jopt::test {
namespace {

/// Numbers near zero, near powers of two and near the ends of a type.
class EdgeNumbers {
 public:
  std::int64_t next(Type type) {
    const std::uint64_t power = std::uint64_t{1} << random_() % 64;
    const std::array<std::uint64_t, 6> bases{
        0, 0, power, -power, static_cast<std::uint64_t>(Range::of(type).low), random_()};
    const std::uint64_t base = bases[random_() % bases.size()];
    const std::uint64_t number = base + random_() % 9 - 4;
    return type == Type::Int ? static_cast<std::int32_t>(number) : static_cast<std::int64_t>(number);
  }

  Range around(std::int64_t member, Type type) {
    Range range = Range::exactly(member);
    while (random_() % 3 != 0) {
      const WideInt near = WideInt{member} + random_() % 80 - 40;
      range = join(range, random_() % 3 == 0 ? Range::exactly(next(type)) : wrapped(near, near, type));
    }
    return range;
  }

 private:
  std::mt19937_64 random_{1};
};

std::vector<ValueInfo> sampleValues(Type type) {
  std::vector<ValueInfo> samples{ValueInfo::none(), ValueInfo::unknown(type), ValueInfo::zero(type)};
  if (type == Type::Int) {
    for (const Range range : {Range{0, 5}, Range{3, 9}, Range{-7, -1}, Range{INT32_MIN, 0}})
      samples.push_back(ValueInfo::number(range));
    return samples;
  }
  for (ValueInfo object : {ValueInfo::object(Symbol("A")), ValueInfo::object(Symbol("B")),
                           ValueInfo::array({3, 3}, 2), ValueInfo::array({2, 8}, 4)}) {
    samples.push_back(object);
    object.maybeNull = true;
    samples.push_back(object);
  }
  return samples;
}

TEST_CASE("values form a lattice", "[values]") {
  const Type type = GENERATE(Type::Int, Type::Reference);
  const auto samples = sampleValues(type);
  const std::array<std::int64_t, 2> thresholds{-2, 7};
  for (const ValueInfo& a : samples) {
    REQUIRE((join(a, a) == a && meet(a, a) == a));
    REQUIRE((join(a, ValueInfo::none()) == a && meet(a, ValueInfo::none()).isNone()));
    REQUIRE(meet(a, ValueInfo::unknown(type)) == a);
    for (const ValueInfo& b : samples) {
      REQUIRE((join(a, b) == join(b, a) && meet(a, b) == meet(b, a)));
      REQUIRE(meet(a, join(a, b)) == a);
      const ValueInfo wide = widen(a, b, type, thresholds);
      REQUIRE(join(wide, join(a, b)) == wide);
      REQUIRE(widen(wide, b, type, thresholds) == wide);
      for (const ValueInfo& c : samples) REQUIRE(join(join(a, b), c) == join(a, join(b, c)));
    }
  }
}

TEST_CASE("ranges hold what a JVM computes, and constants give constants", "[values]") {
  EdgeNumbers numbers;
  const auto isInteger = [](Type type) { return type == Type::Int || type == Type::Long; };
  for (Opcode opcode = Opcode::iadd; opcode <= Opcode::lcmp; opcode = opcodeAfter(opcode, 1)) {
    const auto types = ssa::typesOf(opcode, {}, 0);
    if (opcode == Opcode::iinc || !isInteger(types.result) || !isInteger(types.operands[0])) continue;
    for (int round = 0; round < 4000; ++round) {
      const std::int64_t a = numbers.next(types.operands.front());
      const std::int64_t b = numbers.next(types.operands.back());
      const Range left = numbers.around(a, types.operands.front());
      const Range right = numbers.around(b, types.operands.back());
      const auto expected = concreteResult(opcode, a, b);
      const Range result = calculate(opcode, left, right);
      if (calculate(opcode, Range::exactly(a), Range::exactly(b)).constant() != expected ||
          (expected && !(result.contains(*expected) && meet(result, Range::of(types.result)) == result))) {
        FAIL(nameOf(opcode) << " of " << a << " in " << left.low << ".." << left.high << " and " << b
                            << " in " << right.low << ".." << right.high);
      }
    }
  }
  CHECK(calculate(Opcode::iand, Range::of(Type::Int), Range::exactly(255)) == Range{0, 255});
  CHECK(calculate(Opcode::irem, {0, 1000}, Range::exactly(7)) == Range{0, 6});
  CHECK(calculate(Opcode::iushr, Range::of(Type::Int), Range::exactly(24)) == Range{0, 255});
}

TEST_CASE("branches keep the numbers that take them, and passes are counted exactly", "[values]") {
  EdgeNumbers numbers;
  const Type type = GENERATE(Type::Int, Type::Long);
  unsigned counted = 0;
  for (int round = 0; round < 6000; ++round) {
    const Opcode branch = opcodeAfter(Opcode::if_icmpeq, round % 6);
    const std::int64_t first = numbers.next(type);
    const std::int64_t step = numbers.next(type);
    const std::int64_t limit = numbers.next(type);
    CAPTURE(nameOf(branch), first, step, limit);
    const bool jumps = concreteBranch(branch, first, limit);
    REQUIRE(jumps == concreteBranch(mirrored(branch), limit, first));
    REQUIRE(
        satisfying(jumps ? branch : negated(branch), numbers.around(first, type), numbers.around(limit, type))
            .contains(first));
    const auto passes = countPasses(branch, first, step, limit, type);
    if (!passes) continue;
    std::uint64_t seen = 0;
    for (std::int64_t i = first; seen < 100 && concreteBranch(branch, i, limit); ++seen) {
      i = *concreteResult(type == Type::Int ? Opcode::iadd : Opcode::ladd, i, step);
    }
    REQUIRE(seen == std::min<std::uint64_t>(*passes, 100));
    ++counted;
  }
  CHECK(counted > 4000);
}

}  // namespace
}  // namespace jopt::test
