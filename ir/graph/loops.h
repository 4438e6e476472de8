#pragma once

#include "ir/graph/digraph.h"

namespace jopt {

using LoopId = std::uint32_t;
constexpr LoopId noLoop = UINT32_MAX;

struct Loop {
  Vertex header;
  LoopId parent = noLoop;
  unsigned depth = 1;
  bool irreducible = false;      ///< It can also be entered at other vertices than the header.
  std::vector<Vertex> vertices;  ///< In reverse postorder, the header first, with those of inner loops.
  std::vector<Vertex> latches;   ///< The sources of its back edges.
  std::vector<LoopId> children;
};

/// The loops of a flow graph. Back edges to one header make one loop, and an outer loop precedes its inner
/// ones.
class LoopTree {
 public:
  explicit LoopTree(const Digraph& graph);

  const std::vector<Loop>& loops() const { return loops_; }
  const Loop& operator[](LoopId loop) const { return loops_[loop]; }
  /// The innermost loop around `v`, or noLoop.
  LoopId loopOf(Vertex v) const { return innermost_[v]; }
  /// noLoop if `v` is no header.
  LoopId loopHeadedBy(Vertex v) const {
    const LoopId loop = innermost_[v];
    return loop != noLoop && loops_[loop].header == v ? loop : noLoop;
  }
  /// In constant time. noLoop contains every vertex.
  bool contains(LoopId loop, Vertex v) const {
    return loop == noLoop || innermost_[v] - loop < subtreeSizes_[loop];
  }
  unsigned depthOf(Vertex v) const;
  bool isBackEdge(Vertex from, Vertex to) const;
  bool isReducible() const;

 private:
  std::vector<Loop> loops_;  ///< In preorder.
  std::vector<std::uint32_t> subtreeSizes_;
  std::vector<LoopId> innermost_;
};

}  // namespace jopt
