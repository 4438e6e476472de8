#include "wcet/model/stretches.h"

#include "wcet/model/interrupt_control.h"

namespace jopt {

std::set<InstructionIndex> stretchStartsIn(const RouteBuilder& builder, const Walk& walk,
                                           std::span<const Arc> arcs) {
  std::set<InstructionIndex> starts;
  for (const Arc& arc : arcs) {
    if (!arc.isStart() &&
        (walk.shape->opcode(arc.begin) == machineOpcode(Opcode::monitorenter) ||
         interruptControlAt(builder, *walk.shape, walk.path.context, arc.begin).startsStretch()))
      starts.insert(arc.begin);
  }
  return starts;
}

std::optional<std::vector<Arc>> stretchFrom(const RouteBuilder& builder, const Walk& walk,
                                            std::span<const Arc> arcs, InstructionIndex start) {
  const MethodShape& shape = *walk.shape;
  const auto count = [&](InstructionIndex index, Opcode opcode) {
    return shape.opcode(index) == machineOpcode(opcode) ? 1 : 0;
  };
  const auto controlAt = [&](InstructionIndex index) {
    return interruptControlAt(builder, shape, walk.path.context, index);
  };
  const InterruptControl first = controlAt(start);
  const auto ends = [&](const Arc& arc, int depth) {
    if (!first.startsStretch()) return depth == 0;
    return first.masksTimer ? controlAt(arc.last()).unmasksTimer : controlAt(arc.last()).enables;
  };

  std::vector<Arc> stretch = {{start, start, start}};
  std::map<InstructionIndex, int> depths = {{start, 0}};
  for (std::vector<InstructionIndex> pending = {start}; !pending.empty();) {
    const InstructionIndex at = pending.back();
    pending.pop_back();
    if (walk.arcs.endless.contains(at)) return std::nullopt;
    for (Arc arc : arcs) {
      if (arc.isStart() || arc.begin != at) continue;
      const int depth = depths[at] + count(at, Opcode::monitorenter) - count(arc.last(), Opcode::monitorexit);
      if (ends(arc, depth)) {
        arc.next = noInstruction;
      } else if (isReturn(shape.instruction(arc.last()).opcode)) {
        return std::nullopt;
      }
      stretch.push_back(arc);
      if (arc.next == noInstruction) continue;
      const auto [known, isNew] = depths.emplace(arc.next, depth);
      if (known->second != depth) return std::nullopt;
      if (isNew) pending.push_back(arc.next);
    }
  }
  return stretch;
}

}  // namespace jopt
