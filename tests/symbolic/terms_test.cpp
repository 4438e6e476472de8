#include <catch2/catch.hpp>

#include "symbolic/terms/path.h"
#include "symbolic/terms/solver.h"
#include "tests/support/generator/dice.h"

namespace jopt::symbolic {
namespace {

/// Makes random terms over a few unknowns, and beside each its value when nothing is normalised.
class RandomTerms {
 public:
  struct Sample {
    Term term;
    Term value;
  };

  explicit RandomTerms(std::uint64_t seed) : dice_(seed) {
    for (std::uint32_t tag = 0; tag < 5; ++tag) {
      unknowns_.push_back(number(tag >= 3));
      samples.push_back({terms.make({Operation::Unknown, tag >= 3, tag}), unknowns_.back()});
    }
    for (int count = 0; count < 40; ++count) samples.push_back(operation(dice_.percent(25)));
  }

  Term valueOf(Term term) const {
    if (term.isConstant()) return term;
    Node node = terms[term];
    if (node.operation == Operation::Unknown) return unknowns_[node.tag];
    for (Term& operand : node.operands) operand = valueOf(operand);
    return evaluate(node);
  }

  Terms terms;
  std::vector<Sample> samples;
  std::vector<Sample> conditions;

 private:
  Term number(bool isWide) {
    const auto power = std::uint64_t{1} << dice_.below(dice_.percent(60) ? 5 : isWide ? 64 : 32);
    const std::uint64_t near = power + dice_.below(3) - 1;
    return Term::of(static_cast<std::int64_t>(dice_.percent(25) ? 0 - near : near), isWide);
  }

  static Sample constant(Term value) { return {value, value}; }

  Sample operand(bool isWide) {
    const Sample earlier = dice_.among(samples);
    return earlier.term.isWide == isWide && dice_.percent(80) ? earlier : constant(number(isWide));
  }

  Sample apply(Operation operation, bool isWide, const std::vector<Sample>& operands) {
    Node symbolic{operation, isWide};
    Node concrete{operation, isWide};
    for (const Sample& part : operands) {
      symbolic.operands.push_back(part.term);
      concrete.operands.push_back(part.value);
    }
    return {terms.make(symbolic), evaluate(concrete)};
  }

  Sample operation(bool isWide) {
    using enum Operation;
    const auto chosen = static_cast<Operation>(1 + dice_.below(static_cast<unsigned>(Choice)));
    const Sample a = operand(isWide);
    const Sample b = operand(isWide);
    switch (chosen) {
      case Sum:
        return apply(
            Sum, isWide,
            {constant(number(isWide)), a, constant(number(isWide)), b, constant(Term::of(1, isWide))});
      case Quotient:
      case Remainder: return b.value.is(0) ? a : apply(chosen, isWide, {a, b});
      case ShiftLeft:
      case ShiftRight:
      case UnsignedShiftRight:
        return apply(chosen, isWide,
                     {a, apply(And, isWide, {b, constant(Term::of(isWide ? 63 : 31, isWide))})});
      case Resize: return apply(Resize, !isWide, {a});
      case Equal:
      case Less: return conditions.emplace_back(apply(chosen, false, {a, b}));
      case Choice: return conditions.empty() ? a : apply(Choice, isWide, {dice_.among(conditions), a, b});
      default: return apply(chosen, isWide, {a, b});
    }
  }

  test::Dice dice_;
  std::vector<Term> unknowns_;
};

TEST_CASE("the normal form of a term has its value", "[terms]") {
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const RandomTerms random(seed);
    const auto keepsValue = [&](const RandomTerms::Sample& sample) {
      return random.valueOf(sample.term) == sample.value;
    };
    CAPTURE(seed);
    REQUIRE(std::ranges::all_of(random.samples, keepsValue));
  }
}

TEST_CASE("what a path concludes holds for an input that takes it", "[terms]") {
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    RandomTerms random(seed);
    Path path(random.terms);
    for (const auto& [condition, value] : random.conditions) path.assume(condition, value.is(1));
    const auto isTrueOf = [&](const RandomTerms::Sample& sample) {
      return path.rangeOf(sample.term).contains(sample.value.value) &&
             random.valueOf(path.simplified({&sample.term, 1}).front()) == sample.value;
    };
    CAPTURE(seed);
    REQUIRE(std::ranges::all_of(random.samples, isTrueOf));
    REQUIRE(!path.isImpossible());
  }
}

TEST_CASE("the solver gives each operation the value that a concrete run does", "[terms]") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    RandomTerms random(seed);
    Terms& terms = random.terms;
    std::vector<Term> conditions;
    Term differs;
    for (const auto& [term, value] : random.samples) {
      if (terms.find(term, Operation::Unknown) != nullptr) conditions.push_back(terms.equal(term, value));
      differs = terms.binary(Operation::Or, differs, terms.negation(terms.equal(term, value)));
    }
    conditions.push_back(differs);
    Model model;
    CAPTURE(seed);
    REQUIRE(Solver(10'000'000, 10'000'000).solve(terms, conditions, model) == Solver::Answer::Impossible);
  }
}

TEST_CASE("the solver finds what no guess does, and gives up by its work", "[terms]") {
  Terms terms;
  const Term x = terms.make({Operation::Unknown, false, 0});
  const Term mixed = terms.binary(Operation::Xor, terms.scaled(x, 12345), Term::of(0x5a5a5a5a));
  const Term isHit = terms.equal(mixed, Term::of((777777 * 12345LL) ^ 0x5a5a5a5a));
  Model model;
  CHECK(Solver(100, 100).solve(terms, {&isHit, 1}, model) == Solver::Answer::TooHard);
  REQUIRE(Solver(1'000'000, 1'000'000).solve(terms, {&isHit, 1}, model) == Solver::Answer::Possible);
  CHECK(model.at({0, {}}) == 777777);
}

}  // namespace
}  // namespace jopt::symbolic
