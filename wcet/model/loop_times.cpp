#include "wcet/model/loop_times.h"

#include <algorithm>
#include <map>

namespace jopt {
namespace {

constexpr std::uint64_t backEdgesAfterTime = 2;

/// All arcs of the loop once, with those of its callees.
double roughCyclesOf(const Route& route, LoopId loop) {
  double cycles = 0;
  for (const Arc& arc : route.arcs) {
    if (!route.shape->contains(loop, arc.begin)) continue;
    cycles += static_cast<double>(arc.cycles);
    if (arc.callee() == nullptr) continue;
    for (const Route* callee : routesBelow(*arc.callee())) {
      for (const Arc& inner : callee->arcs) cycles += static_cast<double>(inner.cycles);
    }
  }
  return cycles;
}

/// Either bound is safe, so an estimate may choose.
bool countIsTighter(const Route& route, LoopId loop, std::uint64_t time) {
  const FlowLimit* limit = route.limitOf(loop);
  if (limit == nullptr) return false;
  return limit->count <= backEdgesAfterTime ||
         static_cast<double>(limit->count - backEdgesAfterTime) * roughCyclesOf(route, loop) <=
             static_cast<double>(time);
}

void addLoopTime(Route& route, LoopId loop, std::uint64_t time, const FactSource& source) {
  route.limits.push_back({.counted = FlowLimit::Counted::BackEdges,
                          .instructions = {route.shape->headerOf(loop)},
                          .scope = loop,
                          .count = backEdgesAfterTime,
                          .source = source,
                          .waitingCycles = time});
  const bool allocates = route.allocatesIn(loop);
  for (Arc& arc : route.arcs) {
    if (!route.isBackEdge(arc, loop)) continue;
    arc.cycles -= arc.waitingCycles;
    arc.waitingCycles = (time + backEdgesAfterTime - 1) / backEdgesAfterTime;
    arc.cycles += arc.waitingCycles;
    if (allocates) arc.allocatedWords.reset();
  }
}

}  // namespace

void addLoopTimes(Route& route, const Clocks& clocks) {
  std::map<LoopId, const WaitingTime*, std::greater<>> shortest;  // Inner loops first.
  for (const auto& [header, time] : route.shape->code.facts.loopTimes) {
    const WaitingTime*& known = shortest[route.shape->loopStartedBy(header)];
    if (known == nullptr || time.cycles(clocks) < known->cycles(clocks)) known = &time;
  }
  shortest.erase(noLoop);
  for (const auto& [loop, time] : shortest) {
    const std::uint64_t cycles = time->cycles(clocks);
    if (!countIsTighter(route, loop, cycles)) addLoopTime(route, loop, cycles, time->source);
  }
}

}  // namespace jopt
