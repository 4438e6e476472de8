#pragma once

#include <span>

#include "wcet/model/route_builder.h"
#include "wcet/results/entry_bound.h"

// Bounds on what an entry takes other than its time. `routes` is as from routesBelow.

namespace jopt {

std::uint64_t stackWordsOf(const Target& target, std::span<const Route* const> routes);

/// Empty if the length of an array has no bound.
std::optional<std::uint64_t> allocatedWordsOf(const Target& target, std::span<const Route* const> routes);

/// Leaves out a lock that its method can still hold when it returns.
std::vector<LockTiming> lockTimingsOf(RouteBuilder& builder, std::span<const Route* const> routes);

}  // namespace jopt
