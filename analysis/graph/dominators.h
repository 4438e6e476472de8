#pragma once

#include "analysis/graph/digraph.h"

namespace jopt {

class DominatorTree {
 public:
  explicit DominatorTree(const Digraph& graph, Vertex root = 0);

  bool isReachable(Vertex v) const;
  /// noVertex for the root and for what it does not reach.
  Vertex parent(Vertex v) const;
  std::span<const Vertex> children(Vertex v) const;
  /// In constant time. A vertex dominates itself.
  bool dominates(Vertex a, Vertex b) const;
  Vertex commonDominator(Vertex a, Vertex b) const;
};

/// Dominators of the reversed graph, from an added exit, vertex graph.size(). Each vertex without successors
/// leads to that exit, and so does one vertex of each endless loop.
DominatorTree postDominators(const Digraph& graph);

}  // namespace jopt
