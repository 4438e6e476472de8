#pragma once

#include "optimizer/queue/history.h"

namespace jopt {

/// Each reachable method with its own code, by MethodId. Those that must keep it are logged with the reason.
std::vector<std::shared_ptr<const Version>> firstVersions(const Context& context,
                                                          const OptimizerOptions& options,
                                                          const std::vector<EntryBound>& bounds,
                                                          const RunsByMethod& runs, DecisionLog& log,
                                                          OptimizerResult& result);

/// Cleans up every method for size, and takes the new code where it is smaller and, unless `atAnyCost`, no
/// slower.
void shrinkMethods(const Context& context, MethodTable& table, Steering& steering, History& history,
                   DecisionLog& log, bool atAnyCost);

}  // namespace jopt
