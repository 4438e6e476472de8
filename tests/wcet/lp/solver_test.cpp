#include "wcet/lp/solver.h"

#include <catch2/catch.hpp>
#include <random>

namespace jopt::test {
namespace {

using LinearRelation = LinearProgram::Relation;

/// The values are feasible, the duals are too, and both are worth the same.
void checkOptimal(const LinearProgram& program, const LinearSolution& solution) {
  Rational worth;
  for (std::size_t variable = 0; variable < program.costs.size(); ++variable) {
    CHECK(solution.values[variable].sign() >= 0);
    worth += solution.values[variable] * program.costs[variable];
  }
  for (std::size_t row = 0; row < program.rows.size(); ++row) {
    Rational slack = program.rows[row].limit;
    for (const LinearTerm& term : program.rows[row].terms)
      slack -= solution.values[term.variable] * term.factor;
    const bool isEquation = program.rows[row].relation == LinearRelation::Equal;
    CHECK((isEquation ? slack.isZero() : slack.sign() >= 0 && solution.duals[row].sign() >= 0));
  }
  for (const Rational& uncovered : program.uncoveredCosts(solution.duals)) CHECK(uncovered.sign() <= 0);
  CHECK(worth.text() == solution.optimum.text());
  CHECK(program.valueOf(solution.duals).text() == solution.optimum.text());
}

TEST_CASE("fractions stay exact past 64 bits", "[lp]") {
  const Rational big = Rational(INT64_MAX) * INT64_MAX;
  CHECK((big + 1).text() == "85070591730234615847396907784232501250");
  CHECK(((big + 1) / big * big - big).text() == "1");
  CHECK((Rational(UINT64_MAX) / -6).text() == "-6148914691236517205/2");
  CHECK((Rational(-7) / 2).floor().text() == "-4");
  CHECK_FALSE(big.count().has_value());
  CHECK(Rational::parse("-010/4")->text() == "-5/2");
  for (const char* text : {"", "-", "1/0", "1.5", "1/-2", "0x10"})
    CHECK_FALSE(Rational::parse(text).has_value());
}

TEST_CASE("the optimum is exact from Clp's vertex, from zero, and from any other start", "[lp]") {
  std::mt19937 random(7);
  for (int round = 0; round < 60; ++round) {
    LinearProgram program;
    std::vector<LinearTerm> all;
    for (unsigned i = 0, count = 2 + random() % 6; i < count; ++i)
      all.push_back({program.addVariable(random() % 20), 1});
    program.addRow(all, LinearRelation::AtMost, 10);
    for (unsigned i = 0, count = random() % 6; i < count; ++i) {
      for (LinearTerm& term : all) term.factor = static_cast<int>(random() % 7) - 3;
      const bool isEquation = random() % 3 == 0;
      program.addRow(all, isEquation ? LinearRelation::Equal : LinearRelation::AtMost,
                     isEquation ? 0 : static_cast<int>(random() % 3));
    }
    Basis guess{std::vector<bool>(program.costs.size()), std::vector<bool>(program.rows.size())};
    checkOptimal(program, solve(program));
    checkOptimal(program, solveFrom(program, guess));
    guess.isBasic[random() % guess.isBasic.size()] = true;
    guess.isTight[random() % guess.isTight.size()] = true;
    checkOptimal(program, solveFrom(program, guess));
  }
}

TEST_CASE("a difference that doubles cannot hold decides the optimum", "[lp]") {
  const std::int64_t dear = std::int64_t{1} << 60;
  for (const int step : {-1, 1}) {
    LinearProgram program;
    program.addRow({{program.addVariable(dear), 1}, {program.addVariable(dear + step), 1}},
                   LinearRelation::AtMost, 1);
    CHECK(solve(program).optimum.count() == dear + std::max(step, 0));
  }
}

}  // namespace
}  // namespace jopt::test
