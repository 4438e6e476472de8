#pragma once

#include "wcet/model/route_builder.h"

// Stretches of code that run with interrupts off.

namespace jopt {

/// The instructions among the arcs of a walk that take a lock, or turn the interrupts off by a store.
std::set<InstructionIndex> stretchStartsIn(const RouteBuilder& builder, const Walk& walk,
                                           std::span<const Arc> arcs);

/// The paths among the arcs from `start` until that is undone, the job ends, or an exception leaves the
/// method. Empty if the method can return before that, or may never go on.
std::optional<std::vector<Arc>> stretchFrom(const RouteBuilder& builder, const Walk& walk,
                                            std::span<const Arc> arcs, InstructionIndex start);

}  // namespace jopt
