#include "schedule/tasks/task_list.h"

#include <fmt/format.h>

#include "analysis/calls/threads.h"
#include "analysis/reach/roots.h"
#include "support/error.h"

namespace jopt {
namespace {

void apply(const StatedTask& stated, Task& task) {
  if (task.kind == Task::Kind::Background)
    throw BadInput(fmt::format("{}: {} is always ready, so it has no period or deadline", stated.place,
                               displayName(stated.method)));
  if (task.kind == Task::Kind::Periodic && stated.period.value_or(task.period) != task.period) {
    throw BadInput(fmt::format("{}: the code gives {} a period of {} cycles, and not {}", stated.place,
                               displayName(stated.method), task.period, *stated.period));
  }
  stated.applyTo(task);
}

/// A method that is no other task's is called by the main loop.
void applyAll(const CallGraph& calls, std::span<const StatedTask> stated, const Thread& main,
              std::vector<Task>& tasks) {
  for (const StatedTask& line : stated) {
    const Method* method = calls.program().resolveMethod(line.method);
    const auto isNamed = [&](const Task& task) { return line.names(task); };
    if (std::ranges::none_of(tasks, isNamed)) {
      if (std::ranges::count(main.methods, method) == 0) {
        throw BadInput(fmt::format("{}: {} is no thread or handler, and the main thread does not call it",
                                   line.place, displayName(line.method)));
      }
      tasks.push_back({.kind = Task::Kind::MainLoop, .method = method, .root = method, .urgency = INT64_MIN});
    }
    for (Task& task : tasks) {
      if (isNamed(task)) apply(line, task);
    }
  }
}

}  // namespace

std::vector<Task> listTasks(const CallGraph& calls, const Mission& mission,
                            std::span<const StatedTask> stated) {
  std::vector<Task> tasks = mission.threads;
  const std::vector<Thread> threads = findThreads(calls);
  for (const Thread& thread : threads) {
    if (thread.kind == Thread::Kind::Interrupt && !thread.body->isStatic() &&
        !calls.semantics().isRuntimeClass(thread.body->owner))
      tasks.push_back(
          {.kind = Task::Kind::Interrupt, .method = thread.body, .root = thread.body, .urgency = INT64_MAX});
  }
  applyAll(calls, stated, threads.front(), tasks);
  const Method* main = mainOf(calls.program(), *calls.program().findClass(calls.usage().mainClass));
  if (main == nullptr) throw BadInput("the main class has no method main");
  tasks.push_back({.kind = Task::Kind::Background, .method = main, .root = main, .urgency = INT64_MIN});
  std::ranges::stable_sort(tasks, std::greater(), &Task::urgency);

  std::set<std::string> missing;
  for (Task& task : tasks) {
    if (task.deadline == 0) task.deadline = task.period;
    if (task.hasJobs() && task.period == 0)
      missing.insert(fmt::format(R"(<task method="{}" period="TIME"/>)", displayName(task.method->ref())));
  }
  if (missing.empty()) return tasks;
  throw NoBound(
      fmt::format("the code does not say how often these can be released. Put the least time between two "
                  "releases, such as 500us, into a file for --tasks:\n<tasks>\n  {}\n</tasks>",
                  fmt::join(missing, "\n  ")));
}

}  // namespace jopt
