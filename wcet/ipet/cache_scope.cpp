#include "wcet/ipet/cache_scope.h"

namespace jopt {

void MethodAccesses::add(std::uint64_t missCycles, Subproblem::Access access) {
  if (missCycles > 0) byCost_[missCycles].push_back(access);
}

std::vector<LinearTerm> MethodAccesses::addMisses(Subproblem& problem, const LinearLabel& label) const {
  std::vector<LinearTerm> misses;
  for (const auto& [cycles, accesses] : byCost_) {
    const VariableId variable = problem.addVariable({"misses", label.shape, label.instruction}, cycles);
    problem.misses.push_back({variable, cycles, accesses});
    misses.push_back({variable, 1});

    std::vector<LinearTerm> terms = {{variable, 1}};
    for (const Subproblem::Access& access : accesses) terms.push_back({access.variable, -1});
    problem.addRow({"accesses", label.shape, label.instruction}, std::move(terms));
  }
  return misses;
}

std::vector<LinearTerm> CacheScope::addMisses(Subproblem& problem, std::uint32_t ownMethod) const {
  std::vector<LinearTerm> ownMisses;
  for (const auto& [method, accesses] : methods_) {
    std::vector<LinearTerm> terms = accesses.addMisses(problem, label_);
    if (terms.empty()) continue;
    if (method == ownMethod) ownMisses = terms;
    for (const VariableId entry : entries_) terms.push_back({entry, -1});
    problem.addRow(label_, std::move(terms));
  }
  return ownMisses;
}

}  // namespace jopt
