#pragma once

#include "analysis/usage.h"
#include "optimizer/checking/verdicts.h"
#include "targets/target.h"

namespace jopt {

/// Compares two programs that have been prepared for the target: each entry of `usage` with all that it
/// calls, or else each method by itself. If jopt wrote `after`, it trusts what the optimizer does under that
/// usage.
std::vector<MethodVerdict> compareBuilds(const Program& before, const Program& after, const Target& target,
                                         const Usage& usage);

}  // namespace jopt
