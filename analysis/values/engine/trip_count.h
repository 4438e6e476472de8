#pragma once

#include "analysis/values/engine/evaluation.h"

// Bounds on a loop, read off an evaluation whose slots cover all its iterations. They go by how the header's
// phis advance and by what is known of them on the back edges, so they do not depend on the loop's shape.

namespace jopt {

struct TripCount {
  std::uint64_t backEdges;  ///< At most, for each entry.
  bool isExact = false;     ///< Unless another exit is taken.
  bool isVague = false;     ///< It says little more than that an int is finite.
};

std::optional<TripCount> deriveTripCount(const Evaluation& state, LoopId loop);

/// The most back edges for each entry of the enclosing loop, where each entry goes on from where the last
/// stopped.
std::optional<std::uint64_t> deriveTripsWithinParent(const Evaluation& state, LoopId loop);

/// What the header's phi at this position can be, given what enters the loop and how often it repeats.
Range rangeAfterTrips(const Evaluation& state, LoopId loop, std::size_t phi, std::uint64_t backEdges);

}  // namespace jopt
