#pragma once

#include <map>
#include <span>

#include "targets/simulator/routine.h"
#include "targets/simulator/simulator.h"

namespace jopt {

/// Follows the frames on the processor's stack through calls, interrupts and switches of threads. It keeps
/// the clock of each context, measures calls, and tells the observers.
class CallStack {
 public:
  struct Frame {
    const Routine* routine;  ///< Null for a fault that the simulator handles itself.
    std::ptrdiff_t top;      ///< Of the words that link it to its caller.
    ActiveCall activation;
  };

  /// `totals` is what the machine has spent since reset.
  CallStack(const MachineState& machine, const ContextClock& totals, const RunOptions& options);

  std::span<const Frame> frames() const { return thread_.frames; }
  ContextId context() const { return thread_.id * contextsPerThread + thread_.suspended.size(); }
  ContextClock clock() const { return *totals_ - elsewhere_; }
  /// Whether what is spent now counts for a measurement, or none was asked for.
  bool isMeasuring() const { return measurements_.empty() || openMeasurements_ > 0; }
  std::vector<Measurement>& measurements() { return measurements_; }

  /// `invoke` is what the call itself has added to the totals.
  void push(const Routine* routine, std::ptrdiff_t top, ActiveCall::Cause cause, InstructionIndex callSite,
            const ContextClock& invoke);
  void pop(const Departure& how);

  /// The scheduler has copied the stack into an array.
  void noteSaved(Word array) { savedIn_ = array; }
  /// It has put another array's content in its place. Says whether that starts a thread, which has no frame
  /// yet.
  bool noteRestored(Word array);

 private:
  struct Thread {
    ContextId id = 0;
    std::vector<Frame> frames;
    std::vector<ContextClock> suspended;  ///< The contexts beneath the running one.
    ContextClock lastClock;               ///< Of the topmost context, while the thread does not run.
  };

  void resume(const ContextClock& clock) { elsewhere_ = *totals_ - clock; }
  void measure(const Frame& frame, const Departure& how);
  bool isSeen(const Frame& frame) const;

  const MachineState* machine_;
  const ContextClock* totals_;
  std::vector<Observer*> observers_;
  ContextClock elsewhere_;  ///< What other contexts than the running one have spent.
  Thread thread_;
  std::map<Word, Thread> waiting_;
  Word savedIn_ = 0;
  ContextId threadCount_ = 1;
  std::vector<Measurement> measurements_;
  unsigned openMeasurements_ = 0;
};

}  // namespace jopt
