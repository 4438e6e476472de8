#pragma once

#include "analysis/call_graph.h"

namespace jopt {

/// Removes the input classes and members that nothing can reach. Analyses of the program are stale
/// afterwards.
void removeUnreachable(Program& program, const Semantics& semantics, const Usage& usage);

}  // namespace jopt
