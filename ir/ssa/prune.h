#pragma once

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// Removes the phis that merge only one value or that only other such phis use, and renumbers the nodes that
/// remain. All blocks must be reachable.
void prunePhis(Function& function);

}  // namespace jopt::ssa
