#include <algorithm>

#include "support/error.h"
#include "wcet/lp/equations.h"
#include "wcet/lp/solver.h"

namespace jopt {
namespace {

/// The primal simplex method in exact arithmetic, with Bland's rule. It starts where Clp ended, so it seldom
/// takes a step, and each step solves its equations afresh. A column is a variable or, past those, the slack
/// of a row.
class ExactSimplex {
 public:
  ExactSimplex(const LinearProgram& program, Basis start)
      : program_(program), variables_(program.costs.size()), basis_(std::move(start)) {}

  LinearSolution run() {
    std::optional<std::vector<Rational>> columns = vertex();
    if (!columns || !isFeasible(*columns)) {
      basis_ = {std::vector<bool>(variables_), std::vector<bool>(program_.rows.size())};
      columns = vertex();
      ensure(isFeasible(*columns), "zero satisfies the linear program");
    }
    while (true) {
      std::vector<Rational> prices = duals();
      const std::optional<std::size_t> entering = improvingColumn(prices);
      if (!entering) {
        columns->resize(variables_);
        return {program_.valueOf(prices), std::move(*columns), std::move(prices)};
      }
      const std::size_t leaving = blockingColumn(*columns, *entering);
      setBasic(*entering, true);
      setBasic(leaving, false);
      columns = vertex();
    }
  }

 private:
  bool isBasic(std::size_t column) const {
    return column < variables_ ? basis_.isBasic[column] : !basis_.isTight[column - variables_];
  }

  void setBasic(std::size_t column, bool basic) {
    if (column < variables_) {
      basis_.isBasic[column] = basic;
    } else {
      basis_.isTight[column - variables_] = !basic;
    }
  }

  bool mustBeZero(std::size_t column) const {
    return column >= variables_ &&
           program_.rows[column - variables_].relation == LinearProgram::Relation::Equal;
  }

  bool isFeasible(const std::vector<Rational>& columns) const {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (columns[column].sign() < 0 || (mustBeZero(column) && !columns[column].isZero())) return false;
    }
    return true;
  }

  /// The values of the basic columns with which the rows add up to `sums`.
  std::optional<std::vector<Rational>> columnsFor(const std::vector<std::int64_t>& sums) const {
    if (std::ranges::count(basis_.isBasic, true) != std::ranges::count(basis_.isTight, true))
      return std::nullopt;
    std::vector<Equation> equations;
    for (std::size_t row = 0; row < sums.size(); ++row) {
      if (!basis_.isTight[row]) continue;
      Equation& equation = equations.emplace_back(Equation{{}, sums[row]});
      for (const LinearTerm& term : program_.rows[row].terms) {
        if (basis_.isBasic[term.variable]) equation.factors.emplace_back(term.variable, term.factor);
      }
    }
    std::optional<std::vector<Rational>> columns = solveEquations(std::move(equations), variables_);
    for (std::size_t row = 0; columns && row < sums.size(); ++row) {
      Rational slack = sums[row];
      for (const LinearTerm& term : program_.rows[row].terms) {
        if (!(*columns)[term.variable].isZero()) slack -= (*columns)[term.variable] * term.factor;
      }
      columns->push_back(std::move(slack));
    }
    return columns;
  }

  std::optional<std::vector<Rational>> vertex() const {
    std::vector<std::int64_t> limits;
    limits.reserve(program_.rows.size());
    for (const LinearProgram::Row& row : program_.rows) limits.push_back(row.limit);
    return columnsFor(limits);
  }

  std::vector<Rational> duals() const {
    std::vector<Equation> equations;
    std::vector<std::size_t> equationOf(variables_);
    for (std::size_t variable = 0; variable < variables_; ++variable) {
      equationOf[variable] = equations.size();
      if (basis_.isBasic[variable]) equations.push_back({{}, program_.costs[variable]});
    }
    for (std::uint32_t row = 0; row < program_.rows.size(); ++row) {
      if (!basis_.isTight[row]) continue;
      for (const LinearTerm& term : program_.rows[row].terms) {
        if (basis_.isBasic[term.variable])
          equations[equationOf[term.variable]].factors.emplace_back(row, term.factor);
      }
    }
    return solveEquations(std::move(equations), program_.rows.size()).value();
  }

  std::optional<std::size_t> improvingColumn(const std::vector<Rational>& prices) const {
    const std::vector<Rational> uncovered = program_.uncoveredCosts(prices);
    for (std::size_t variable = 0; variable < variables_; ++variable) {
      if (uncovered[variable].sign() > 0) return variable;
    }
    for (std::size_t row = 0; row < prices.size(); ++row) {
      if (prices[row].sign() < 0 && !mustBeZero(variables_ + row)) return variables_ + row;
    }
    return std::nullopt;
  }

  /// The basic column that first meets its limit as `entering` grows.
  std::size_t blockingColumn(const std::vector<Rational>& columns, std::size_t entering) const {
    std::vector<std::int64_t> factors(program_.rows.size());
    for (std::size_t row = 0; row < factors.size(); ++row) {
      const std::vector<LinearTerm>& terms = program_.rows[row].terms;
      const auto term = std::ranges::find(terms, entering, &LinearTerm::variable);
      factors[row] = term != terms.end() ? term->factor : static_cast<int>(entering == variables_ + row);
    }
    const std::vector<Rational> decrease = columnsFor(factors).value();
    std::optional<std::size_t> blocking;
    Rational shortest;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const int sign = decrease[column].sign();
      if (!isBasic(column) || sign == 0 || (sign < 0 && !mustBeZero(column))) continue;
      const Rational step = columns[column] / decrease[column];
      if (blocking && step >= shortest) continue;
      blocking = column;
      shortest = step;
    }
    ensure(blocking.has_value(), "the linear program has a finite optimum");
    return *blocking;
  }

  const LinearProgram& program_;
  std::size_t variables_;
  Basis basis_;
};

}  // namespace

LinearSolution solveFrom(const LinearProgram& program, Basis start) {
  return ExactSimplex(program, std::move(start)).run();
}

}  // namespace jopt
