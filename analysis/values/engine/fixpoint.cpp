#include "analysis/values/engine/fixpoint.h"

#include <array>

#include "analysis/values/engine/trip_count.h"

namespace jopt {
namespace {

using Inputs = Evaluation::Inputs;

/// Flags and signs keep their ranges, and an index stays where its check still counts.
constexpr std::array<std::int64_t, 5> loopThresholds{checkedIndices.low + 1024, -1, 0, 1,
                                                     checkedIndices.high - 1024};

/// Only what comes round the loop is widened, so an inner loop does not blur what an outer one passes in.
PhiValues widenedPhis(const Evaluation& state, ssa::BlockId header) {
  const ssa::Function& function = state.plan().function;
  PhiValues values;
  for (const ssa::Value phi : function.blocks[header].phis) {
    const std::size_t position = values.size();
    const ValueInfo entered = join(state[phi], state.input(header, position, Inputs::Entries));
    values.push_back(
        widen(entered, state.input(header, position, Inputs::BackEdges), function[phi].type, loopThresholds));
  }
  return values;
}

/// Whether the header's last evaluation covered all that now comes to it.
bool isStable(const Evaluation& state, ssa::BlockId header) {
  if (!state.isReached(header)) return !state.hasInput(header, Inputs::All);
  const auto& phis = state.plan().function.blocks[header].phis;
  for (std::size_t i = 0; i < phis.size(); ++i) {
    if (join(state[phis[i]], state.input(header, i, Inputs::All)) != state[phis[i]]) return false;
  }
  return true;
}

void ascend(Evaluation& state, LoopId loop, World* world) {
  const LoopTree& loops = state.plan().flow.loops;
  const auto blocks = state.plan().blocksOf(loop);
  const auto isHeader = [&](ssa::BlockId block) { return loops.loopHeadedBy(block) != noLoop; };
  do {
    for (const ssa::BlockId block : blocks) {
      if (!isHeader(block)) {
        state.evaluate(block, world);
      } else if (state.isReached(block) || state.hasInput(block, Inputs::All)) {
        state.setPhis(block, widenedPhis(state, block));
        state.evaluateBody(block, world);
      }
    }
  } while (!std::ranges::all_of(
      blocks, [&](ssa::BlockId block) { return !isHeader(block) || isStable(state, block); }));
}

/// Returns whether a phi changed.
bool narrowHeader(Evaluation& state, LoopId loop, World* world) {
  const Loop& shape = state.plan().flow.loops[loop];
  if (!state.isReached(shape.header) ||
      !state.hasInput(shape.header, shape.irreducible ? Inputs::All : Inputs::Entries)) {
    state.skip(shape.header);
    return false;
  }
  const auto trips = deriveTripCount(state, loop);
  PhiValues values;
  for (const ssa::Value phi : state.plan().function.blocks[shape.header].phis) {
    ValueInfo value = meet(state[phi], state.input(shape.header, values.size(), Inputs::All));
    if (trips) value.range = meet(value.range, rangeAfterTrips(state, loop, values.size(), trips->backEdges));
    if (value.isNone()) {
      state.skip(shape.header);
      return false;
    }
    values.push_back(value);
  }
  const bool changed = state.setPhis(shape.header, values);
  state.evaluateBody(shape.header, world);
  return changed;
}

}  // namespace

bool reevaluate(Evaluation& state, ssa::BlockId block, World* world) {
  if (const LoopId loop = state.plan().flow.loops.loopHeadedBy(block); loop != noLoop)
    return narrowHeader(state, loop, world);
  state.evaluate(block, world);
  return false;
}

void tighten(Evaluation& state, LoopId loop) {
  constexpr int mostRounds = 4;
  state.stayWithin(&state);
  bool changed = true;
  for (int round = 0; changed && round < mostRounds; ++round) {
    changed = false;
    for (const ssa::BlockId block : state.plan().blocksOf(loop)) changed |= reevaluate(state, block, nullptr);
  }
  state.stayWithin(nullptr);
}

void solveLoop(Evaluation& state, LoopId loop, World* world) {
  ascend(state, loop, world);
  tighten(state, loop);
}

void solve(Evaluation& state, World* world) {
  const Plan& plan = state.plan();
  for (std::size_t position = 0; position < plan.order.size();) {
    const LoopId loop = plan.flow.loops.loopOf(plan.order[position]);
    if (loop == noLoop) {
      state.evaluate(plan.order[position++], world);
    } else {
      solveLoop(state, loop, world);
      position += plan.blocksOf(loop).size();
    }
  }
}

}  // namespace jopt
