#pragma once

#include <span>

#include "analysis/calls/call_graph.h"
#include "schedule/tasks/thread_registry.h"

namespace jopt {

/// All tasks of a closed program, the most urgent first and the main thread last. Throws NoBound with the
/// lines that are missing from the file, and BadInput for one that contradicts the code.
std::vector<Task> listTasks(const CallGraph& calls, const Mission& mission,
                            std::span<const StatedTask> stated);

}  // namespace jopt
