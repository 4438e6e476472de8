#include "wcet/model/call_paths.h"

#include <algorithm>

namespace jopt {

CallPaths::Visit CallPaths::addVisit(const MethodShape& shape) {
  visits_.push_back({&shape, {}});
  return visits_.size() - 1;
}

/// Visits are numbered as they are met, so each but an entry has a caller before it.
std::vector<CallPaths::Call> CallPaths::pathTo(Visit visit) const {
  std::vector<Call> path;
  for (Visit caller = visit; caller-- > 0;) {
    const auto& [shape, callees] = visits_[caller];
    const auto call = std::ranges::find(callees, visit, &std::pair<InstructionIndex, Visit>::second);
    if (call == callees.end()) continue;
    path.push_back({shape, call->first});
    visit = caller;
  }
  std::ranges::reverse(path);
  return path;
}

std::vector<bool> CallPaths::reachedWithout(const Call& call) const {
  std::vector<bool> isReached(visits_.size());
  for (std::vector<Visit> pending = entries_; !pending.empty();) {
    const Visit visit = pending.back();
    pending.pop_back();
    if (isReached[visit]) continue;
    isReached[visit] = true;
    for (const auto& [instruction, callee] : visits_[visit].callees) {
      if (Call{visits_[visit].shape, instruction} != call) pending.push_back(callee);
    }
  }
  return isReached;
}

}  // namespace jopt
