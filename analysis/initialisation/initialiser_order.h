#pragma once

// The parts of ClassInitialisation that concern the order at boot. All rest on classStartedBy.

#include <unordered_set>
#include <vector>

#include "analysis/calls/call_graph.h"
#include "support/diagnostics.h"

namespace jopt {

/// The class that the instruction would initialise on a JVM, or nothing.
Symbol classStartedBy(const Program& program, const Instruction& instruction);

std::vector<const Class*> orderInitialisers(const std::vector<const Class*>& classes, const CallGraph& calls,
                                            Diagnostics& diagnostics);
std::unordered_set<const Method*> methodsBelowInitialisers(const CallGraph& calls);
std::unordered_set<const Method*> methodsThatOrderInitialisers(const CallGraph& calls);

}  // namespace jopt
