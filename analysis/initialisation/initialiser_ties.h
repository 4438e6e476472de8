#pragma once

#include <unordered_set>

#include "analysis/calls/call_graph.h"

namespace jopt {

/// Where classes are initialised eagerly, the linker runs an initialiser after those of the classes that its
/// code names, through any call. So even an unused read decides the order. These are the methods that tie an
/// initialiser to that of another class of the application, and whose turn can be told.
std::unordered_set<const Method*> methodsThatOrderInitialisers(const CallGraph& calls);

}  // namespace jopt
