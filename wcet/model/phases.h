#pragma once

#include "wcet/model/route.h"

namespace jopt {

/// The cycles of the instructions of an arc, if they start in this phase of the arbiter.
std::uint64_t cyclesFrom(const Target& target, const MethodShape& shape, const Arc& arc, std::uint64_t phase);

/// With several cores, an arc is priced for the worst phase at its start. In a loop without calls, this
/// follows the phase around the loop instead, where that is cheaper.
void followPhases(const Target& target, Route& route);

}  // namespace jopt
