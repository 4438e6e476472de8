#pragma once

#include <span>

#include "wcet/model/route_builder.h"
#include "wcet/results/entry_bound.h"

// Bounds on what an entry takes other than its time.

namespace jopt {

/// Leaves out a lock that its method can still hold when it returns. `routes` is as from routesBelow.
std::vector<LockTiming> lockTimingsOf(RouteBuilder& builder, std::span<const Route* const> routes);

/// Whether an allocation on one of the routes can start a garbage collection.
bool mayCollect(const RouteBuilder& builder, std::span<const Route* const> routes);

}  // namespace jopt
