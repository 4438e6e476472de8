#include "ir/graph/loops.h"

#include <algorithm>
#include <utility>

#include "ir/graph/depth_first.h"

namespace jopt {
namespace {

/// Havlak, "Nesting of reducible and irreducible loops" (1997). Inner loops are found first, and collapse
/// into their headers.
class HeaderSearch {
 public:
  static constexpr std::uint32_t unseen = UINT32_MAX;

  struct Entry {
    std::uint32_t preorder = unseen;
    std::uint32_t descendants = 0;  ///< With itself.
    Vertex collapsedInto = noVertex;
    Vertex enclosingHeader = noVertex;     ///< Other than itself.
    std::uint32_t loopsWithin = 0;         ///< With its own, so a header has at least one.
    std::uint32_t sideEntries = noVertex;  ///< The first of a list.
  };

  explicit HeaderSearch(const Digraph& graph) : graph_(graph), entries_(graph.size()) {
    postorder_.reserve(graph.size());
    std::uint32_t count = 0;
    const auto enter = [&](Vertex v, Vertex) {
      if (entries_[v].preorder != unseen) return false;
      entries_[v].preorder = count++;
      return true;
    };
    searchDepthFirst(graph, 0, enter, [&](Vertex v) {
      entries_[v].descendants = count - entries_[v].preorder;
      postorder_.push_back(v);
      collapseLoopAt(v);
    });
  }

  const Entry& operator[](Vertex v) const { return entries_[v]; }
  const std::vector<Vertex>& postorder() const { return postorder_; }
  bool descendsFrom(Vertex v, Vertex ancestor) const {
    return entries_[v].preorder - entries_[ancestor].preorder < entries_[ancestor].descendants;
  }

  /// Whether something that the root reaches enters the loop past its header.
  bool isIrreducible(Vertex header) const {
    for (auto side = entries_[header].sideEntries; side != noVertex; side = sideEntries_[side].next) {
      if (entries_[sideEntries_[side].source].preorder != unseen) return true;
    }
    return false;
  }

 private:
  struct SideEntry {
    Vertex source;
    std::uint32_t next;
  };

  Vertex representative(Vertex v) {
    Vertex top = v;
    while (entries_[top].collapsedInto != noVertex) top = entries_[top].collapsedInto;
    while (v != top) v = std::exchange(entries_[v].collapsedInto, top);
    return top;
  }

  void absorb(Vertex v, Vertex header) {
    if (!descendsFrom(v, header)) {
      sideEntries_.push_back({v, entries_[header].sideEntries});
      entries_[header].sideEntries = sideEntries_.size() - 1;
      return;
    }
    const Vertex top = representative(v);
    if (top == header) return;
    entries_[top].collapsedInto = entries_[top].enclosingHeader = header;
    entries_[header].loopsWithin += entries_[top].loopsWithin;
    pending_.push_back(top);
  }

  void collapseLoopAt(Vertex header) {
    for (const Vertex latch : graph_.predecessors(header)) {
      if (!descendsFrom(latch, header)) continue;
      entries_[header].loopsWithin = std::max(entries_[header].loopsWithin, 1U);
      absorb(latch, header);
    }
    while (!pending_.empty()) {
      const Vertex v = pending_.back();
      pending_.pop_back();
      for (const Vertex predecessor : graph_.predecessors(v)) absorb(predecessor, header);
      for (auto side = entries_[v].sideEntries; side != noVertex; side = sideEntries_[side].next) {
        absorb(sideEntries_[side].source, header);
      }
    }
  }

  const Digraph& graph_;
  std::vector<Entry> entries_;
  std::vector<Vertex> postorder_;
  std::vector<SideEntry> sideEntries_;
  boost::container::small_vector<Vertex, 32> pending_;
};

}  // namespace

LoopTree::LoopTree(const Digraph& graph) : innermost_(graph.size(), noLoop) {
  if (graph.size() == 0) return;
  const HeaderSearch search(graph);
  const auto& postorder = search.postorder();
  loops_.resize(std::ranges::count_if(postorder, [&](Vertex v) { return search[v].loopsWithin != 0; }));
  subtreeSizes_.resize(loops_.size());

  LoopId nextOutermost = 0;
  for (auto at = postorder.rbegin(); at != postorder.rend(); ++at) {
    const Vertex v = *at;
    const LoopId around =
        search[v].enclosingHeader == noVertex ? noLoop : innermost_[search[v].enclosingHeader];
    innermost_[v] = around;
    if (search[v].loopsWithin != 0) {
      LoopId id = nextOutermost;
      if (around == noLoop) {
        nextOutermost += search[v].loopsWithin;
      } else {
        auto& siblings = loops_[around].children;
        id = siblings.empty() ? around + 1 : siblings.back() + subtreeSizes_[siblings.back()];
        siblings.push_back(id);
        loops_[id].depth = loops_[around].depth + 1;
      }
      innermost_[v] = id;
      subtreeSizes_[id] = search[v].loopsWithin;
      Loop& loop = loops_[id];
      loop.header = v;
      loop.parent = around;
      loop.irreducible = search.isIrreducible(v);
      loop.vertices.reserve(8);
      for (const Vertex latch : graph.predecessors(v)) {
        if (search.descendsFrom(latch, v)) loop.latches.push_back(latch);
      }
    }
    for (LoopId id = innermost_[v]; id != noLoop; id = loops_[id].parent) loops_[id].vertices.push_back(v);
  }
}

unsigned LoopTree::depthOf(Vertex v) const {
  return innermost_[v] == noLoop ? 0 : loops_[innermost_[v]].depth;
}

bool LoopTree::isBackEdge(Vertex from, Vertex to) const {
  const LoopId loop = loopHeadedBy(to);
  return loop != noLoop && contains(loop, from);
}

bool LoopTree::isReducible() const {
  return std::ranges::none_of(loops_, &Loop::irreducible);
}

}  // namespace jopt
