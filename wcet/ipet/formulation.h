#pragma once

#include "wcet/ipet/ipet.h"

namespace jopt {

/// The subproblem of one call of `route`, unsolved. Those that it calls are added to `ipet` on the way, so it
/// must be the next to be added.
Subproblem formulate(Ipet& ipet, const Route& route, EntryCall call);

}  // namespace jopt
