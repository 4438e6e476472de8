#include "wcet/results/resources.h"

#include <algorithm>

#include "wcet/ipet/ipet.h"

namespace jopt {

std::uint64_t stackWordsOf(const Target& target, std::span<const Route* const> routes) {
  std::map<std::uint32_t, std::uint64_t> words;
  for (std::size_t i = routes.size(); i-- > 0;) {
    const MethodShape& shape = *routes[i]->shape;
    std::uint64_t beyondOperands = 0;
    for (const Arc& arc : routes[i]->arcs) {
      if (const Route* callee = arc.callee()) {
        // The arguments on the operand stack become the callee's first locals.
        const unsigned shared = std::min(stackEffectOf(shape.instruction(arc.last())).poppedWords,
                                         callee->shape->method.argumentWords());
        beyondOperands = std::max(beyondOperands, words.at(callee->id) - shared);
      } else if (arc.call) {
        const unsigned stated = arc.call->handler != nullptr ? arc.call->handler->stackWords : 0;
        beyondOperands = std::max<std::uint64_t>({beyondOperands, stated, arc.call->unwindingStackWords});
      }
    }
    words[routes[i]->id] = std::max(shape.code.maxLocals, shape.method.argumentWords()) +
                           target.limits().frameWords + shape.code.maxStack + beyondOperands;
  }
  return words.at(routes.front()->id);
}

std::optional<std::uint64_t> allocatedWordsOf(const Target& target, std::span<const Route* const> routes) {
  bool allocates = false;
  for (const Route* route : routes) {
    for (const Arc& arc : route->arcs) {
      if (!arc.allocatedWords) return std::nullopt;
      allocates = allocates || *arc.allocatedWords > 0;
    }
  }
  if (!allocates) return 0;
  return Ipet(target, *routes.front(), Ipet::Measure::AllocatedWords).optimum().count();
}

std::vector<LockTiming> lockTimingsOf(RouteBuilder& builder, std::span<const Route* const> routes) {
  std::map<std::pair<MemberRef, InstructionIndex>, LockTiming> locks;
  std::set<std::pair<MemberRef, InstructionIndex>> unbounded;
  for (const Route* route : routes) {
    const MethodShape& shape = *route->shape;
    std::set<InstructionIndex> starts;
    for (const Arc& arc : route->arcs) {
      if (!arc.isStart() && shape.opcode(arc.begin) == machineOpcode(Opcode::monitorenter))
        starts.insert(arc.begin);
    }
    for (const InstructionIndex start : starts) {
      const std::pair place(shape.method.ref(), start);
      const Route* region = builder.buildLockedRegion(*route, start);
      const std::optional<std::uint64_t> cycles =
          region ? Ipet(builder.timed().target(), *region, Ipet::Measure::Cycles).optimum().count()
                 : std::nullopt;
      if (!cycles) unbounded.insert(place);
      const LockTiming none{place.first, start, shape.instruction(start).origin, 0};
      LockTiming& lock = locks.try_emplace(place, none).first->second;
      lock.cycles = std::max(lock.cycles, cycles.value_or(0));
    }
  }
  std::vector<LockTiming> timings;
  for (const auto& [place, lock] : locks) {
    if (!unbounded.contains(place)) timings.push_back(lock);
  }
  return timings;
}

}  // namespace jopt
