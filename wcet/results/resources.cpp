#include "wcet/results/resources.h"

#include <algorithm>

#include "wcet/ipet/ipet.h"
#include "wcet/model/stretches.h"

namespace jopt {

bool mayCollect(const RouteBuilder& builder, std::span<const Route* const> routes) {
  return std::ranges::any_of(
      routes, [&](const Route* route) { return !builder.walkOf(*route).arcs.collections.empty(); });
}

std::vector<LockTiming> lockTimingsOf(RouteBuilder& builder, std::span<const Route* const> routes) {
  std::map<std::pair<MemberRef, InstructionIndex>, LockTiming> locks;
  std::set<std::pair<MemberRef, InstructionIndex>> unbounded;
  for (const Route* route : routes) {
    const MethodShape& shape = *route->shape;
    const Walk& walk = builder.walkOf(*route);
    for (const InstructionIndex start : stretchStartsIn(builder, walk, route->arcs)) {
      if (shape.opcode(start) != machineOpcode(Opcode::monitorenter)) continue;
      const std::pair place(shape.method.ref(), start);
      const std::optional<std::vector<Arc>> arcs = stretchFrom(builder, walk, route->arcs, start);
      const Route* region = arcs ? builder.addRoute(walk, *arcs) : nullptr;
      const std::optional<std::uint64_t> cycles =
          region ? Ipet(builder.timed().target(), *region, Ipet::Measure::Cycles).optimum().count()
                 : std::nullopt;
      if (!cycles) unbounded.insert(place);
      const LockTiming none{place.first, start, shape.instruction(start).origin, 0};
      LockTiming& lock = locks.try_emplace(place, none).first->second;
      // The arcs of a loop may be priced for one phase of the arbiter.
      const Arbiter& arbiter = builder.timed().target().arbiter();
      lock.cycles = std::max(lock.cycles, cycles.value_or(0) + (arbiter.isShared() ? arbiter.period() : 0));
    }
  }
  std::vector<LockTiming> timings;
  for (const auto& [place, lock] : locks) {
    if (!unbounded.contains(place)) timings.push_back(lock);
  }
  return timings;
}

}  // namespace jopt
