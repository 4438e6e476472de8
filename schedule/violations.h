#pragma once

#include "schedule/observed/job_tracker.h"
#include "schedule/schedule.h"

namespace jopt {

/// A line for each response, allocation and depth of the stack that is above its bound.
std::vector<std::string> violationsOf(const Schedule& schedule, std::span<const ObservedTask> observed,
                                      std::uint64_t stackWords);

}  // namespace jopt
