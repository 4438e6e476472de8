#include "wcet/ipet/whole_program.h"

#include <fmt/format.h>

namespace jopt {
namespace {

std::string meaningOf(const LinearLabel& label) {
  return fmt::format("{} {} #{}", label.what, fullName(label.shape->method.ref()), label.instruction);
}

}  // namespace

Certificate certify(const Ipet& ipet) {
  Certificate whole;
  const std::deque<Subproblem>& problems = ipet.subproblems();
  std::vector<std::size_t> callRows;
  for (const Subproblem& problem : problems) {
    const auto first = static_cast<VariableId>(whole.program.costs.size());
    callRows.push_back(whole.program.rows.size());
    for (const Rational& cost : problem.program.costs) whole.program.addVariable(cost);
    for (LinearProgram::Row row : problem.program.rows) {
      for (LinearTerm& term : row.terms) term.variable += first;
      row.limit = &problem == &problems.back() ? row.limit : 0;
      whole.program.rows.push_back(std::move(row));
    }
    for (const auto& [variable, callee] : problem.callees) {
      std::vector<LinearTerm>& terms = whole.program.rows[callRows[callee]].terms;
      terms.push_back({first + variable, -1});
      terms = normalised(std::move(terms));
    }

    whole.duals.insert(whole.duals.end(), problem.solution.duals.begin(), problem.solution.duals.end());
    for (const LinearLabel& label : problem.variableLabels) whole.variableMeanings.push_back(meaningOf(label));
    for (const LinearLabel& label : problem.rowLabels) whole.rowMeanings.push_back(meaningOf(label));
    for (const RouteCopy& copy : problem.copies) {
      const MethodShape& shape = *copy.route->shape;
      const auto [hash, isNew] = whole.codeHashes.try_emplace(fullName(shape.method.ref()));
      if (isNew) hash->second = fmt::format("{:016x}", codeHash(shape.code));
    }
  }
  return whole;
}

}  // namespace jopt
