#pragma once

#include "driver/application/application.h"
#include "schedule/schedule.h"

namespace jopt {

constexpr Option tasksOption{"tasks", "FILE.xml",
                             "Deadlines, the least time between interrupts, and the tasks of a main loop."};

/// What `--tasks` says, if it is given. The application must have been prepared.
std::vector<StatedTask> statedTasksOf(Invocation& invocation, const Application& application);

/// Throws BadInput unless the application has a main class and a target with exact times.
Schedule scheduleOf(const Application& application, std::span<const StatedTask> stated);

}  // namespace jopt
