#pragma once

#include "report/setting.h"
#include "schedule/observed/job_tracker.h"

namespace jopt {

/// In the trace event format, which Perfetto opens: one track for the processor, and one for each task's
/// jobs.
std::string timelineJson(const Setting& setting, std::span<const ObservedTask> tasks,
                         std::span<const TimeSlice> slices);

}  // namespace jopt
