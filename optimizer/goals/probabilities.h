#pragma once

#include <functional>

#include "ir/ssa/control_flow.h"
#include "wcet/wcet.h"

namespace jopt {

struct MethodProfile;

using EdgeWeight = std::function<double(ssa::BlockId from, const ssa::Edge& edge)>;

/// Lets loops repeat as often as their headers expect, and shares out the rest of each split by the weights.
void reweigh(ssa::Function& function, const ssa::ControlFlow& flow, const EdgeWeight& weightOf);

/// Marks a function that was just built with what the analysis found for the entries that reach it: the
/// blocks that cannot run, and the iterations of each loop.
void expectWorstCase(ssa::Function& function, std::span<const MethodTiming* const> timings);

/// Gives a function that was just built the probabilities and iterations that were counted in a run.
void expectProfile(ssa::Function& function, const MethodProfile& profile);

}  // namespace jopt
