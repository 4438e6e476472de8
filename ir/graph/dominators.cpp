#include "ir/graph/dominators.h"

#include <algorithm>

#include "ir/graph/depth_first.h"

namespace jopt {
namespace {

/// Lengauer and Tarjan, "A fast algorithm for finding dominators in a flowgraph" (1979), with simple linking.
/// Vertices go by their numbers in the preorder of a depth-first search.
class DominatorSearch {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Entry {
    Vertex vertex;
    std::uint32_t parent;
    std::uint32_t semidominator;
    std::uint32_t best;  ///< The least semidominator on the way to `ancestor` is that of this vertex.
    std::uint32_t ancestor = none;
    std::uint32_t dominator = none;
    std::uint32_t bucket = none;
    std::uint32_t nextInBucket = none;
  };

  DominatorSearch(const Digraph& graph, Vertex root) : numbers_(graph.size(), none) {
    entries_.reserve(graph.size());
    searchDepthFirst(graph, root, [&](Vertex v, Vertex parent) { return number(v, parent); }, [](Vertex) {});
    for (std::uint32_t w = entries_.size() - 1; w > 0; --w) link(w, graph.predecessors(entries_[w].vertex));
    for (Entry& entry : std::span(entries_).subspan(1)) {
      if (entry.dominator != entry.semidominator) entry.dominator = entries_[entry.dominator].dominator;
    }
  }

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  bool number(Vertex v, Vertex parent) {
    if (numbers_[v] != none) return false;
    const std::uint32_t next = entries_.size();
    numbers_[v] = next;
    entries_.push_back({v, parent == noVertex ? none : numbers_[parent], next, next});
    return true;
  }

  void link(std::uint32_t w, std::span<const Vertex> predecessors) {
    Entry& entry = entries_[w];
    for (const Vertex predecessor : predecessors) {
      if (numbers_[predecessor] == none) continue;
      entry.semidominator = std::min(entry.semidominator, semidominatorOf(evaluate(numbers_[predecessor])));
    }
    entry.nextInBucket = entries_[entry.semidominator].bucket;
    entries_[entry.semidominator].bucket = w;
    entry.ancestor = entry.parent;
    for (std::uint32_t v = entries_[entry.parent].bucket; v != none; v = entries_[v].nextInBucket) {
      const std::uint32_t best = evaluate(v);
      entries_[v].dominator = semidominatorOf(best) < semidominatorOf(v) ? best : entry.parent;
    }
    entries_[entry.parent].bucket = none;
  }

  std::uint32_t semidominatorOf(std::uint32_t v) const { return entries_[v].semidominator; }

  std::uint32_t evaluate(std::uint32_t v) {
    if (entries_[v].ancestor == none) return v;
    for (std::uint32_t u = v; entries_[entries_[u].ancestor].ancestor != none; u = entries_[u].ancestor) {
      path_.push_back(u);
    }
    for (; !path_.empty(); path_.pop_back()) {
      Entry& entry = entries_[path_.back()];
      const Entry& above = entries_[entry.ancestor];
      if (semidominatorOf(above.best) < semidominatorOf(entry.best)) entry.best = above.best;
      entry.ancestor = above.ancestor;
    }
    return entries_[v].best;
  }

  std::vector<std::uint32_t> numbers_;
  std::vector<Entry> entries_;
  boost::container::small_vector<std::uint32_t, 32> path_;
};

}  // namespace

DominatorTree::DominatorTree(const Digraph& graph, Vertex root) : nodes_(graph.size()) {
  if (nodes_.empty()) return;
  const DominatorSearch search(graph, root);
  const auto& entries = search.entries();
  for (std::size_t i = entries.size(); i-- > 0;) {
    Node& node = nodes_[entries[i].vertex];
    ++node.size;
    if (i == 0) break;
    node.parent = entries[entries[i].dominator].vertex;
    nodes_[node.parent].size += node.size;
    ++nodes_[node.parent].childCount;
  }

  children_.resize(entries.size() - 1);
  nodes_[root].position = 0;
  std::uint32_t placed = 0;
  for (const auto& entry : entries) {
    Node& node = nodes_[entry.vertex];
    node.firstChild = placed;
    placed += node.childCount;
    node.childCount = 0;
    if (node.parent == noVertex) continue;
    const auto elder = children(node.parent);
    Node& parent = nodes_[node.parent];
    node.position =
        elder.empty() ? parent.position + 1 : nodes_[elder.back()].position + nodes_[elder.back()].size;
    children_[parent.firstChild + parent.childCount++] = entry.vertex;
  }
}

DominatorTree postDominators(const Digraph& graph) {
  const Vertex exit = graph.size();
  Digraph reversed(graph.size() + 1);
  for (Vertex v = 0; v < exit; ++v) {
    for (const Vertex next : graph.successors(v)) reversed.addEdge(next, v);
  }
  // A component that nothing leaves is a vertex without successors, or an endless loop.
  std::vector<char> reachesExit(graph.size());
  for (const auto& component : stronglyConnectedComponents(graph)) {
    const bool isLeft = std::ranges::any_of(component, [&](Vertex v) {
      return std::ranges::any_of(graph.successors(v), [&](Vertex next) { return reachesExit[next] != 0; });
    });
    if (!isLeft) reversed.addEdge(exit, component.front());
    for (const Vertex v : component) reachesExit[v] = 1;
  }
  return DominatorTree(reversed, exit);
}

}  // namespace jopt
