#include "wcet/ipet/ipet.h"

#include "support/error.h"
#include "wcet/ipet/flow_rows.h"
#include "wcet/ipet/formulation.h"

namespace jopt {

Ipet::Ipet(const Target& target, const Route& root, Measure measure, EntryCall call, LoopOfMethod avoided)
    : target_(target), measure_(measure), entryCall_(call), avoided_(avoided) {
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
  for (const RouteCopy& copy : problem.copies) {
    const MethodShape& shape = *copy.route->shape;
    if (shape.method.ref() != avoided_.method) continue;
    for (const VariableId entry : entriesOf(copy, shape.loopStartedBy(avoided_.header)))
      problem.addRow({"count", &shape, avoided_.header}, {{entry, 1}});
  }
  const std::vector<Rational> ownCosts = problem.program.costs;
  for (const auto& [variable, callee] : problem.callees) {
    problem.program.costs[variable] += subproblems_[callee].solution.optimum;
  }
  problem.solution = solve(problem.program);
  problem.program.costs = ownCosts;
  subproblems_.push_back(std::move(problem));
  return static_cast<SubproblemId>(subproblems_.size() - 1);
}

Spending countsOf(const Target& target, const Route& route) {
  Spending present;
  for (const Route* part : routesBelow(route)) {
    for (const Arc& arc : part->arcs)
      present.raiseTo({0, arc.allocatedWords, arc.allocatedObjects, arc.yields});
  }
  const auto most = [&](std::uint64_t ofOneArc, Ipet::Measure measure) -> std::optional<std::uint64_t> {
    return ofOneArc == 0 ? 0 : Ipet(target, route, measure).optimum().count();
  };
  return {.words = present.words ? most(*present.words, Ipet::Measure::AllocatedWords) : std::nullopt,
          .objects = most(present.objects, Ipet::Measure::AllocatedObjects).value_or(INT64_MAX),
          .yields = most(present.yields, Ipet::Measure::Yields).value_or(INT64_MAX)};
}

Spending spendingOf(const Target& target, const Route& route) {
  Spending spent = countsOf(target, route);
  const std::optional<std::uint64_t> cycles = Ipet(target, route, Ipet::Measure::Cycles).optimum().count();
  if (!cycles) throw NoBound(route.shape->placeOf(0) + ": the bound is more than can be reported");
  spent.cycles = *cycles;
  return spent;
}

}  // namespace jopt
