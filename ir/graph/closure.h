#pragma once

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <vector>

namespace jopt {

/// Adds `start` and all that `next` leads to from there. What is in `nodes` already is not followed again.
template <class Node>
void addClosure(std::unordered_set<const Node*>& nodes, const Node& start, const auto& next) {
  for (std::vector<const Node*> pending = {&start}; !pending.empty();) {
    const Node* node = pending.back();
    pending.pop_back();
    if (nodes.insert(node).second) std::ranges::copy(next(*node), std::back_inserter(pending));
  }
}

}  // namespace jopt
