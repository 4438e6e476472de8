#pragma once

#include "analysis/values/context/activations.h"

namespace jopt {

/// Solves a fresh activation, with each call evaluated for what it passes, and each field followed from its
/// stores to its loads.
void walkActivation(Activations& activations, AbstractActivation& activation);

}  // namespace jopt
