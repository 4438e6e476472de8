#pragma once

#include <optional>

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// Pruned SSA with no redundant phis, with delay loops marked, even probabilities, and no flow
/// facts. Nothing is folded, so each reachable operation and branch of the code has its node or
/// exit. Empty if the code has subroutines, or misuses its stack or its locals.
std::optional<Function> build(const Method& method, const Code& code);

}  // namespace jopt::ssa
