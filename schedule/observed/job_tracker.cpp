#include "schedule/observed/job_tracker.h"

namespace jopt {

JobTracker::Tracked& JobTracker::add(Task task) {
  for (const StatedTask& line : stated_) {
    if (line.names(task)) line.applyTo(task);
  }
  if (task.deadline == 0) task.deadline = task.period;
  return tasks_.emplace_back(Tracked{{task}});
}

void JobTracker::startMission() {
  firstThread_ = tasks_.size();
  for (const Task& thread : mission().threads) {
    Tracked& tracked = add(thread);
    if (thread.kind == Task::Kind::Periodic) tracked.release = mission().firstRelease + thread.offset;
  }
}

void JobTracker::entered(const MachineState& machine, const ActiveCall& call) {
  registry_.entered(machine, call);
  if (machine.context() != running_) switchTo(machine.context(), call.startCycle);
  if (call.cause == ActiveCall::Cause::Interrupt) enterInterrupt(call.startCycle);
  const Method* method = call.method;
  if (method == nullptr || method->isStatic() || call.cause == ActiveCall::Cause::Resumed) return;
  const ThreadContract& contract = *target_.description().threads;
  const auto taskOfReceiver = [&]() -> std::optional<std::size_t> {
    const std::optional<std::size_t> thread =
        registry_.hasStarted() ? registry_.threadOf(machine.local(0)) : std::nullopt;
    return thread ? std::optional(firstThread_ + *thread) : std::nullopt;
  };

  if (interruptTaken_ && method->name == "run") {
    const std::uint64_t taken = *std::exchange(interruptTaken_, std::nullopt);
    if (target_.semantics().isRuntimeClass(method->owner)) return;
    const auto isIt = [&](const Tracked& other) {
      return other.seen.task.kind == Task::Kind::Interrupt && other.seen.task.method == method;
    };
    const std::size_t task = std::ranges::find_if(tasks_, isIt) - tasks_.begin();
    if (task == tasks_.size()) add({.kind = Task::Kind::Interrupt, .method = method, .root = method});
    tasks_[task].release = taken;
    tasksOfContexts_[running_] = task;
  } else if (method->name == "run" && running_ != 0 && !tasksOfContexts_.contains(running_)) {
    if (const std::optional<std::size_t> task = taskOfReceiver()) {
      tasksOfContexts_[running_] = *task;
      tasks_[*task].isWaiting = false;
    }
  } else if (method->owner == contract.owner && contract.fire.matches(method->ref())) {
    // The runtime loses an event that comes while the last one is not done.
    const std::optional<std::size_t> task = taskOfReceiver();
    if (task && !tasks_[*task].release)
      std::tie(tasks_[*task].release, tasks_[*task].firer) = std::pair(call.startCycle, running_);
  } else if (method->owner == contract.owner && contract.isWait(method->ref())) {
    enterWait(machine, call);
  }
}

/// A thread that is preempted within the runtime may not have got to the store that fires or clears an event.
void JobTracker::enterInterrupt(std::uint64_t now) {
  interruptTaken_ = now;
  const auto beneath = tasksOfContexts_.find(running_ - 1);
  for (Tracked& tracked : tasks_) {
    if (tracked.firer == running_ - 1 && tracked.release) tracked.release = now;
  }
  if (beneath == tasksOfContexts_.end()) return;
  Tracked& own = tasks_[beneath->second];
  if (own.seen.task.kind == Task::Kind::Event && own.isWaiting) own.release.reset();
}

void JobTracker::enterWait(const MachineState& machine, const ActiveCall& call) {
  const auto known = tasksOfContexts_.find(running_);
  if (known == tasksOfContexts_.end()) return;
  Tracked& tracked = tasks_[known->second];
  tracked.isWaiting = true;
  tracked.firer.reset();
  const std::uint64_t next = tracked.release.value_or(0) + tracked.seen.task.period;
  endJob(known->second, call.startCycle, machine.clock());
  if (tracked.seen.task.kind == Task::Kind::Periodic) tracked.release = next;
}

void JobTracker::left(const MachineState& machine, const ActiveCall& call, const Departure& how) {
  const bool hadStarted = registry_.hasStarted();
  registry_.left(machine, call, how);
  if (registry_.hasStarted() && !hadStarted) startMission();
  if (machine.context() != running_) switchTo(machine.context(), machine.cycles());
  if (call.method == nullptr) return;
  const Description& description = target_.description();
  const auto known = tasksOfContexts_.find(running_);
  if (call.cause == ActiveCall::Cause::Interrupt) {
    if (known != tasksOfContexts_.end()) {
      tasks_[known->second].atStart = {};
      endJob(known->second, machine.cycles(), machine.clock());
    }
    switchTo(running_ - 1, machine.cycles());
    tasksOfContexts_.erase(running_ + 1);
  } else if (call.method->owner == description.threads->owner &&
             description.threads->isWait(call.method->ref())) {
    if (known == tasksOfContexts_.end()) return;
    Tracked& tracked = tasks_[known->second];
    tracked.isWaiting = false;
    // After an overrun, the runtime counts the next period from now.
    const bool overran = tracked.seen.task.kind == Task::Kind::Periodic && machine.operand(0) == 0;
    if (overran) tracked.release = call.startCycle;
  } else if (call.method->owner == description.threads->owner &&
             description.threads->fire.matches(call.method->ref())) {
    for (Tracked& tracked : tasks_) {
      if (tracked.firer == running_) tracked.firer.reset();
    }
  } else if (known != tasksOfContexts_.end() && call.method == tasks_[known->second].seen.task.root &&
             running_ % contextsPerThread == 0) {
    endJob(known->second, machine.cycles(), machine.clock());
  } else if (description.collector && call.method->owner == description.collector->start.owner &&
             description.collector->start.matches(call.method->ref())) {
    note({TimeSlice::Kind::Collection, std::nullopt, call.startCycle, machine.cycles()});
  }
}

void JobTracker::endJob(std::size_t task, std::uint64_t end, const ContextClock& clock) {
  Tracked& tracked = tasks_[task];
  ObservedTask& seen = tracked.seen;
  // A job that starts early may be done before its release.
  const std::uint64_t release = std::min(std::exchange(tracked.release, std::nullopt).value_or(end), end);
  const ContextClock spent = clock - std::exchange(tracked.atStart, clock);
  const bool misses = seen.task.deadline != 0 && end - release > seen.task.deadline;
  ++seen.jobs;
  seen.missed += misses ? 1 : 0;
  seen.maxResponse = std::max(seen.maxResponse, end - release);
  seen.maxAllocatedWords = std::max(seen.maxAllocatedWords, spent.allocatedWords);
  seen.maxAllocatedObjects = std::max(seen.maxAllocatedObjects, spent.allocatedObjects);
  note({misses ? TimeSlice::Kind::MissedJob : TimeSlice::Kind::Job, task, release, end});
}

void JobTracker::switchTo(ContextId context, std::uint64_t now) {
  const auto known = tasksOfContexts_.find(running_);
  if (now > runningSince_) {
    note({TimeSlice::Kind::Running,
          known == tasksOfContexts_.end() ? std::nullopt : std::optional(known->second), runningSince_, now,
          running_ % contextsPerThread != 0});
  }
  running_ = context;
  runningSince_ = std::max(runningSince_, now);
}

void JobTracker::note(const TimeSlice& slice) {
  if (timeline_.size() < mostSlices_) timeline_.push_back(slice);
}

std::vector<ObservedTask> JobTracker::tasksAt(std::uint64_t end) const {
  std::vector<ObservedTask> tasks;
  for (const Tracked& tracked : tasks_) {
    if (tracked.seen.task.core != 0) continue;
    ObservedTask& seen = tasks.emplace_back(tracked.seen);
    if (tracked.release && seen.task.deadline != 0 && end > *tracked.release + seen.task.deadline)
      ++seen.missed;
  }
  return tasks;
}

}  // namespace jopt
