#include "analysis/values/context/loop_exits.h"

namespace jopt {

std::vector<LoopExits> LoopExits::of(const Plan& plan) {
  const LoopTree& loops = plan.flow.loops;
  std::vector<LoopExits> all(loops.loops().size());
  const auto use = [&](Slot slot, ssa::BlockId user) {
    if (slot == noSlot || plan.slots[slot].block == ssa::noBlock) return;
    for (LoopId loop = loops.loopOf(plan.slots[slot].block); !loops.contains(loop, user);
         loop = loops[loop].parent) {
      auto& results = all[loop].results_;
      if (std::ranges::find(results, slot, &Result::slot) == results.end()) results.push_back({slot, {}});
    }
  };
  for (const Step& step : plan.steps) {
    const ssa::BlockId block = plan.slots[step.result].block;
    use(step.left, block);
    use(step.right, block);
    if (step.kind != Step::Kind::Operation && step.kind != Step::Kind::Throws) continue;
    for (const Slot operand : plan.operandsOf(step)) use(operand, block);
  }
  for (EdgeIndex index = 0; index < plan.edges.size(); ++index) {
    const Plan::Edge& edge = plan.edges[index];
    for (std::size_t i = 0; i < plan.function.blocks[edge.target].phis.size(); ++i)
      use(plan.argument(edge, i), edge.target);
    for (LoopId loop = loops.loopOf(edge.source); !loops.contains(loop, edge.target);
         loop = loops[loop].parent) {
      all[loop].exits_.push_back({index});
    }
  }
  // The trip count of a later loop looks at whatever describes a value there.
  for (Slot slot = 0; slot < plan.slots.size(); ++slot) {
    const Plan::SlotOrigin& origin = plan.slots[slot];
    if (origin.block == ssa::noBlock) continue;
    const ssa::BlockId scope = origin.scope == ssa::noBlock ? origin.block : origin.scope;
    for (const Loop& later : loops.loops()) {
      if (plan.flow.dominators.dominates(scope, later.header)) use(slot, later.header);
    }
  }
  return all;
}

void LoopExits::reset() {
  for (Result& result : results_) result.value = ValueInfo::none();
  for (Exit& exit : exits_) exit.isTaken = false;
}

unsigned LoopExits::collect(const Evaluation& state) {
  unsigned feasible = 0;
  for (Exit& exit : exits_) {
    if (!state.isFeasible(exit.edge)) continue;
    exit.isTaken = true;
    ++feasible;
  }
  if (feasible == 0) return 0;
  for (Result& result : results_) {
    if (state.isCurrent(result.slot)) result.value = join(result.value, state[result.slot]);
  }
  return feasible;
}

void LoopExits::deliver(Evaluation& state) const {
  for (const Exit& exit : exits_) state.setFeasible(exit.edge, exit.isTaken);
  for (const Result& result : results_) state.define(result.slot, result.value);
}

}  // namespace jopt
