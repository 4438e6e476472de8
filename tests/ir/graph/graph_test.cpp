#include <algorithm>
#include <catch2/catch.hpp>
#include <random>
#include <set>

#include "ir/graph/dominators.h"
#include "ir/graph/loops.h"

namespace jopt::test {
namespace {

constexpr unsigned randomGraphs = 400;

Digraph randomDigraph(unsigned seed) {
  std::mt19937 random(seed);
  Digraph graph(1 + random() % 14);
  for (Vertex v = 0; v < graph.size(); ++v) {
    if (v + 1 < graph.size() && random() % 4 != 0) graph.addEdge(v, v + 1);
    while (random() % 5 < 2) graph.addEdge(v, random() % graph.size());
  }
  return graph;
}

std::set<Vertex> reachedAvoiding(const Digraph& graph, Vertex from, Vertex avoided = noVertex) {
  std::set<Vertex> reached;
  for (std::vector<Vertex> pending{from}; !pending.empty();) {
    const Vertex v = pending.back();
    pending.pop_back();
    if (v == avoided || !reached.insert(v).second) continue;
    pending.insert(pending.end(), graph.successors(v).begin(), graph.successors(v).end());
  }
  return reached;
}

/// The edges within `vertices`, but for those to `header`.
Digraph bodyGraph(const Digraph& graph, const std::vector<Vertex>& vertices, Vertex header) {
  Digraph body(graph.size());
  for (const Vertex v : vertices) {
    for (const Vertex next : graph.successors(v)) {
      if (next != header && std::ranges::count(vertices, next) != 0) body.addEdge(v, next);
    }
  }
  return body;
}

std::set<std::set<Vertex>> cyclicComponents(const Digraph& graph) {
  std::set<std::set<Vertex>> cyclic;
  for (const auto& component : stronglyConnectedComponents(graph)) {
    if (component.size() > 1 || std::ranges::count(graph.successors(component[0]), component[0]) != 0) {
      cyclic.emplace(component.begin(), component.end());
    }
  }
  return cyclic;
}

TEST_CASE("a dominator is what every path must pass", "[graph]") {
  const Digraph graph = randomDigraph(GENERATE(range(0U, randomGraphs)));
  const DominatorTree tree(graph);
  const auto reached = reachedAvoiding(graph, 0);
  for (Vertex a = 0; a < graph.size(); ++a) {
    REQUIRE(tree.isReachable(a) == reached.contains(a));
    const auto without = reachedAvoiding(graph, 0, a);
    for (Vertex b = 0; b < graph.size(); ++b) {
      REQUIRE(tree.dominates(a, b) == (reached.contains(a) && reached.contains(b) && !without.contains(b)));
    }
    for (const Vertex child : tree.children(a)) REQUIRE(tree.parent(child) == a);
  }
}

TEST_CASE("a post-dominator is on every path to an exit", "[graph]") {
  const Digraph graph = randomDigraph(GENERATE(range(0U, randomGraphs)));
  const DominatorTree tree = postDominators(graph);
  const auto hasExit = [&](const std::set<Vertex>& vertices) {
    return std::ranges::any_of(vertices, [&](Vertex v) { return graph.successors(v).empty(); });
  };
  for (Vertex b = 0; b < graph.size(); ++b) {
    REQUIRE(tree.isReachable(b));
    const bool canGetStuck = std::ranges::any_of(
        reachedAvoiding(graph, b), [&](Vertex v) { return !hasExit(reachedAvoiding(graph, v)); });
    for (Vertex a = 0; a < graph.size(); ++a) {
      const bool isAvoidable = hasExit(reachedAvoiding(graph, b, a));
      if (isAvoidable || !canGetStuck) REQUIRE(tree.dominates(a, b) == !isAvoidable);
    }
  }
}

TEST_CASE("components are the vertices that reach each other, callees first", "[graph]") {
  const Digraph graph = randomDigraph(GENERATE(range(0U, randomGraphs)));
  std::vector<std::size_t> position(graph.size(), SIZE_MAX);
  const auto components = stronglyConnectedComponents(graph);
  for (std::size_t i = 0; i < components.size(); ++i) {
    for (const Vertex v : components[i]) position[v] = i;
  }
  for (Vertex a = 0; a < graph.size(); ++a) {
    for (const Vertex b : reachedAvoiding(graph, a)) {
      REQUIRE(position[b] <= position[a]);
      REQUIRE((position[b] == position[a]) == reachedAvoiding(graph, b).contains(a));
    }
  }
}

TEST_CASE("loops are the components that remain without the edges to outer headers", "[graph]") {
  const Digraph graph = randomDigraph(GENERATE(range(0U, randomGraphs)));
  const LoopTree tree(graph);
  const DominatorTree dominators(graph);
  const auto childrenOf = [&](LoopId parent) {
    std::set<std::set<Vertex>> children;
    for (const Loop& loop : tree.loops()) {
      if (loop.parent == parent) children.emplace(loop.vertices.begin(), loop.vertices.end());
    }
    return children;
  };
  REQUIRE(childrenOf(noLoop) == cyclicComponents(bodyGraph(graph, reversePostorder(graph), noVertex)));
  for (LoopId id = 0; id < tree.loops().size(); ++id) {
    const Loop& loop = tree[id];
    REQUIRE(childrenOf(id) == cyclicComponents(bodyGraph(graph, loop.vertices, loop.header)));
    REQUIRE(loop.children.size() == childrenOf(id).size());
    REQUIRE(loop.vertices.front() == loop.header);
    REQUIRE(tree.depthOf(loop.header) == (loop.parent == noLoop ? 1 : tree[loop.parent].depth + 1));
    REQUIRE(loop.irreducible == std::ranges::any_of(loop.vertices, [&](Vertex v) {
              return !dominators.dominates(loop.header, v);
            }));
    for (Vertex v = 0; v < graph.size(); ++v)
      REQUIRE(tree.contains(id, v) == (std::ranges::count(loop.vertices, v) != 0));
    for (const Vertex from : graph.predecessors(loop.header)) {
      REQUIRE(tree.isBackEdge(from, loop.header) == (std::ranges::count(loop.latches, from) != 0));
    }
  }
}

TEST_CASE("a very deep graph overflows no stack", "[graph]") {
  constexpr Vertex size = 200'000;
  Digraph graph(size);
  for (Vertex v = 0; v < size; ++v) graph.addEdge(v, (v + 1) % size);
  CHECK(DominatorTree(graph).parent(size - 1) == size - 2);
  CHECK(postDominators(graph).parent(1) == 2);
  CHECK(LoopTree(graph)[0].vertices.size() == size);
}

}  // namespace
}  // namespace jopt::test
