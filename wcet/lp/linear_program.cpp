#include "wcet/lp/linear_program.h"

#include <algorithm>
#include <utility>

namespace jopt {

VariableId LinearProgram::addVariable(Rational cost) {
  costs.push_back(std::move(cost));
  return static_cast<VariableId>(costs.size() - 1);
}

std::vector<LinearTerm> normalised(std::vector<LinearTerm> terms) {
  std::ranges::sort(terms, {}, &LinearTerm::variable);
  for (std::size_t i = 1; i < terms.size(); ++i) {
    if (terms[i].variable == terms[i - 1].variable) terms[i].factor += std::exchange(terms[i - 1].factor, 0);
  }
  std::erase_if(terms, [](const LinearTerm& term) { return term.factor == 0; });
  return terms;
}

void LinearProgram::addRow(std::vector<LinearTerm> terms, Relation relation, std::int64_t limit) {
  rows.push_back({normalised(std::move(terms)), relation, limit});
}

std::vector<Rational> LinearProgram::uncoveredCosts(const std::vector<Rational>& duals) const {
  std::vector<Rational> uncovered = costs;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (duals[row].isZero()) continue;
    for (const LinearTerm& term : rows[row].terms) uncovered[term.variable] -= duals[row] * term.factor;
  }
  return uncovered;
}

Rational LinearProgram::valueOf(const std::vector<Rational>& duals) const {
  Rational value;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].limit != 0) value += duals[row] * rows[row].limit;
  }
  return value;
}

}  // namespace jopt
