#pragma once

#include <vector>

#include "analysis/calls/call_graph.h"

namespace jopt {

/// The application's methods and all that they can call, in the order of the call graph. That leaves out the
/// boot code and the handlers that nothing uses, which are in every program and meet none of JOP's faults.
std::vector<const Method*> codeRunByApplication(const CallGraph& calls);

}  // namespace jopt
