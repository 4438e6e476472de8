#include <ClpSimplex.hpp>
#include <algorithm>
#include <numeric>

#include "wcet/lp/solver.h"

namespace jopt {
namespace {

void loadIntoClp(const LinearProgram& program, ClpSimplex& model) {
  std::vector<CoinBigIndex> starts(program.costs.size() + 1);
  for (const LinearProgram::Row& row : program.rows) {
    for (const LinearTerm& term : row.terms) ++starts[term.variable + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  std::vector<CoinBigIndex> next = starts;
  std::vector<int> rows(starts.back());
  std::vector<double> factors(starts.back());
  std::vector<double> lower;
  std::vector<double> upper;
  for (const LinearProgram::Row& row : program.rows) {
    for (const LinearTerm& term : row.terms) {
      rows[next[term.variable]] = static_cast<int>(upper.size());
      factors[next[term.variable]++] = static_cast<double>(term.factor);
    }
    upper.push_back(static_cast<double>(row.limit));
    lower.push_back(row.relation == LinearProgram::Relation::Equal ? upper.back() : -COIN_DBL_MAX);
  }

  // Clp minimises, and aborts on a cost of 1e25.
  std::vector<double> costs;
  costs.reserve(program.costs.size());
  for (const Rational& cost : program.costs) costs.push_back(-std::min(cost.approximate(), 1e20));
  model.loadProblem(static_cast<int>(costs.size()), static_cast<int>(upper.size()), starts.data(),
                    rows.data(), factors.data(), nullptr, nullptr, costs.data(), lower.data(), upper.data());
}

}  // namespace

Basis estimateBasis(const LinearProgram& program) {
  Basis basis{std::vector<bool>(program.costs.size()), std::vector<bool>(program.rows.size())};
  if (program.rows.empty() || program.costs.empty()) return basis;

  ClpSimplex model;
  model.setLogLevel(0);
  loadIntoClp(program, model);
  model.setMaximumIterations(1000 + 20 * model.numberColumns());
  model.primal();
  for (int column = 0; column < model.numberColumns(); ++column) {
    basis.isBasic[column] = model.getColumnStatus(column) == ClpSimplex::basic;
  }
  for (int row = 0; row < model.numberRows(); ++row)
    basis.isTight[row] = model.getRowStatus(row) != ClpSimplex::basic;
  return basis;
}

}  // namespace jopt
