// What starts later never ends sooner. So a path may be taken to wait at any instruction until some phase
// comes, and any choice of those phases gives a bound.

#include "wcet/model/phases.h"

#include <map>

namespace jopt {
namespace {

/// By the position of each arc in the loop, its cycles if the header waits for this phase. Each other
/// instruction waits for the phase in which the first arc comes to it.
std::map<std::size_t, std::uint64_t> pricesFrom(const Target& target, const Route& route, LoopId loop,
                                                std::uint64_t phase) {
  const MethodShape& shape = *route.shape;
  const std::uint64_t period = target.arbiter().period();
  std::map<InstructionIndex, std::uint64_t> phases{{shape.headerOf(loop), phase}};
  std::map<std::size_t, std::uint64_t> prices;
  for (std::vector<InstructionIndex> pending{shape.headerOf(loop)}; !pending.empty();) {
    const InstructionIndex at = pending.back();
    pending.pop_back();
    for (std::size_t i = 1; i < route.arcs.size(); ++i) {
      const Arc& arc = route.arcs[i];
      if (arc.begin != at) continue;
      std::uint64_t& price = prices[i] = cyclesFrom(target, shape, arc, phases[at]);
      if (!shape.contains(loop, arc.next)) continue;
      const std::uint64_t arrival = (phases[at] + price) % period;
      const auto [awaited, isNew] = phases.emplace(arc.next, arrival);
      price += (awaited->second + period - arrival) % period;
      if (isNew) pending.push_back(arc.next);
    }
  }
  return prices;
}

bool canBeFollowed(const Target& target, const Route& route, LoopId loop) {
  const MethodShape& shape = *route.shape;
  if (!shape.loops.isReducible()) return false;
  return std::ranges::all_of(route.arcs, [&](const Arc& arc) {
    if (arc.isStart()) return !shape.contains(loop, arc.next) || arc.next == shape.headerOf(loop);
    if (!shape.contains(loop, arc.begin)) return true;
    for (InstructionIndex at = arc.begin; at < arc.end; ++at) {
      if (!target.cycles(shape.opcode(at)) || shape.opcode(at) == machineOpcode(Opcode::monitorenter))
        return false;
    }
    return !arc.call && arc.waitingCycles == 0 && shape.loopAround(arc.begin) == loop;
  });
}

}  // namespace

std::uint64_t cyclesFrom(const Target& target, const MethodShape& shape, const Arc& arc,
                         std::uint64_t phase) {
  std::uint64_t now = phase;
  for (InstructionIndex at = arc.begin; at < arc.end; ++at) now += target.cyclesFrom(shape.opcode(at), now);
  return now - phase;
}

void followPhases(const Target& target, Route& route) {
  const std::uint64_t period = target.arbiter().period();
  for (LoopId loop = 0; target.arbiter().isShared() && loop < route.shape->loops.loops().size(); ++loop) {
    const FlowLimit* limit = route.limitOf(loop);
    if (limit == nullptr || !canBeFollowed(target, route, loop)) continue;
    std::map<std::size_t, std::uint64_t> best;
    // Over all rounds, it must save more than the wait at the header costs.
    auto mostSaved = static_cast<double>(period);
    for (std::uint64_t phase = 0; phase < period; ++phase) {
      std::map<std::size_t, std::uint64_t> prices = pricesFrom(target, route, loop, phase);
      double saved = 0;
      for (const auto& [arc, price] : prices)
        saved += (static_cast<double>(route.arcs[arc].cycles) - static_cast<double>(price)) *
                 static_cast<double>(limit->count);
      if (saved > mostSaved) std::tie(mostSaved, best) = std::pair(saved, std::move(prices));
    }
    if (best.empty()) continue;
    for (const auto& [arc, price] : best) route.arcs[arc].cycles = price;
    // On the way out, since an arc that leads in may be of a loop that is followed too.
    for (const auto& [arc, price] : best)
      route.arcs[arc].cycles += route.shape->contains(loop, route.arcs[arc].next) ? 0 : period - 1;
  }
}

}  // namespace jopt
