#pragma once

#include "ir/graph/digraph.h"

namespace jopt {

/// Calls `enter(v, parent)` and `leave(v)` in a depth-first search that takes successors in their order.
/// `enter` is offered each edge, and returns whether `v` is new.
template <class Enter, class Leave>
void searchDepthFirst(const Digraph& graph, Vertex root, Enter&& enter, Leave&& leave) {
  struct Frame {
    Vertex vertex;
    std::uint32_t nextEdge;
  };
  boost::container::small_vector<Frame, 64> path;
  if (enter(root, noVertex)) path.push_back({root, 0});
  while (!path.empty()) {
    const Vertex v = path.back().vertex;
    const auto successors = graph.successors(v);
    if (path.back().nextEdge == successors.size()) {
      path.pop_back();
      leave(v);
    } else if (const Vertex next = successors[path.back().nextEdge++]; enter(next, v)) {
      path.push_back({next, 0});
    }
  }
}

}  // namespace jopt
