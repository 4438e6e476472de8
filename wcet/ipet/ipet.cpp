#include "wcet/ipet/ipet.h"

#include "wcet/ipet/formulation.h"

namespace jopt {

Ipet::Ipet(const Target& target, const Route& root, Measure measure, EntryCall call)
    : target_(target), measure_(measure), entryCall_(call) {
  add(root, call);
}

SubproblemId Ipet::subproblemOf(const Route& route, std::uint64_t invokeMissCycles) {
  const std::pair key(route.id, invokeMissCycles);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  const SubproblemId id = add(route, {0, invokeMissCycles});
  known_.emplace(key, id);
  return id;
}

SubproblemId Ipet::add(const Route& route, EntryCall call) {
  Subproblem problem = formulate(*this, route, call);
  const std::vector<Rational> ownCosts = problem.program.costs;
  for (const auto& [variable, callee] : problem.callees) {
    problem.program.costs[variable] += subproblems_[callee].solution.optimum;
  }
  problem.solution = solve(problem.program);
  problem.program.costs = ownCosts;
  subproblems_.push_back(std::move(problem));
  return static_cast<SubproblemId>(subproblems_.size() - 1);
}

}  // namespace jopt
