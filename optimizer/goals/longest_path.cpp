#include "optimizer/goals/longest_path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jopt {
namespace {

/// In cycles. Paths within a few times this of the longest count.
constexpr double softness = 32;

/// A series for e to the power of -x, so that results do not depend on the host's libm.
double decay(double x) {
  return 1 / (1 + x * (1 + x * (0.5 + x / 6)));
}

}  // namespace

double nearness(double slack) {
  return decay(slack / softness);
}

PathTime longer(PathTime a, PathTime b) {
  const double bonus = softness * std::numbers::ln2 * nearness(0.75 * std::abs(a.soft - b.soft));
  return {std::max(a.hard, b.hard), std::max(a.soft, b.soft) + bonus};
}

LongestPaths::LongestPaths(const Digraph& graph, const LoopTree& loops, std::span<const Vertex> order,
                           std::span<const std::optional<PathTime>> costs,
                           std::span<const LoopRepeats> loopCosts)
    : loops_(loops), fromOutside_(graph.size()) {
  std::vector<PathTime> repetitions(graph.size());
  std::vector<std::optional<PathTime>> tails(graph.size());
  const auto measure = [&](LoopId loop, std::span<const Vertex> vertices) {
    for (const Vertex v : vertices) tails[v].reset();
    const Vertex header = loop == noLoop ? noVertex : loops[loop].header;
    for (auto v = vertices.rbegin(); v != vertices.rend(); ++v) {
      std::optional<PathTime> best;
      if (graph.successors(*v).empty()) best = PathTime();
      for (const Vertex next : graph.successors(*v)) {
        const std::optional<PathTime> rest = next == header               ? PathTime()
                                             : loops.contains(loop, next) ? tails[next]
                                                                          : std::nullopt;
        if (rest) best = best ? longer(*best, *rest) : *rest;
      }
      if (best && costs[*v]) tails[*v] = *costs[*v] + repetitions[*v] + *best;
      const LoopId headed = loops.loopHeadedBy(*v);
      if ((headed == noLoop ? loops.loopOf(*v) : loops[headed].parent) == loop) fromOutside_[*v] = tails[*v];
    }
  };
  for (LoopId loop = loops.loops().size(); loop-- > 0;) {
    measure(loop, loops[loop].vertices);
    const Vertex header = loops[loop].header;
    repetitions[header] = tails[header].value_or(PathTime()) * loopCosts[loop].backEdges +
                          PathTime::of(loopCosts[loop].entryCycles);
  }
  measure(noLoop, order);
}

std::optional<PathTime> LongestPaths::onward(Vertex from, Vertex to) const {
  const LoopId loop = loops_.loopOf(from);
  if (!loops_.contains(loop, to)) return std::nullopt;
  return loop != noLoop && loops_[loop].header == to ? PathTime() : fromOutside_[to];
}

}  // namespace jopt
