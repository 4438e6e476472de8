#include "optimizer/stack/stack_budget.h"

#include <algorithm>

namespace jopt {

StackBudget::StackBudget(const Context& context, std::optional<StackDepth> reserve) : context_(context) {
  if (!context.target.traits().stackIsSmall) return;
  inputs_.emplace(context);
  chains_.emplace(context, *inputs_, std::min(reserve.value_or(unknownDepth), unknownDepth));
}

StackDepth StackBudget::deepestOf(const FrameUse& frame) {
  StackDepth deepest = std::ranges::max(frame.heights);
  for (const FrameUse::Call& call : frame.calls)
    deepest = std::max(deepest, call.base + chains_->below(call.callee));
  return deepest;
}

/// The most that a chain takes from the start of the frame on, of those that are deeper than in the input.
/// Zero if none is.
StackDepth StackBudget::deepestGrowth(const Method& method, const FrameUse& frame) {
  StackDepth deepest = 0;
  const auto note = [&](InstructionIndex at, StackDepth depth) {
    if (depth > deepest && depth > inputs_->reachedWith(method, frame.originOf(at))) deepest = depth;
  };
  for (InstructionIndex at = 0; at < frame.heights.size(); ++at) note(at, frame.heights[at]);

  for (const FrameUse::Call& call : frame.calls) {
    const Origin origin = frame.originOf(call.instruction);
    const auto isTwin = [&](const FrameUse::Call& other) {
      return other.callee == call.callee && frame.originOf(other.instruction) == origin;
    };
    // The calls of one line pair off in their order, if there are as many as before.
    const std::vector<unsigned> bases = inputs_->basesOf(method, origin, call.callee);
    const bool pairsOff = std::ranges::count_if(frame.calls, isTwin) == std::ssize(bases);
    const bool isNoHigher = pairsOff ? call.base <= bases[std::count_if(frame.calls.data(), &call, isTwin)]
                                     : !bases.empty() && call.base <= std::ranges::min(bases);
    if (!isNoHigher) note(call.instruction, call.base + chains_->below(call.callee));
  }
  return deepest;
}

bool StackBudget::admits(const Method& method, const std::shared_ptr<const Code>& code) {
  if (!chains_) return true;
  const FrameUse frame(context_, method, code);
  const auto fits = [&] {
    if (chains_->around(method) + deepestOf(frame) <= context_.target.limits().stackWords) return true;
    const StackDepth growth = deepestGrowth(method, frame);
    return growth == 0 || chains_->around(method) + growth <= context_.target.limits().stackWords;
  };
  if (!fits()) return false;
  // A method that also runs in an interrupt may lie on the stack twice.
  chains_->add(method, frame);
  if (fits()) return true;
  chains_->undoLastAdd();
  return false;
}

}  // namespace jopt
