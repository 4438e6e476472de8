#include "wcet/results/method_timings.h"

#include <algorithm>
#include <tuple>

#include "wcet/results/criticality.h"

namespace jopt {
namespace {

/// Counts stay fractions until all contexts are added up.
class MethodTally {
 public:
  MethodTally(const MethodShape& shape, const BoundOptions& options)
      : shape_(shape), counts_(shape.code.instructions.size()) {
    timing_ = {shape.method.ref(), shape.method.code, std::vector<bool>(counts_.size())};
    if (options.path) timing_.cycles.resize(counts_.size());
    calleeCycles_.resize(timing_.cycles.size());
    if (options.criticality) timing_.criticality.resize(counts_.size());
  }

  void addRoute(const Route& route) {
    for (const FlowLimit& limit : route.limits) {
      if (limit.counted == FlowLimit::Counted::Jumps)
        timing_.conflicts.emplace(limit.instructions[0], limit.instructions[1]);
    }
    for (const Arc& arc : route.arcs) {
      std::fill(timing_.feasible.begin() + arc.begin, timing_.feasible.begin() + arc.end, true);
      const LoopId loop = route.loopClosedBy(arc);
      if (loop == noLoop) continue;
      const FlowLimit*& loosest = loops_[shape_.headerOf(loop)].limit;
      const FlowLimit* limit = route.limitOf(loop);
      if (loosest == nullptr ||
          std::tie(loosest->waitingCycles, loosest->count) < std::tie(limit->waitingCycles, limit->count))
        loosest = limit;
    }
  }

  void addCriticality(const Route& route, const std::vector<float>& byArc) {
    for (std::size_t index = 0; index < byArc.size(); ++index) {
      for (InstructionIndex at = route.arcs[index].begin; at < route.arcs[index].end; ++at) {
        timing_.criticality[at] = std::max(timing_.criticality[at], byArc[index]);
      }
    }
  }

  void addVisit(const WorstPath& path, const WorstPath::Visit& visit) {
    const Route& route = *visit.copy->route;
    calls_ += visit.counts[0];
    timing_.self += visit.self.cycles();
    for (std::size_t at = 0; at < visit.cycles.size(); ++at) timing_.cycles[at] += visit.cycles[at];
    for (std::size_t index = 0; index < route.arcs.size(); ++index) {
      const Arc& arc = route.arcs[index];
      const Rational& count = visit.counts[index];
      if (count.isZero()) continue;
      for (InstructionIndex at = arc.begin; at < arc.end; ++at) counts_[at] += count;
      if (!visit.cycles.empty() && arc.call) calleeCycles_[arc.last()] += path.calleeCyclesOf(visit, index);
      for (auto& [header, tally] : loops_) {
        const LoopId loop = shape_.loopStartedBy(header);
        if (route.enters(arc, loop)) tally.entries += count;
        if (route.isBackEdge(arc, loop)) tally.backEdges += count;
        if (!visit.cycles.empty() && shape_.contains(loop, arc.begin))
          tally.cycles += path.cyclesOf(visit, index);
      }
    }
    if (visit.cycles.empty()) return;
    for (auto& [header, tally] : loops_) tally.onePass += path.onePassOf(visit, shape_.loopStartedBy(header));
  }

  MethodTiming finish() {
    timing_.calls = WorstPath::rounded(calls_);
    for (const Rational& count : counts_)
      timing_.counts.push_back(count.isZero() ? 0 : WorstPath::rounded(count));
    for (const Rational& cycles : calleeCycles_) timing_.calleeCycles.push_back(cycles.count().value());
    for (std::size_t at = 0; at < timing_.criticality.size(); ++at) {
      if (timing_.counts[at] > 0) timing_.criticality[at] = 1;
    }
    for (const auto& [header, tally] : loops_) {
      timing_.loops.push_back({header, tally.limit->count, tally.limit->source,
                               WorstPath::rounded(tally.entries), WorstPath::rounded(tally.backEdges),
                               tally.cycles.count().value_or(INT64_MAX), WorstPath::rounded(tally.onePass),
                               tally.limit->waitingCycles});
    }
    return std::move(timing_);
  }

 private:
  struct LoopTally {
    const FlowLimit* limit = nullptr;
    Rational entries;
    Rational backEdges;
    Rational cycles;
    Rational onePass;
  };

  const MethodShape& shape_;
  MethodTiming timing_;
  Rational calls_;
  std::vector<Rational> counts_;
  std::vector<Rational> calleeCycles_;
  std::map<InstructionIndex, LoopTally> loops_;
};

}  // namespace

std::vector<MethodTiming> methodTimingsOf(std::span<const Route* const> routes, const WorstPath& path,
                                          const BoundOptions& options) {
  const Route& root = *path.visits().at(path.root()).copy->route;
  std::map<MemberRef, MethodTally> tallies;
  const auto tallyOf = [&](const Route& route) -> MethodTally& {
    return tallies.try_emplace(route.shape->method.ref(), *route.shape, options).first->second;
  };
  for (const Route* route : routes) tallyOf(*route).addRoute(*route);
  for (const auto& [id, visit] : path.visits()) tallyOf(*visit.copy->route).addVisit(path, visit);
  if (options.criticality) {
    const std::vector<const Route*> below = routesBelow(root);
    const std::map<std::uint32_t, std::vector<float>> criticality = estimateCriticality(below);
    for (const Route* route : below) tallyOf(*route).addCriticality(*route, criticality.at(route->id));
  }

  std::vector<MethodTiming> timings = {tallyOf(root).finish()};
  tallies.erase(timings.front().method);
  for (auto& [method, tally] : tallies) timings.push_back(tally.finish());
  return timings;
}

void findLeadsOfLoops(const Ipet& ipet, std::vector<MethodTiming>& methods) {
  constexpr std::size_t mostLoops = 10;
  std::vector<std::pair<MemberRef, LoopTiming*>> loops;
  for (MethodTiming& method : methods) {
    for (LoopTiming& loop : method.loops) {
      if (loop.onePassCycles != 0) loops.emplace_back(method.method, &loop);
    }
  }
  std::ranges::stable_sort(loops, std::greater(), [](const auto& loop) { return loop.second->cycles; });
  const Route& root = *ipet.subproblems().back().copies.front().route;
  for (const auto& [method, loop] : std::span(loops).first(std::min(loops.size(), mostLoops))) {
    const Ipet rival(ipet.target(), root, ipet.measure(), ipet.entryCall(), {method, loop->header});
    loop->lead = WorstPath::rounded(ipet.optimum() - rival.optimum());
  }
}

}  // namespace jopt
