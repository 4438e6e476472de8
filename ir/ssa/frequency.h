#pragma once

#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

/// Sets each edge's probability from static heuristics and from the loop facts and expectations on headers.
void estimateProbabilities(Function& function, const ControlFlow& flow);

/// How often each block runs for one call, by the probabilities of the edges.
std::vector<double> blockFrequencies(const Function& function, const ControlFlow& flow);

}  // namespace jopt::ssa
