#pragma once

#include <span>

#include "wcet/model/route_builder.h"
#include "wcet/results/entry_bound.h"

namespace jopt {

/// Lists all that a bound over these routes rests on.
void addAssumptions(const RouteBuilder& builder, std::span<const Route* const> routes, EntryBound& bound);

/// Such as `A.java:3, 7; b.facts:2`.
std::string listOfSources(const std::set<FactSource>& sources);

}  // namespace jopt
