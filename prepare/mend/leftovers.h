#pragma once

#include "analysis/usage.h"
#include "targets/target.h"

namespace jopt {

/// JOP does not clear the locals of a new frame, and its collector takes any word on the stack for a
/// reference. So a local that is not written yet can keep an array of an earlier call alive, even in the
/// collector's own frames, and whether it does changes with each frame's size. If the application may
/// allocate large arrays, this clears such locals before a collection can start. Returns whether it changed
/// anything.
bool clearLeftovers(Program& program, const Target& target, const Usage& usage);

}  // namespace jopt
