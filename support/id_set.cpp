#include "support/id_set.h"

#include <boost/container_hash/hash.hpp>
#include <mutex>
#include <unordered_set>

namespace jopt {

IdSet::IdSet(std::vector<Id> ascending) {
  if (ascending.empty()) return;
  static std::mutex mutex;
  static std::unordered_set<std::vector<Id>, boost::hash<std::vector<Id>>> sets;
  const std::scoped_lock lock(mutex);
  ids_ = &*sets.insert(std::move(ascending)).first;
}

bool IdSet::overlaps(IdSet other) const {
  return std::ranges::any_of(ids(), [&](Id id) { return std::ranges::binary_search(other.ids(), id); });
}

IdSet IdSet::operator|(IdSet other) const {
  if (includes(other)) return *this;
  if (other.includes(*this)) return other;
  std::vector<Id> either;
  std::ranges::set_union(ids(), other.ids(), std::back_inserter(either));
  return IdSet(std::move(either));
}

}  // namespace jopt
