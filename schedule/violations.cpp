#include "schedule/violations.h"

#include <fmt/core.h>

namespace jopt {

std::vector<std::string> violationsOf(const Schedule& schedule, std::span<const ObservedTask> observed,
                                      std::uint64_t stackWords) {
  std::vector<std::string> lines;
  const std::uint64_t deepest = std::ranges::max(schedule.demands.byTask, {}, [](const Demand& each) {
                                  return each.stack.words;
                                }).stack.words;
  if (stackWords > deepest)
    lines.push_back(
        fmt::format("the stack held {} words, and its bound is {}; a flow fact or an assumption is broken",
                    stackWords, deepest));
  std::vector<bool> isTaken(schedule.tasks.size());
  for (const ObservedTask& seen : observed) {
    // Threads that are alike keep their order.
    std::size_t i = 0;
    const auto isIt = [&](const Task& task) {
      return task.method == seen.task.method && task.kind == seen.task.kind && task.core == seen.task.core &&
             task.priority == seen.task.priority;
    };
    while (i < isTaken.size() && (isTaken[i] || !isIt(schedule.tasks[i]))) ++i;
    if (i == isTaken.size() || !seen.task.hasJobs()) continue;
    isTaken[i] = true;
    const auto hold = [&](std::string_view what, std::uint64_t most, std::optional<std::uint64_t> bound) {
      if (bound && most > *bound) {
        lines.push_back(
            fmt::format("{} of {} reached {}, and the bound is {}; a flow fact or an assumption is broken",
                        what, displayName(seen.task.method->ref()), most, *bound));
      }
    };
    hold("the response", seen.maxResponse, schedule.responses[i].cycles);
    hold("the allocated words", seen.maxAllocatedWords + seen.maxAllocatedObjects * schedule.headerWords,
         schedule.allocatedWords(i));
  }
  return lines;
}

}  // namespace jopt
