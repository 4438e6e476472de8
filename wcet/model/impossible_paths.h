#pragma once

#include "ir/ssa/control_flow.h"
#include "wcet/model/route.h"

namespace jopt {

/// A limit for each two ways of branches that the solver proves cannot both be taken in one round of their
/// loop, or in one call.
std::vector<FlowLimit> impossiblePathsOf(const MethodShape& shape, const ssa::Function& function,
                                         const ssa::ControlFlow& flow);

}  // namespace jopt
