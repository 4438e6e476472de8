#pragma once

#include "schedule/responses.h"
#include "schedule/tasks/thread_registry.h"

namespace jopt {

/// The response times, the stack and the heap of a whole system. The vectors go by task.
struct Schedule {
  std::vector<Task> tasks;  ///< The most urgent first.
  Demands demands;
  std::vector<Response> responses;
  std::uint64_t headerWords = 0;                       ///< Of each object.
  std::optional<std::uint64_t> cyclesUntilHeapIsFull;  ///< At the least, if jobs fill it at a known rate.
  std::vector<std::string> assumptions;

  double utilisation() const;
  bool canMiss(std::size_t task) const {
    return tasks[task].hasJobs() && responses[task].cycles.value_or(UINT64_MAX) > tasks[task].deadline;
  }
  /// Of one job, with headers.
  std::optional<std::uint64_t> allocatedWords(std::size_t task) const;
};

/// The program must be prepared and closed. Throws NoBound and BadInput.
Schedule analyseSchedule(const Program& program, const Target& target, Usage usage, const Mission& mission,
                         std::span<const StatedTask> stated);

/// What a cycle less in each of these methods is worth to the tasks with the least margin.
std::map<MemberRef, double> worthsFor(const Schedule& schedule);

}  // namespace jopt
