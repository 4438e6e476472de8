#include "analysis/values/domain/arithmetic.h"

#include <catch2/catch.hpp>
#include <cstdint>
#include <string>

#include "ir/ssa/operation_types.h"
#include "tests/analysis/values/concrete.h"
#include "tests/support/edge_numbers.h"
#include "tests/support/java_meaning.h"
#include "tests/support/proof.h"

namespace jopt::test {
namespace {

template <class Check>
void forEachIntegerOpcode(Check check) {
  const auto isInteger = [](Type type) { return type == Type::Int || type == Type::Long; };
  for (Opcode opcode = Opcode::iadd; opcode <= Opcode::lcmp; opcode = opcodeAfter(opcode, 1)) {
    const ssa::OperationTypes types = ssa::typesOf(opcode, {}, 0);
    CAPTURE(nameOf(opcode));
    if (opcode != Opcode::iinc && isInteger(types.result) && isInteger(types.operands[0]))
      check(opcode, types);
  }
}

/// That `result` holds whatever the opcode makes of numbers from `left` and `right`.
std::string verdictOnRange(Opcode opcode, Range left, Range right, Range result) {
  const ssa::Types types = ssa::typesOf(opcode, {}, 0).operands;
  const z3::expr a = javaVariable("a", types.front());
  const z3::expr b = javaVariable("b", types.back());
  const auto verdict = opcode <= Opcode::lneg ? arithmeticVerdictOn : verdictOn;
  return verdict(isIn(a, left) && isIn(b, right) && !javaThrows(opcode, b),
                 isIn(javaResult(opcode, a, b), result));
}

TEST_CASE("a calculated range holds all that a JVM computes from the operands' ranges", "[values][proof]") {
  EdgeNumbers edges;
  forEachIntegerOpcode([&](Opcode opcode, const ssa::OperationTypes& types) {
    const Range whole = Range::of(types.result);
    for (int proofs = 0; proofs < 20;) {
      const Range left = edges.range(types.operands.front());
      const Range right = edges.range(types.operands.back());
      const Range result = calculate(opcode, left, right);
      CAPTURE(left.low, left.high, right.low, right.high, result.low, result.high);
      REQUIRE(meet(result, whole) == result);
      if (result == whole) continue;
      CHECK(verdictOnRange(opcode, left, right, result) == "proved");
      ++proofs;
    }
  });
}

TEST_CASE("a range that lacks one result is refuted", "[values][proof]") {
  CHECK(isRefuted(verdictOnRange(Opcode::iadd, {0, INT32_MAX}, {0, 1}, {0, INT32_MAX})));
  CHECK(isRefuted(verdictOnRange(Opcode::imul, {-3, 5}, {2, 7}, {-20, 35})));
  CHECK(isRefuted(verdictOnRange(Opcode::ldiv, {INT64_MIN, -1}, {-1, -1}, {1, INT64_MAX})));
  CHECK(isRefuted(verdictOnRange(Opcode::irem, {-1, 1000}, {7, 7}, {0, 6})));
  CHECK(isRefuted(verdictOnRange(Opcode::iushr, {-1, 100}, {1, 32}, {0, INT32_MAX})));
}

// Far more ranges than there is time to prove.
TEST_CASE("constants give constants, and a range holds what the ends of the operands give", "[values]") {
  EdgeNumbers edges;
  forEachIntegerOpcode([&](Opcode opcode, const ssa::OperationTypes& types) {
    for (int round = 0; round < 4000; ++round) {
      const Range left = edges.range(types.operands.front());
      const Range right = edges.range(types.operands.back());
      const std::int64_t a = round % 2 == 0 ? left.low : left.high;
      const std::int64_t b = round % 4 < 2 ? right.low : right.high;
      const auto expected = concreteResult(opcode, a, b);
      if (calculate(opcode, Range::exactly(a), Range::exactly(b)).constant() != expected ||
          (expected && !calculate(opcode, left, right).contains(*expected)))
        FAIL(left.low << ".." << left.high << " and " << right.low << ".." << right.high);
    }
  });
}

TEST_CASE("masks, remainders and shifts give tight ranges", "[values]") {
  CHECK(calculate(Opcode::iand, Range::of(Type::Int), Range::exactly(255)) == Range{0, 255});
  CHECK(calculate(Opcode::irem, {0, 1000}, Range::exactly(7)) == Range{0, 6});
  CHECK(calculate(Opcode::iushr, Range::of(Type::Int), Range::exactly(24)) == Range{0, 255});
}

TEST_CASE("a branch keeps all numbers that take it", "[values][proof]") {
  const Type type = GENERATE(Type::Int, Type::Long);
  const z3::expr a = javaVariable("a", type);
  const z3::expr b = javaVariable("b", type);
  EdgeNumbers edges;
  for (Opcode branch = Opcode::if_icmpeq; branch <= Opcode::if_icmple; branch = opcodeAfter(branch, 1)) {
    CAPTURE(nameOf(branch), wordsOf(type));
    const z3::expr jumps = javaJumps(branch, a, b);
    CHECK(verdictOn(proofContext().bool_val(true), jumps == javaJumps(mirrored(branch), b, a) &&
                                                       jumps != javaJumps(negated(branch), a, b)) ==
          "proved");
    for (int round = 0; round < 20; ++round) {
      const Range right = edges.range(type);
      // Ranges that touch are the likeliest to lose a number.
      const Range left = join(edges.range(type), round % 2 == 0 ? Range::none() : right);
      const Range kept = satisfying(branch, left, right);
      CAPTURE(left.low, left.high, right.low, right.high, kept.low, kept.high);
      CHECK(verdictOn(isIn(a, left) && isIn(b, right) && jumps, isIn(a, kept)) == "proved");
    }
  }
}

}  // namespace
}  // namespace jopt::test
