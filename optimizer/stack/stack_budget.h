#pragma once

#include <optional>

#include "optimizer/stack/call_chains.h"

namespace jopt {

/// Sees to it that a program which fits JOP's stack still does. New code may go deeper than the input did at
/// the same place only if every chain of calls through that place fits, with all that may interrupt it. So
/// where a depth is unknown, no chain grows.
class StackBudget {
 public:
  /// The methods must still have their first code. `reserve` is OptimizerOptions::stackReserve.
  StackBudget(const Context& context, std::optional<StackDepth> reserve);

  /// Whether the method may have this code. If so, the room that it takes is never given back.
  bool admits(const Method& method, const std::shared_ptr<const Code>& code);

 private:
  StackDepth deepestOf(const FrameUse& frame);
  StackDepth deepestGrowth(const Method& method, const FrameUse& frame);

  const Context& context_;
  std::optional<InputDepths> inputs_;  ///< Both are empty on a target whose stack has no limit.
  std::optional<CallChains> chains_;
};

}  // namespace jopt
