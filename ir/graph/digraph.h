#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace jopt {

using Vertex = std::uint32_t;
constexpr Vertex noVertex = UINT32_MAX;

/// A directed graph over the vertices 0 to size() - 1, with no parallel edges. Flow graphs start at vertex 0.
class Digraph {
 public:
  explicit Digraph(std::size_t size = 0) : successors_(size), predecessors_(size) {}

  /// Does nothing if the edge exists.
  void addEdge(Vertex from, Vertex to);

  std::size_t size() const { return successors_.size(); }
  std::span<const Vertex> successors(Vertex v) const {
    return {successors_[v].data(), successors_[v].size()};
  }
  std::span<const Vertex> predecessors(Vertex v) const {
    return {predecessors_[v].data(), predecessors_[v].size()};
  }

 private:
  std::vector<boost::container::small_vector<Vertex, 2>> successors_;
  std::vector<boost::container::small_vector<Vertex, 2>> predecessors_;
};

/// The vertices that `root` reaches, each before its successors but for those over a retreating edge.
std::vector<Vertex> reversePostorder(const Digraph& graph, Vertex root = 0);

/// Each component comes after all those that it reaches.
std::vector<std::vector<Vertex>> stronglyConnectedComponents(const Digraph& graph);

}  // namespace jopt
