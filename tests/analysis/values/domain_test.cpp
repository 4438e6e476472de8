#include <array>
#include <catch2/catch.hpp>

#include "analysis/values/domain/induction.h"
#include "tests/analysis/values/concrete.h"
#include "tests/support/edge_numbers.h"

namespace jopt::test {
namespace {

std::vector<ValueInfo> sampleValues(Type type) {
  std::vector<ValueInfo> samples{ValueInfo::none(), ValueInfo::unknown(type), ValueInfo::zero(type)};
  if (type == Type::Int) {
    for (const Range range : {Range{0, 5}, Range{3, 9}, Range{-7, -1}, Range{INT32_MIN, 0}})
      samples.push_back(ValueInfo::number(range));
    return samples;
  }
  for (ValueInfo object :
       {ValueInfo::object(Symbol("A")), ValueInfo::object(Symbol("B")),
        ValueInfo::array({3, 3}).from(IdSet::of(1)), ValueInfo::array({2, 8}).from(IdSet::of(2))}) {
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

TEST_CASE("passes are counted exactly", "[values]") {
  EdgeNumbers numbers;
  const Type type = GENERATE(Type::Int, Type::Long);
  unsigned counted = 0;
  for (int round = 0; round < 6000; ++round) {
    const Opcode branch = opcodeAfter(Opcode::if_icmpeq, round % 6);
    const std::int64_t first = numbers.next(type);
    const std::int64_t step = numbers.next(type);
    const std::int64_t limit = numbers.next(type);
    CAPTURE(nameOf(branch), first, step, limit);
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
