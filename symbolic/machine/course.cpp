#include "symbolic/machine/course.h"

namespace jopt::symbolic {

bool Course::choose(Term condition, Branch branch) {
  constexpr std::int64_t stepsOfFork = 8;
  spend(stepsOfFork);
  const std::size_t position = outcomes.size();
  const bool holds = position < script_.size() ? script_[position] : branch.leavesLoopIf.value_or(false);
  forks.push_back({position,
                   path.conditions().size(),
                   holds ? terms_.negation(condition) : condition,
                   {branch.site, !holds},
                   rounds_ + (branch.leavesLoopIf == holds ? 1 : 0)});
  if (branch.leavesLoopIf == !holds) ++rounds_;
  path.assume(condition, holds);
  return holds;
}

bool Course::decide(Term condition, Branch branch) {
  if (isStopped()) return false;
  const std::optional<bool> known = condition.isConstant() ? condition.value != 0 : path.known(condition);
  const bool holds = known ? *known : choose(condition, branch);
  if (path.isImpossible() || (outcomes.size() < script_.size() && script_[outcomes.size()] != holds)) {
    stop(Ending::Impossible);
    return false;
  }
  outcomes.push_back(holds);
  if (branch.site != nullptr && visited_.insert({branch.site, holds}).second)
    visits.push_back({{branch.site, holds}, events});
  return holds;
}

void Course::assume(Term condition) {
  if (!condition.is(1)) path.assume(condition);
  if (path.isImpossible()) stop(Ending::Impossible);
}

void Course::assumeWithin(Term term, Interval interval) {
  path.assumeWithin(term, interval);
  if (path.isImpossible()) stop(Ending::Impossible);
}

void Course::resume(std::int64_t steps) {
  ending_ = Ending::NotYet;
  steps_ = steps;
  events = 0;
}

}  // namespace jopt::symbolic
