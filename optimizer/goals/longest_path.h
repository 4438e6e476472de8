#pragma once

#include <optional>

#include "ir/graph/loops.h"

namespace jopt {

/// The cycles of the longest path, twice. `soft` also grows with the paths that are nearly as long: it is a
/// smooth maximum over all of them. So shortening one of two equal branches shows a gain there, though `hard`
/// stays.
struct PathTime {
  double hard = 0;
  double soft = 0;

  static PathTime of(double cycles) { return {cycles, cycles}; }
  PathTime operator+(PathTime other) const { return {hard + other.hard, soft + other.soft}; }
  PathTime operator*(double times) const { return {hard * times, soft * times}; }
};

PathTime longer(PathTime a, PathTime b);

/// How much a path counts beside one that is `slack` cycles longer: 1 for none, and falling towards 0.
double nearness(double slack);

struct LoopRepeats {
  double backEdges = 0;  ///< For each entry.
  double entryCycles = 0;
};

/// Longest paths over the loop tree. Each loop repeats its longest iteration, and is then left on its longest
/// way out.
class LongestPaths {
 public:
  /// `order` is the reverse postorder. No path leads through a vertex without a cost.
  LongestPaths(const Digraph& graph, const LoopTree& loops, std::span<const Vertex> order,
               std::span<const std::optional<PathTime>> costs, std::span<const LoopRepeats> loopCosts);

  PathTime total() const { return fromOutside_.front().value_or(PathTime()); }

  /// The longest way on over an edge, to the end of the iteration that `from` is in, or of the graph. Nothing
  /// if the edge does not lead there.
  std::optional<PathTime> onward(Vertex from, Vertex to) const;

 private:
  const LoopTree& loops_;
  /// From a vertex to the end of its innermost loop's iteration; for a header, of the iteration of the loop
  /// around it.
  std::vector<std::optional<PathTime>> fromOutside_;
};

}  // namespace jopt
