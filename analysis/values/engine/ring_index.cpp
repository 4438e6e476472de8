#include "analysis/values/engine/ring_index.h"

#include <bit>

namespace jopt {
namespace {

/// `(index + 1) & (size - 1)` or `(index + 1) % size`.
struct RingStep {
  ssa::Value index;
  std::int64_t size;
  bool operator==(const RingStep&) const = default;
};

std::optional<RingStep> ringStepOf(const Evaluation& state, ssa::Value value) {
  const Plan& plan = state.plan();
  const ssa::Node& node = plan.function[value];
  if ((!node.is(Opcode::iand) && !node.is(Opcode::irem)) || !state.isCurrent(value)) return std::nullopt;
  const OffsetValue next = splitOffset(plan.function, node.operands[0]);
  const std::optional<std::int64_t> right = state[plan.steps[plan.slots[value].step].right].range.constant();
  if (next.offset != 1 || right.value_or(0) <= 0) return std::nullopt;
  if (node.is(Opcode::iand))
    return std::has_single_bit<std::uint64_t>(*right + 1) ? std::optional(RingStep{next.base, *right + 1})
                                                          : std::nullopt;
  return state[next.base].range.isWithin(0, INT32_MAX - 1) ? std::optional(RingStep{next.base, *right})
                                                           : std::nullopt;
}

/// What each back edge does to the phi, if that is one step round one ring.
std::optional<RingStep> stepOfPhi(const Evaluation& state, ssa::BlockId header, std::size_t position) {
  const Plan& plan = state.plan();
  std::optional<RingStep> common;
  for (const EdgeIndex index : plan.blocks[header].incoming) {
    const Plan::Edge& edge = plan.edges[index];
    if (!edge.isBackEdge || !state.isFeasible(index)) continue;
    const std::optional<RingStep> step = ringStepOf(state, plan.slots[plan.argument(edge, position)].value);
    if (!step || step->index != plan.function.blocks[header].phis[position] ||
        common.value_or(*step) != *step)
      return std::nullopt;
    common = step;
  }
  return common;
}

}  // namespace

std::optional<std::uint64_t> countRoundsOfRing(const Evaluation& state, LoopId loop, const LoopTest& test) {
  if (test.stays.condition != Opcode::if_icmpne) return std::nullopt;
  const Plan& plan = state.plan();
  const ssa::BlockId header = plan.flow.loops[loop].header;
  for (std::size_t position = 0; position < plan.function.blocks[header].phis.size(); ++position) {
    const std::optional<RingStep> step = stepOfPhi(state, header, position);
    if (!step) continue;
    for (const auto& [moving, fixed] :
         {std::pair(test.stays.left, test.stays.right), std::pair(test.stays.right, test.stays.left)}) {
      const ssa::BlockId home = plan.slots[fixed].block;
      if ((moving != step->index && ringStepOf(state, moving) != step) ||
          (home != ssa::noBlock && plan.flow.loops.contains(loop, home)) ||
          !state[plan.slotAt(fixed, header)].range.isWithin(0, step->size - 1))
        continue;
      // An index that starts outside the ring is on it after one step.
      const bool startsOnRing =
          state.input(header, position, Evaluation::Inputs::Entries).range.isWithin(0, step->size - 1);
      return step->size - (startsOnRing ? 1 : 0);
    }
  }
  return std::nullopt;
}

}  // namespace jopt
