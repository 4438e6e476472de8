#pragma once

#include <span>

#include "schedule/tasks/thread_registry.h"

namespace jopt {

/// What a run has shown of one task.
struct ObservedTask {
  Task task;
  std::uint64_t jobs = 0;
  std::uint64_t maxResponse = 0;
  std::uint64_t missed = 0;
  std::uint64_t maxAllocatedWords = 0;  ///< Without headers.
  std::uint64_t maxAllocatedObjects = 0;
};

/// A piece of the timeline. Times are cycles since reset.
struct TimeSlice {
  enum class Kind { Running, Job, MissedJob, Collection };

  Kind kind;
  std::optional<std::size_t> task;  ///< Empty for the runtime, and for the main thread.
  std::uint64_t begin;
  std::uint64_t end;
  bool isInterrupt = false;
};

/// Measures the jobs of threads and interrupt handlers in a run.
class JobTracker : public Observer {
 public:
  /// `stated` must outlive it. It keeps up to `mostSlices` of the timeline.
  JobTracker(const Program& program, const Target& target, std::span<const StatedTask> stated,
             std::size_t mostSlices)
      : target_(target), stated_(stated), registry_(program, target), mostSlices_(mostSlices) {}

  void entered(const MachineState& machine, const ActiveCall& call) override;
  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override;

  const Mission& mission() const { return registry_.mission(); }
  /// A job that is not done by then, and is past its deadline, counts as missed. It sees only the first core.
  std::vector<ObservedTask> tasksAt(std::uint64_t end) const;
  const std::vector<TimeSlice>& timeline() const { return timeline_; }

 private:
  struct Tracked {
    ObservedTask seen;
    std::optional<std::uint64_t> release;  ///< Of the job that runs, or comes next.
    ContextClock atStart;
    bool isWaiting = true;
    std::optional<ContextId> firer;  ///< Of an event, while that is within the call.
  };

  Tracked& add(Task task);
  void startMission();
  void enterInterrupt(std::uint64_t now);
  void enterWait(const MachineState& machine, const ActiveCall& call);
  void endJob(std::size_t task, std::uint64_t end, const ContextClock& clock);
  void switchTo(ContextId context, std::uint64_t now);
  void note(const TimeSlice& slice);

  const Target& target_;
  std::span<const StatedTask> stated_;
  ThreadRegistry registry_;
  std::size_t mostSlices_;
  std::vector<Tracked> tasks_;
  std::size_t firstThread_ = 0;  ///< In `tasks_`. Handlers that ran during the set-up come before it.
  std::map<ContextId, std::size_t> tasksOfContexts_;
  std::optional<std::uint64_t> interruptTaken_;  ///< Until its handler is entered.
  ContextId running_ = 0;
  std::uint64_t runningSince_ = 0;
  std::vector<TimeSlice> timeline_;
};

}  // namespace jopt
