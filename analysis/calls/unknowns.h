#pragma once

#include "analysis/calls/call_graph.h"
#include "support/diagnostics.h"

namespace jopt {

/// Whether the method's code needs a class or a member that nothing supplies, so that it must stay as it is.
bool dependsOnMissingClass(const CallGraph& calls, const Method& method);

/// Gives one warning for all missing classes, and one for all reflection that cannot be followed.
void warnAboutUnknowns(const CallGraph& calls, Diagnostics& diagnostics);

}  // namespace jopt
