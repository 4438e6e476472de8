#include "wcet/ipet/whole_program.h"

#include <fmt/format.h>

#include "classfile/model/listing.h"

namespace jopt {
namespace {

std::string meaningOf(const LinearLabel& label) {
  return fmt::format("{} {} #{}", label.what, fullName(label.shape->method.ref()), label.instruction);
}

/// FNV-1a. It tells that code has changed where the linear program has not, and the proof does not rest on
/// it. It is not stableHashOf, since stored certificates hold this one.
std::string certifiedHashOf(const Code& code) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const Instruction& instruction : code.instructions) {
    for (const unsigned char byte : textOf(instruction) + '\n') hash = (hash ^ byte) * 0x100000001B3;
  }
  return fmt::format("{:016x}", hash);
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
    for (const LinearLabel& label : problem.variableLabels)
      whole.variableMeanings.push_back(meaningOf(label));
    for (const LinearLabel& label : problem.rowLabels) whole.rowMeanings.push_back(meaningOf(label));
    for (const RouteCopy& copy : problem.copies) {
      const MethodShape& shape = *copy.route->shape;
      const auto [hash, isNew] = whole.codeHashes.try_emplace(fullName(shape.method.ref()));
      if (isNew) hash->second = certifiedHashOf(shape.code);
    }
  }
  return whole;
}

}  // namespace jopt
