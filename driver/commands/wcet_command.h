#pragma once

#include <functional>

#include "driver/cli/invocation.h"
#include "wcet/wcet.h"

namespace jopt {

/// The `wcet` command. It hands the first entry's bound to `onBound`, if there is one, before its own
/// reports.
void runWcet(Invocation& invocation, const std::function<void(const Target&, const EntryBound&)>& onBound);

}  // namespace jopt
