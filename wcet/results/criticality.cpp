// The optimizer's LongestPaths times whole methods from estimates. This needs the longest path through each
// arc of a route, at the prices of the linear program.

#include "wcet/results/criticality.h"

#include <algorithm>
#include <limits>

namespace jopt {
namespace {

constexpr double noPathLength = -std::numeric_limits<double>::infinity();

/// Longest paths through one route. An entry of a loop is credited with all its iterations, and a back edge
/// gives one back, so no cycle adds to a path.
class RouteLengths {
 public:
  RouteLengths(const Route& route, std::vector<double> lengths)
      : route_(route), exit_(route.shape->code.instructions.size()), lengths_(std::move(lengths)) {
    sortArcs();
    for (auto loop = static_cast<LoopId>(route.shape->loops.loops().size()); loop-- > 0;)
      creditIterations(loop);
    before_ = distancesFrom(route.arcs[0].next, noLoop);
    after_.assign(exit_ + 1, noPathLength);
    after_[exit_] = 0;
    // Each pass gets past one more back edge.
    for (std::size_t pass = 0; pass <= route.shape->loops.loops().size(); ++pass) {
      const std::vector<double> previous = after_;
      for (std::size_t i = order_.size(); i-- > 0;) {
        const Arc& arc = route.arcs[order_[i]];
        after_[arc.begin] = std::max(after_[arc.begin], lengths_[order_[i]] + after_[headOf(arc)]);
      }
      if (after_ == previous) break;
    }
  }

  double longest() const { return lengths_[0] + before_[exit_]; }

  /// How much shorter the longest path through the arc is.
  double deficitOf(std::size_t index) const {
    const Arc& arc = route_.arcs[index];
    if (arc.isStart()) return 0;
    return std::max(0.0, before_[exit_] - (before_[arc.begin] + lengths_[index] + after_[headOf(arc)]));
  }

 private:
  Vertex headOf(const Arc& arc) const { return std::min(arc.next, exit_); }

  void sortArcs() {
    Digraph forward(exit_ + 1);
    for (std::size_t index = 1; index < route_.arcs.size(); ++index) {
      const Arc& arc = route_.arcs[index];
      if (route_.loopClosedBy(arc) == noLoop) forward.addEdge(arc.begin, headOf(arc));
      order_.push_back(index);
    }
    std::vector<std::size_t> ranks(exit_ + 1);
    std::size_t rank = exit_;
    for (const std::vector<Vertex>& component : stronglyConnectedComponents(forward))
      ranks[component[0]] = rank--;
    std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return ranks[route_.arcs[index].begin]; });
  }

  std::vector<double> distancesFrom(InstructionIndex start, LoopId within) const {
    std::vector<double> distances(exit_ + 1, noPathLength);
    distances[start] = 0;
    for (const std::size_t index : order_) {
      const Arc& arc = route_.arcs[index];
      if (route_.loopClosedBy(arc) != noLoop || !route_.shape->contains(within, arc.begin)) continue;
      distances[headOf(arc)] = std::max(distances[headOf(arc)], distances[arc.begin] + lengths_[index]);
    }
    return distances;
  }

  void creditIterations(LoopId loop) {
    const FlowLimit* limit = route_.limitOf(loop);
    if (limit == nullptr) return;
    const std::vector<double> distances = distancesFrom(route_.shape->headerOf(loop), loop);
    double iteration = 0;
    for (const std::size_t index : order_) {
      const Arc& arc = route_.arcs[index];
      if (route_.isBackEdge(arc, loop))
        iteration = std::max(iteration, distances[arc.begin] + lengths_[index]);
    }
    for (std::size_t index = 0; index < route_.arcs.size(); ++index) {
      if (route_.isBackEdge(route_.arcs[index], loop)) lengths_[index] -= iteration;
      if (route_.enters(route_.arcs[index], loop))
        lengths_[index] += iteration * static_cast<double>(limit->count);
    }
  }

  const Route& route_;
  Vertex exit_;
  std::vector<double> lengths_;     ///< By arc.
  std::vector<std::size_t> order_;  ///< All arcs but the start, each before those that follow it.
  std::vector<double> before_;
  std::vector<double> after_;
};

}  // namespace

std::map<std::uint32_t, std::vector<float>> estimateCriticality(std::span<const Route* const> routes) {
  std::map<std::uint32_t, RouteLengths> paths;
  for (std::size_t i = routes.size(); i-- > 0;) {
    std::vector<double> lengths;
    for (const Arc& arc : routes[i]->arcs) {
      const double callee = arc.callee() != nullptr ? std::max(0.0, paths.at(arc.callee()->id).longest()) : 0;
      lengths.push_back(static_cast<double>(arc.cycles) + callee);
    }
    paths.try_emplace(routes[i]->id, *routes[i], std::move(lengths));
  }

  const double longest = std::max(1.0, paths.at(routes.front()->id).longest());
  std::map<std::uint32_t, double> deficits = {{routes.front()->id, 0}};
  std::map<std::uint32_t, std::vector<float>> criticality;
  for (const Route* route : routes) {
    for (std::size_t index = 0; index < route->arcs.size(); ++index) {
      const double deficit = std::min(longest, deficits.at(route->id) + paths.at(route->id).deficitOf(index));
      criticality[route->id].push_back(static_cast<float>(1 - deficit / longest));
      if (const Route* callee = route->arcs[index].callee()) {
        double& least = deficits.try_emplace(callee->id, deficit).first->second;
        least = std::min(least, deficit);
      }
    }
  }
  return criticality;
}

}  // namespace jopt
