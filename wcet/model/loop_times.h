#pragma once

#include "wcet/model/route.h"

namespace jopt {

/// Bounds the loops that have a stated time. Such a loop keeps two back edges for each entry: that of the
/// round in which the time ends, and that of a round that notices too late. They share the time between them,
/// which stands for all the earlier rounds.
void addLoopTimes(Route& route, const Clocks& clocks);

}  // namespace jopt
