#include <array>
#include <catch2/catch.hpp>
#include <optional>
#include <string>

#include "optimizer/rules/rule.h"
#include "tests/support/edge_numbers.h"
#include "tests/support/java_meaning.h"
#include "tests/support/proof.h"

namespace jopt::test {
namespace {

/// Terms as formulas, in ints or in longs. Their variables are free unless there are `numbers`.
struct RuleMeaning {
  Type type;
  std::optional<RuleNumbers> numbers;

  z3::expr value(const Term& term) const {
    switch (term.kind) {
      case Term::Kind::Value:
      case Term::Kind::Constant:
        return numbers ? javaNumber((*numbers)[term.number], type)
                       : javaVariable(std::array{"x", "y", "a", "b"}.at(term.number), type);
      case Term::Kind::Literal: return javaNumber(term.number, type);
      case Term::Kind::HighestBit: return javaNumber(32 * wordsOf(type) - 1, type);
      case Term::Kind::TrailingZeros: return trailingZeros(value(term.operands.front()));
      case Term::Kind::Operation: break;
    }
    return javaResult(term.opcode, value(term.operands.front()), value(term.operands.back()));
  }

  /// 64 for zero, also in ints.
  z3::expr trailingZeros(const z3::expr& number) const {
    z3::expr zeros = javaNumber(64, type);
    for (unsigned bit = 32 * wordsOf(type); bit-- > 0;)
      zeros = z3::ite(number.extract(bit, bit) == 1, javaNumber(bit, type), zeros);
    return zeros;
  }

  z3::expr throws(const Term& term) const {
    if (term.operands.empty()) return proofContext().bool_val(false);
    return javaThrows(term.opcode, value(term.operands.back())) || throws(term.operands.front()) ||
           throws(term.operands.back());
  }

  z3::expr applies(const Rule& rule) const {
    if (!rule.condition) return proofContext().bool_val(true);
    const auto& [left, branch, right] = *rule.condition;
    return !throws(left) && !throws(right) && javaJumps(branch, value(left), value(right));
  }
};

/// The same claim, as one case for each value of the variable's lowest six bits. Z3 finds shifts by known
/// distances much easier.
z3::expr byDistances(z3::expr claim, const z3::expr& variable) {
  z3::expr_vector from(proofContext());
  from.push_back(variable);
  z3::expr_vector cases(proofContext());
  for (int distance = 0; distance < 64; ++distance) {
    z3::expr_vector to(proofContext());
    to.push_back(z3::concat(variable.extract(variable.get_sort().bv_size() - 1, 6),
                            proofContext().bv_val(distance, 6)));
    cases.push_back(claim.substitute(from, to));
  }
  return z3::mk_and(cases);
}

/// Where the rule applies, both sides divide by zero, or neither does and they are equal.
std::string verdictOnRule(const Rule& rule, Type type) {
  const RuleMeaning meaning{type, std::nullopt};
  const z3::expr throws = meaning.throws(rule.pattern);
  const z3::expr equal = meaning.value(rule.pattern) == meaning.value(rule.replacement);
  z3::expr claim =
      z3::implies(meaning.applies(rule), throws == meaning.throws(rule.replacement) && (throws || equal));
  for (const Term* term = &rule.pattern; isBetween(term->opcode, Opcode::ishl, Opcode::iushr);
       term = &term->operands.front()) {
    const Term& distance = term->operands.back();
    if (distance.kind == Term::Kind::Constant) claim = byDistances(claim, meaning.value(distance));
  }
  return verdictOn(proofContext().bool_val(true), claim);
}

template <class Check>
void forEachRule(Check check) {
  for (std::size_t row = 0; row < peepholeRules().size(); ++row) {
    const Rule& rule = peepholeRules()[row];
    for (const Type type : {Type::Int, Type::Long}) {
      CAPTURE(row, nameOf(rule.pattern.opcode), wordsOf(type));
      // A conversion has no long form.
      if (type == Type::Int || rule.pattern.opcode <= Opcode::lxor) check(rule, type);
    }
  }
}

TEST_CASE("each peephole can apply, and then its replacement is equal to its pattern", "[rules][proof]") {
  forEachRule([](const Rule& rule, Type type) {
    CHECK(
        isRefuted(verdictOn(RuleMeaning{type, std::nullopt}.applies(rule), proofContext().bool_val(false))));
    CHECK(verdictOnRule(rule, type) == "proved");
  });
}

TEST_CASE("wrong peepholes are refuted", "[rules][proof]") {
  using enum Opcode;
  const Term x(Term::Kind::Value, 0);
  const Term a(Term::Kind::Constant, 2);
  const auto isWrong = [](const Term& pattern, const Term& replacement, Type type) {
    return isRefuted(verdictOnRule({pattern, replacement, std::nullopt}, type));
  };
  CHECK(isWrong({idiv, {x, 2}}, {ishr, {x, 1}}, Type::Int));
  CHECK(isWrong({imul, {x, a}}, {ishl, {x, {Term::Kind::TrailingZeros, 0, {a}}}}, Type::Int));
  // Only a division by zero tells these apart.
  CHECK(isWrong({irem, {0, x}}, 0, Type::Int));
  CHECK(isWrong({iand, {x, 0}}, {irem, {0, x}}, Type::Int));
  // Only the width does.
  CHECK(verdictOnRule({{ishl, {x, 32}}, x, std::nullopt}, Type::Int) == "proved");
  CHECK(isWrong({ishl, {x, 32}}, x, Type::Long));
}

TEST_CASE("terms and conditions are evaluated as the proofs read them", "[rules][proof]") {
  EdgeNumbers edges;
  forEachRule([&](const Rule& rule, Type type) {
    for (int round = 0; round < 20; ++round) {
      const RuleNumbers numbers{edges.next(type), edges.next(type), edges.next(type), edges.next(type)};
      const RuleMeaning meaning{type, numbers};
      const auto isTrue = [](const z3::expr& formula) { return formula.simplify().is_true(); };
      CAPTURE(numbers);
      if (rule.condition) REQUIRE(holds(*rule.condition, numbers, type) == isTrue(meaning.applies(rule)));
      for (const Term* term : {&rule.pattern, &rule.replacement}) {
        const std::optional<std::int64_t> value = evaluate(*term, numbers, type);
        REQUIRE(isTrue(value ? !meaning.throws(*term) && isIn(meaning.value(*term), Range::exactly(*value))
                             : meaning.throws(*term)));
      }
    }
  });
}

}  // namespace
}  // namespace jopt::test
