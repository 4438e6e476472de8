#pragma once

#include <vector>
#include "optimizer/checking/self_check.h"
#include "optimizer/context/context.h"
#include "optimizer/goals/method_runs.h"
#include "optimizer/queue/options.h"
#include "optimizer/queue/result.h"

namespace jopt {

/// Cleans up every method, and then runs the queue until nothing gains or the size limit of `result` is
/// reached. `bounds` are those of the program as `context` saw it. Throws DemandNotMet.
Absorptions runRounds(Program& program, Context& context, const OptimizerOptions& options,
                      const std::vector<EntryBound>& bounds, const RunsByMethod& runs,
                      OptimizerResult& result);

}  // namespace jopt
