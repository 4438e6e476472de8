#pragma once

#include "analysis/calls/call_graph.h"
#include "prepare/mend/patches.h"
#include "targets/target.h"

namespace jopt {

/// A fault of the hardware sets only the low bits of the cause, so the bit of an earlier division by zero
/// stays. The runtime does not know that cause, and hangs. If the application may catch such a division, this
/// clears the stale bit wherever the runtime reads the cause. Returns whether it did.
bool clearStaleCauses(const CallGraph& calls, const Target& target, Patches& patches);

}  // namespace jopt
