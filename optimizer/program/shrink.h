#pragma once

#include "analysis/calls/call_graph.h"

namespace jopt {

enum class UnusedHandlers {
  Keep,
  /// Empties the runtime's handlers for floating-point arithmetic, long division and multianewarray where no
  /// reachable code needs them. They keep their places. Later rewrites must not bring in those bytecodes.
  Empty,
};

/// Two instructions that throw, for a method that must have code but never runs.
std::shared_ptr<const Code> codeThatNeverRuns(const Method& method, Origin origin);

/// Removes the input classes and members that nothing can reach. A method that is named and never runs keeps
/// its declaration and loses its code. Analyses of the program are stale afterwards.
void removeUnreachable(Program& program, const Semantics& semantics, const Usage& usage,
                       UnusedHandlers handlers = UnusedHandlers::Keep);

}  // namespace jopt
