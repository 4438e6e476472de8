#pragma once

#include "ir/ssa/control_flow.h"

// Each of these keeps the loop's facts true. The loop must be reducible and have a preheader, and the control
// flow is stale afterwards.

namespace jopt::ssa {

/// Runs the first iterations as copies before the loop.
void peelLoop(Function& function, const ControlFlow& flow, LoopId loop, std::uint64_t iterations);

/// A branch that leaves its loop after an exact number of back edges.
struct CountedExit {
  BlockId block;
  std::size_t edge;
  std::uint64_t backEdges;
};

/// Makes each iteration `factor` of the old ones. The branch of `exit` stays only in the copy where it is
/// taken.
void unrollLoop(Function& function, const ControlFlow& flow, LoopId loop, unsigned factor,
                const CountedExit& exit);

/// What is known of how often a loop's header stays in the loop.
struct HeaderStays {
  std::optional<std::uint64_t> atMost;
  bool alwaysRepeats = false;  ///< The loop has no other way out, so each stay leads to a back edge.
};

/// Copies the header's test in front of the loop, so that the old header becomes the end of each iteration.
void rotateLoop(Function& function, const ControlFlow& flow, LoopId loop, const HeaderStays& stays);

/// Makes the invariant branch of `block` before the loop, with a copy of the loop for each outcome.
void unswitchLoop(Function& function, const ControlFlow& flow, LoopId loop, BlockId block);

}  // namespace jopt::ssa
