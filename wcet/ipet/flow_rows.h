#pragma once

#include "wcet/ipet/subproblem.h"

namespace jopt {

/// Adds a copy of the route: a variable for each arc, the rows that keep the flow whole, and those of its
/// limits. Costs and callees are left to the caller.
std::uint32_t addRouteCopy(Subproblem& problem, const Route& route);

/// The variables of the arcs that enter the loop or, for noLoop, the route.
std::vector<VariableId> entriesOf(const RouteCopy& copy, LoopId loop);

}  // namespace jopt
