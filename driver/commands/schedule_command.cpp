#include <fmt/format.h>

#include "driver/application/task_file.h"
#include "driver/commands/commands.h"
#include "report/html/schedule_page.h"
#include "support/error.h"

namespace jopt {
namespace {

void runSchedule(Invocation& invocation) {
  Application application(invocation);
  application.prepare(invocation.diagnostics());
  const Schedule schedule = scheduleOf(application, statedTasksOf(invocation, application));

  const Setting setting = application.setting();
  if (invocation.wantsJson()) invocation.writeJson(scheduleJson(setting, schedule));
  if (invocation.arguments().has("html")) invocation.writeTo("html", schedulePage(setting, schedule));
  invocation.flushWarnings();
  invocation.print(scheduleSummary(setting, schedule));
  const std::vector<std::string> failures = failuresOf(setting, schedule);
  if (!failures.empty()) throw DemandNotMet(fmt::to_string(fmt::join(failures, "\n")));
}

}  // namespace

Command scheduleCommand() {
  return {.name = "schedule",
          .synopsis = "INPUT... --main CLASS [--tasks FILE.xml] [OPTION]...",
          .summary = "Bound the response time, the stack and the heap of each task.",
          .example = "jopt schedule app.jar --library jop-runtime.jar --main app.Main --source-path src",
          .options = Options{tasksOption, jsonOption, htmlOption} + applicationOptions(),
          .run = runSchedule};
}

}  // namespace jopt
