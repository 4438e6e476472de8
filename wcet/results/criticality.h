#pragma once

#include <map>
#include <span>
#include <vector>

#include "wcet/model/route.h"

namespace jopt {

/// For each arc of each route, by their ids, the longest path through it over the longest of all. The paths
/// are estimated on the loop tree, with each loop at its own bound and no cache miss. `routes` is as from
/// routesBelow.
std::map<std::uint32_t, std::vector<float>> estimateCriticality(std::span<const Route* const> routes);

}  // namespace jopt
