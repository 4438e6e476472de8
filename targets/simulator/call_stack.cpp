#include "targets/simulator/call_stack.h"

#include <algorithm>
#include <utility>

namespace jopt {

CallStack::CallStack(const MachineState& machine, const ContextClock& totals, const RunOptions& options)
    : machine_(&machine), totals_(&totals), observers_(options.observers) {
  for (const Method* method : options.measured) measurements_.push_back({.method = method->ref()});
}

void CallStack::push(const Routine* routine, std::ptrdiff_t top, ActiveCall::Cause cause,
                     InstructionIndex callSite, const ContextClock& invoke) {
  if (cause == ActiveCall::Cause::Interrupt) {
    ++thread_.suspended.emplace_back(clock() - invoke).interruptions;
    resume(invoke);
  }
  const Method* method = routine ? routine->method : nullptr;
  const Frame& frame = thread_.frames.emplace_back(
      Frame{routine, top, {method, cause, callSite, totals_->cycles - invoke.cycles, clock() - invoke}});
  if (routine && routine->measurement) ++openMeasurements_;
  if (!isSeen(frame)) return;
  for (Observer* observer : observers_) observer->entered(*machine_, frame.activation);
}

void CallStack::pop(const Departure& how) {
  const Frame& frame = thread_.frames.back();
  if (frame.routine && frame.routine->measurement) measure(frame, how);
  if (isSeen(frame)) {
    for (Observer* observer : observers_) observer->left(*machine_, frame.activation, how);
  }
  if (frame.activation.cause == ActiveCall::Cause::Interrupt) {
    resume(thread_.suspended.back());
    thread_.suspended.pop_back();
  }
  thread_.frames.pop_back();
}

/// The simulator's own calling method is none of the program's.
bool CallStack::isSeen(const Frame& frame) const {
  return !observers_.empty() &&
         (frame.routine == nullptr || frame.routine->code->operations.front().action != action::resumeHost);
}

void CallStack::measure(const Frame& frame, const Departure& how) {
  --openMeasurements_;
  if (how.unwound || frame.activation.cause == ActiveCall::Cause::Resumed) return;
  Measurement& measurement = measurements_[*frame.routine->measurement];
  const std::uint64_t elapsed = totals_->cycles - frame.activation.startCycle;
  const ContextClock own = clock() - frame.activation.start;
  measurement.minCycles = measurement.calls++ == 0 ? elapsed : std::min(measurement.minCycles, elapsed);
  measurement.maxCycles = std::max(measurement.maxCycles, elapsed);
  measurement.totalCycles += elapsed;
  measurement.maxOwnCycles = std::max(measurement.maxOwnCycles, own.cycles - how.reloadCycles);
  const std::uint64_t uncovered =
      own.interruptions != 0 ? std::max(own.missCycles, how.reloadCycles) : how.reloadCycles;
  if (own.cycles - uncovered > measurement.maxCoveredCycles)
    measurement.longestCollected = own.collections != 0;
  measurement.maxCoveredCycles = std::max(measurement.maxCoveredCycles, own.cycles - uncovered);
  measurement.maxMisses = std::max(measurement.maxMisses, own.misses);
  measurement.wasInterrupted |= own.interruptions != 0;
}

bool CallStack::noteRestored(Word array) {
  if (savedIn_ == 0 || savedIn_ == array) return false;
  thread_.lastClock = clock();
  waiting_[std::exchange(savedIn_, 0)] = std::move(thread_);
  auto known = waiting_.extract(array);
  thread_ = known ? std::move(known.mapped()) : Thread{.id = threadCount_++};
  resume(thread_.lastClock);
  return thread_.frames.empty();
}

}  // namespace jopt
