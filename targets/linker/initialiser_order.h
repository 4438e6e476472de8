#pragma once

#include <vector>

#include "analysis/calls/call_graph.h"
#include "support/diagnostics.h"

namespace jopt {

/// Orders classes that have initialisers so that each comes after those that a JVM would initialise while its
/// own runs, and otherwise as they are given. Where that would be a cycle, reads and writes of static fields
/// count for more than calls, and what is certain for more than what is possible.
std::vector<const Class*> orderInitialisers(const std::vector<const Class*>& classes, const CallGraph& calls,
                                            Diagnostics& diagnostics);

}  // namespace jopt
