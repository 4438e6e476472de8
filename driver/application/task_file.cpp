#include "driver/application/task_file.h"

#include <fmt/core.h>

#include "driver/cli/quantities.h"
#include "schedule/tasks/mission_run.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "targets/description/elements.h"

namespace jopt {
namespace {

std::optional<std::uint64_t> timeIn(const DescriptionElement& element, std::string_view attribute,
                                    const Target& target) {
  const std::string* typed = element.find(attribute);
  if (typed == nullptr) return std::nullopt;
  const std::string text = withoutBlanksAround(*typed);
  // A bare number could be cycles, or the microseconds of RtThread.
  const std::optional<std::uint64_t> cycles =
      text.ends_with('s') ? parseCycles(text, target.clockHertz()) : std::nullopt;
  if (cycles.value_or(0) == 0 || *cycles > INT64_MAX >> 12)
    element.fail(fmt::format(
        "{} is '{}', and must be a time above zero with its unit, such as 250us, 1.5ms or 5000 cycles",
        attribute, *typed));
  return cycles;
}

}  // namespace

std::vector<StatedTask> statedTasksOf(Invocation& invocation, const Application& application) {
  const std::optional<std::filesystem::path> file = invocation.arguments().path("tasks");
  if (!file) return {};
  const FlatXml xml = parseFlatXml(readTextFile(*file), file->string(), "tasks");
  xml.root.allowOnly({});
  std::vector<StatedTask> tasks;
  for (const DescriptionElement& element : xml.children) {
    if (element.tag != "task") element.fail(fmt::format("expected <task>, not <{}>", element.tag));
    element.allowOnly({"method", "period", "deadline"});
    StatedTask task{{},
                    timeIn(element, "period", application.target),
                    timeIn(element, "deadline", application.target),
                    element.place};
    const std::string typed = withoutBlanksAround(element.text("method"));
    try {
      task.method = application.method(typed).ref();
    } catch (const BadInput& error) {
      element.fail(error.what());
    }
    if (const auto earlier = std::ranges::find(tasks, task.method, &StatedTask::method);
        earlier != tasks.end())
      element.fail(fmt::format("{} is at {} already", typed, earlier->place));
    tasks.push_back(std::move(task));
  }
  return tasks;
}

Schedule scheduleOf(const Application& application, std::span<const StatedTask> stated) {
  if (!application.usage.isClosed())
    throw BadInput("a schedule is of a whole program: name its class with --main");
  if (!application.target.hasImages())
    throw BadInput(fmt::format("the target '{}' has no scheduler", application.target.name()));
  const Mission mission = findMission(application.program, application.target, application.usage);
  Schedule schedule =
      analyseSchedule(application.program, application.target, application.usage, mission, stated);
  if (std::ranges::none_of(schedule.tasks, &Task::hasJobs)) {
    throw BadInput(
        "the program starts no periodic thread, event or interrupt handler. Put JOP's runtime among the "
        "inputs or the libraries, or name the tasks of its main loop with --tasks.");
  }
  return schedule;
}

}  // namespace jopt
