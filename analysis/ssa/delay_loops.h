#pragma once

#include "analysis/ssa/control_flow.h"

namespace jopt::ssa {

/// Marks the loops that can be there only to pass time: those that change no memory and compute nothing for
/// the code after them, and those that are just a counter and its test, whose limit may be in a field.
void markDelayLoops(Function& function, const ControlFlow& flow);

}  // namespace jopt::ssa
