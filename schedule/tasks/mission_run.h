#pragma once

#include "analysis/usage.h"
#include "schedule/tasks/thread_registry.h"

namespace jopt {

/// Finds the threads of a prepared program, by simulating its set-up. Throws NoBound if that does not get to
/// the mission, or if the threads depend on what devices yield.
Mission findMission(const Program& program, const Target& target, const Usage& usage);

}  // namespace jopt
