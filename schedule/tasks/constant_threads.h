#pragma once

#include "analysis/cache/analyses.h"
#include "schedule/tasks/thread_registry.h"

namespace jopt {

/// Whether no run of the set-up can make other threads than those of the mission, whatever devices yield.
/// That is so if each call that makes or places a thread has constant numbers, stands in no loop, and was
/// seen.
bool hasConstantThreads(const Analyses& analyses, const ThreadContract& contract, const Mission& mission);

}  // namespace jopt
