#include "ir/graph/digraph.h"

#include <algorithm>
#include <utility>

#include "ir/graph/depth_first.h"

namespace jopt {

void Digraph::addEdge(Vertex from, Vertex to) {
  const auto out = successors(from);
  const auto in = predecessors(to);
  const bool exists = out.size() < in.size() ? std::ranges::find(out, to) != out.end()
                                             : std::ranges::find(in, from) != in.end();
  if (exists) return;
  successors_[from].push_back(to);
  predecessors_[to].push_back(from);
}

std::vector<Vertex> reversePostorder(const Digraph& graph, Vertex root) {
  std::vector<Vertex> order;
  if (graph.size() == 0) return order;
  order.reserve(graph.size());
  std::vector<char> seen(graph.size());
  searchDepthFirst(
      graph, root, [&](Vertex v, Vertex) { return std::exchange(seen[v], 1) == 0; },
      [&](Vertex v) { order.push_back(v); });
  std::ranges::reverse(order);
  return order;
}

// Tarjan's algorithm.
std::vector<std::vector<Vertex>> stronglyConnectedComponents(const Digraph& graph) {
  constexpr std::uint32_t unseen = 0;
  constexpr std::uint32_t assigned = UINT32_MAX;
  std::vector<std::vector<Vertex>> components;
  std::vector<Vertex> open;
  std::vector<std::uint32_t> height(graph.size(), unseen);  // In `open`, from 1.
  std::vector<std::uint32_t> lowest(graph.size());
  const auto enter = [&](Vertex v, Vertex) {
    if (height[v] != unseen) return false;
    open.push_back(v);
    height[v] = lowest[v] = open.size();
    return true;
  };
  const auto leave = [&](Vertex v) {
    for (const Vertex next : graph.successors(v)) lowest[v] = std::min(lowest[v], lowest[next]);
    if (lowest[v] != height[v]) return;
    components.emplace_back(open.begin() + (height[v] - 1), open.end());
    open.resize(height[v] - 1);
    for (const Vertex member : components.back()) lowest[member] = assigned;
  };
  for (Vertex root = 0; root < graph.size(); ++root) searchDepthFirst(graph, root, enter, leave);
  return components;
}

}  // namespace jopt
