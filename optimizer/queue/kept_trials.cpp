#include "optimizer/queue/kept_trials.h"

#include <utility>

namespace jopt {
namespace {

/// About 10 MB of memory. The trials of small firmware all fit.
constexpr std::int64_t leastBudget = 50'000;

}  // namespace

KeptTrials::KeptTrials(MethodTable& table) : table_(table), budget_(leastBudget + table.bytes() / 2) {}

std::weak_ptr<const Trial> KeptTrials::keep(MethodId method, Trial trial) {
  oldestFirst_.push_back({method, table_.version(method), std::make_shared<const Trial>(std::move(trial))});
  bytes_ += oldestFirst_.back().bytes();
  return oldestFirst_.back().trial;
}

void KeptTrials::noteTaken(const Trial& trial) {
  for (const auto& [method, calls] : trial.absorbed) takenOn_.insert(method);
}

void KeptTrials::drop(const Kept& kept) {
  bytes_ -= kept.bytes();
  for (const auto& [method, calls] : kept.trial->absorbed) {
    const MethodId id = *table_.idOf(*method);
    if (table_.isSplitOffPart(id) && !takenOn_.contains(method)) table_.emptyPart(id);
  }
}

void KeptTrials::trim() {
  if (bytes_ <= budget_) return;
  std::erase_if(oldestFirst_, [&](const Kept& kept) {
    const bool isStale = kept.base.lock() != table_.version(kept.method) || !table_.isLive(kept.method);
    if (isStale) drop(kept);
    return isStale;
  });
  // Well below the budget, so that this search is rare.
  for (; bytes_ > budget_ * 3 / 4; oldestFirst_.pop_front()) drop(oldestFirst_.front());
}

}  // namespace jopt
