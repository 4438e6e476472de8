#pragma once

#include <functional>
#include <string>

#include "driver/cli/invocation.h"
#include "wcet/wcet.h"

namespace jopt {

/// The `wcet` command. It hands the first entry's bound to `prefaceFor`, if there is one, and prints the
/// answer before its own summary.
void runWcet(Invocation& invocation,
             const std::function<std::string(const Target&, const EntryBound&)>& prefaceFor);

}  // namespace jopt
