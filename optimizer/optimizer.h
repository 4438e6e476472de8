#pragma once

#include <string>
#include <vector>

#include "optimizer/queue/options.h"
#include "optimizer/queue/result.h"
#include "support/diagnostics.h"
#include "wcet/wcet.h"

namespace jopt {

/// The names that `disabledKinds` takes.
std::vector<std::string> optimizationKinds();

/// Rewrites a program that has been prepared for the target. Throws DemandNotMet, naming the smallest size
/// that it can reach, if a size limit is below that. A deadline that is out of reach leaves the best bound in
/// the result.
OptimizerResult optimize(Program& program, const Target& target, const Usage& usage,
                         const OptimizerOptions& options, Diagnostics& diagnostics);

}  // namespace jopt
