#include "optimizer/rules/integer_sequences.h"

#include <catch2/catch.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/values/domain/induction.h"
#include "tests/support/edge_numbers.h"
#include "tests/support/java_meaning.h"
#include "tests/support/proof.h"

namespace jopt::test {
namespace {

/// Sequences on one operand, `x`, of which only the range is known.
struct Sequences {
  Sequences(Type type, Range range)
      : x(function.add({.kind = ssa::NodeKind::Parameter, .type = type})),
        premise(isIn(meaningOf(x), range)) {}

  z3::expr meaningOf(ssa::Value value) const {
    const ssa::Node& node = function[value];
    if (node.kind == ssa::NodeKind::Parameter) return javaVariable("x", node.type);
    if (const auto number = integerConstant(function, value)) return javaNumber(*number, node.type);
    return javaResult(node.opcode, meaningOf(node.operands.front()), meaningOf(node.operands.back()));
  }

  /// That `result` is what the opcode makes of `x` and the constant.
  z3::expr computes(ssa::Value result, Opcode opcode, std::int64_t constant) const {
    return meaningOf(result) == javaResult(opcode, meaningOf(x), javaNumber(constant, function[x].type));
  }

  std::string verdict(ssa::Value result, Opcode opcode, std::int64_t constant) const {
    return arithmeticVerdictOn(premise, computes(result, opcode, constant));
  }

  ssa::Function function;
  std::vector<ssa::Value> body;
  ssa::IntegerSequences build{function, body, {}};
  ssa::Value x;
  z3::expr premise;
};

constexpr Range allInts = Range::of(Type::Int);

void proveDivision(std::int32_t divisor, Range range) {
  CAPTURE(divisor, range.low, range.high);
  Sequences s(Type::Int, range);
  CHECK(s.verdict(s.build.divide(s.x, range, divisor), Opcode::idiv, divisor) == "proved");
  CHECK(s.verdict(s.build.remainder(s.x, range, divisor), Opcode::irem, divisor) == "proved");
}

TEST_CASE("division and remainder by a constant are exact for all operands in the range", "[rules][proof]") {
  for (const std::int32_t divisor : {1, -1, 2, -16, 3, 7, -10, 1000, 86400, INT32_MAX}) {
    for (const Range range :
         {allInts, Range{0, INT32_MAX}, Range{INT16_MIN, INT16_MAX}, Range{0, UINT16_MAX}})
      proveDivision(divisor, range);
  }
  EdgeNumbers edges;
  for (int round = 0; round < 100; ++round) {
    const auto divisor = static_cast<std::int32_t>(edges.next(Type::Int));
    if (divisor != 0 && divisor != INT32_MIN) proveDivision(divisor, edges.range(Type::Int));
  }
}

TEST_CASE("a sequence is refuted outside its range, and for another constant", "[rules][proof]") {
  Sequences s(Type::Int, allInts);
  CHECK(isRefuted(s.verdict(s.build.divide(s.x, {0, INT32_MAX}, 8), Opcode::idiv, 8)));
  CHECK(isRefuted(s.verdict(s.build.divide(s.x, {-1000, 1000}, 7), Opcode::idiv, 7)));
  CHECK(isRefuted(s.verdict(s.build.multiply(s.x, 45), Opcode::imul, 46)));
}

TEST_CASE("multiplication by a constant and sign extension are exact for all operands", "[rules][proof]") {
  EdgeNumbers edges;
  Sequences s(Type::Int, allInts);
  for (int round = 0; round < 100; ++round) {
    // The search for the shortest sequence is slow for larger factors, which stay multiplications.
    const auto factor = static_cast<std::int32_t>(edges.next(Type::Int) % (1 << 20));
    CAPTURE(factor);
    CHECK(s.verdict(s.build.multiply(s.x, factor), Opcode::imul, factor) == "proved");
  }
  CHECK(verdictOn(s.premise, s.computes(s.build.signExtend(s.x, 8), Opcode::i2b, 0)) == "proved");
  CHECK(verdictOn(s.premise, s.computes(s.build.signExtend(s.x, 16), Opcode::i2s, 0)) == "proved");
}

TEST_CASE("long division by a power of two is exact for all operands in the range", "[rules][proof]") {
  for (const int exponent : {1, 2, 10, 31, 32, 33, 61, 62}) {
    for (const Range range : {Range{}, Range{0, INT64_MAX}, Range{-1, INT64_MAX}}) {
      CAPTURE(exponent, range.low);
      Sequences s(Type::Long, range);
      const std::int64_t divisor = std::int64_t{1} << exponent;
      CHECK(s.verdict(s.build.divideLong(s.x, range, exponent), Opcode::ldiv, divisor) == "proved");
      CHECK(s.verdict(s.build.remainderOfLong(s.x, range, exponent), Opcode::lrem, divisor) == "proved");
    }
  }
}

// Z3 cannot prove the product of two unknowns from their parts, so this one is tried on samples.
TEST_CASE("long products are exact", "[rules]") {
  EdgeNumbers edges;
  for (int round = 0; round < 1500; ++round) {
    const std::int64_t a = edges.next(Type::Long);
    const std::int64_t b = edges.next(Type::Long);
    CAPTURE(a, b);
    Sequences s(Type::Long, {});
    const ssa::Value product =
        s.build.multiplyLongs(s.function.constant(a), round % 2 == 0 ? Range::exactly(a) : Range{},
                              s.function.constant(b), round % 3 == 0 ? Range::exactly(b) : Range{});
    REQUIRE(s.meaningOf(product).simplify().get_numeral_uint64() == static_cast<std::uint64_t>(a) * b);
  }
}

}  // namespace
}  // namespace jopt::test
