#pragma once

#include <map>
#include <tuple>

#include "optimizer/queue/result.h"

namespace jopt {

/// The latest word on each candidate, in the order that they first came up. A candidate that was applied
/// keeps its entry, and a later one of the same name gets another.
class DecisionLog {
 public:
  /// What tells a candidate from the others, also after its method has changed.
  struct Key {
    std::uint32_t method;
    std::string_view kind;
    std::string subject;
    std::vector<std::pair<Symbol, std::uint32_t>> lines;  ///< Of its origin, inlined frames included.
    unsigned ordinal = 0;                                 ///< Among those that agree in all else.

    auto operator<=>(const Key&) const = default;
  };

  /// Returns the decision's position.
  std::size_t record(const Key& key, Decision decision) {
    const auto [known, isNew] = positions_.try_emplace(key, decisions_.size());
    if (!isNew && decisions_[known->second].applied) known->second = decisions_.size();
    decisions_.resize(std::max(decisions_.size(), known->second + 1));
    decisions_[known->second] = std::move(decision);
    return known->second;
  }

  void revoke(std::size_t position, std::string reason) {
    decisions_[position].applied = false;
    decisions_[position].reason = std::move(reason);
  }

  std::vector<Decision> take() { return std::move(decisions_); }

 private:
  std::vector<Decision> decisions_;
  std::map<Key, std::size_t> positions_;
};

}  // namespace jopt
