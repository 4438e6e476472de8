#pragma once

#include "ir/graph/digraph.h"

namespace jopt {

class DominatorTree {
 public:
  explicit DominatorTree(const Digraph& graph, Vertex root = 0);

  bool isReachable(Vertex v) const { return nodes_[v].size != 0; }
  /// noVertex for the root and for what it does not reach.
  Vertex parent(Vertex v) const { return nodes_[v].parent; }
  std::span<const Vertex> children(Vertex v) const {
    return {children_.data() + nodes_[v].firstChild, nodes_[v].childCount};
  }
  /// In constant time. A vertex dominates itself, unless it is not reached.
  bool dominates(Vertex a, Vertex b) const {
    return nodes_[b].position - nodes_[a].position < nodes_[a].size;
  }

 private:
  struct Node {
    Vertex parent = noVertex;
    std::uint32_t position = UINT32_MAX;  ///< In a preorder of the tree.
    std::uint32_t size = 0;               ///< Of its subtree.
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
  };

  std::vector<Node> nodes_;
  std::vector<Vertex> children_;
};

/// Dominators of the reversed graph, from an added exit, vertex graph.size(). Each vertex without successors
/// leads to that exit, and so does one vertex of each endless loop.
DominatorTree postDominators(const Digraph& graph);

}  // namespace jopt
