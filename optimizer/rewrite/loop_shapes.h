#pragma once

#include "analysis/values/domain/induction.h"

// Each of these keeps the loop's facts true. The loop must be reducible and have a preheader, and the control
// flow is stale afterwards.

namespace jopt::ssa {

/// Runs the first iterations as copies before the loop.
void peelLoop(Function& function, const ControlFlow& flow, LoopId loop, std::uint64_t iterations);

/// Makes each iteration `factor` of the old ones. A `test` that is known to fail after `test->backEdges`
/// passes stays only in the copy where it does.
void unrollLoop(Function& function, const ControlFlow& flow, LoopId loop, unsigned factor,
                const CounterTest* test);

/// Copies the header's test in front of the loop, so that the old header becomes the end of each iteration.
/// `runsBody` is the most often that the header can stay in the loop, if that is known.
void rotateLoop(Function& function, const ControlFlow& flow, LoopId loop,
                std::optional<std::uint64_t> runsBody);

/// Makes the invariant branch of `block` before the loop, with a copy of the loop for each outcome.
void unswitchLoop(Function& function, const ControlFlow& flow, LoopId loop, BlockId block);

}  // namespace jopt::ssa
