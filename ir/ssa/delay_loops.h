#pragma once

#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

/// Marks the loops that can be there only to pass time: those that change no memory and compute nothing for
/// the code after them, and those that are just a counter and its test, whose limit may be in a field.
void markDelayLoops(Function& function, const ControlFlow& flow);

/// Whether the loop has one variable, a counter that can end it and that serves for nothing else. Unless its
/// operations change memory, such a loop is a delay or a time-out.
bool onlyCounts(const Function& function, const Loop& loop);

/// Whether a method that changes no memory has a loop that can only be there to pass time.
bool isDelay(const Function& function, const LoopTree& loops);

}  // namespace jopt::ssa
