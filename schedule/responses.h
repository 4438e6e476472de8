#pragma once

#include "schedule/demands/demands.h"

namespace jopt {

/// The longest time from a task's nominal release to the end of its job.
struct Response {
  std::optional<std::uint64_t> cycles;  ///< Empty if more urgent tasks can keep the processor for ever.

  // What it is made of. Without a bound, these are what is asked for by the deadline.
  std::uint64_t job = 0;
  std::uint64_t blocking = 0;
  std::uint64_t collection = 0;
  std::uint64_t scheduler = 0;
  std::uint64_t interrupts = 0;
  std::uint64_t otherJobs = 0;
  std::uint64_t reloads = 0;

  std::vector<std::uint64_t> releases;  ///< By task, those that delay it.
  std::optional<std::size_t> blocker;   ///< The task with the stretch that blocks it.
  double growth = 0;                    ///< The factor on all jobs up to which it meets its deadline.

  std::uint64_t sum() const {
    return job + blocking + collection + scheduler + interrupts + otherJobs + reloads;
  }
};

/// By task, which are as from listTasks. Those without jobs get an empty one.
std::vector<Response> boundResponses(const Target& target, std::span<const Task> tasks,
                                     const Demands& demands);

}  // namespace jopt
