#pragma once

#include <span>

#include "wcet/results/worst_path.h"

namespace jopt {

/// Sums up the routes, which are as from routesBelow, by method. With `options.path`, the path must have its
/// cycles attributed.
std::vector<MethodTiming> methodTimingsOf(std::span<const Route* const> routes, const WorstPath& path,
                                          const BoundOptions& options);

/// Sets LoopTiming::lead. This solves the linear program again for each loop, and so only for the costliest.
void findLeadsOfLoops(const Ipet& ipet, std::vector<MethodTiming>& methods);

}  // namespace jopt
