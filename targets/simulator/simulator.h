#pragma once

#include <functional>
#include <string>
#include <vector>

#include "targets/linker/image.h"
#include "targets/simulator/environment.h"
#include "targets/target.h"

namespace jopt {

/// A call of a static method that the simulator makes in place of main.
struct DirectCall {
  const Method* method;
  std::vector<Word> arguments;      ///< Those that are missing are zero.
  std::optional<CacheState> cache;  ///< Set just before the call.
};

struct RunOptions {
  /// Made in order once the class initialisers have run. If there are none, main runs.
  std::vector<DirectCall> calls;
  std::vector<const Method*> measured;
  std::vector<Observer*> observers;
  std::uint64_t maxCycles = 2'000'000'000;
  /// Gets what the program writes to its serial port.
  std::function<void(char)> console;
  std::optional<std::uint64_t> startPhase;  ///< Of the arbiter, in the first cycle of each direct call.
  std::string_view serialInput;             ///< It arrives at the baud rate, and waits until it is read.
  Environment* environment = nullptr;

  bool isDirect() const { return !calls.empty() || (environment != nullptr && environment->callsDirectly()); }
};

/// The calls of one method that returned, each from the first cycle of its invoke to the last of its return.
struct Measurement {
  MemberRef method;
  std::uint64_t calls = 0;
  std::uint64_t minCycles = 0;
  std::uint64_t maxCycles = 0;
  std::uint64_t totalCycles = 0;
  /// Without interrupts, preemption and the reloading of the caller.
  std::uint64_t maxOwnCycles = 0;
  /// What a bound covers: as that, and without the misses of a call whose cache an interrupt may have
  /// changed.
  std::uint64_t maxCoveredCycles = 0;
  std::uint64_t maxMisses = 0;
  bool wasInterrupted = false;
  bool longestCollected = false;  ///< The call of `maxCoveredCycles` started a garbage collection.
};

struct RunResult {
  enum class End {
    Finished,
    CycleLimit,
    Stuck,  ///< In an empty loop that no interrupt can leave.
    UncaughtException,
    StackOverflow,
    Fault,  ///< A null, bounds or divisor check failed without a runtime to handle it, or code cannot run.
  };

  End end = End::Finished;
  std::string problem;             ///< Unless it finished.
  std::vector<std::string> trace;  ///< Where it stopped, innermost first: `a.B.f(B.java:12)`.
  std::vector<std::string> warnings;
  std::vector<Word> result;  ///< What the last direct call returned.
  /// False if a cost within a measured call, or anywhere if none is measured, was stated and not simulated.
  bool exact = true;
  std::uint64_t cycles = 0;
  std::uint64_t instructions = 0;
  std::uint64_t maxStackWords = 0;  ///< To hold against Limits::stackWords.
  std::uint64_t collections = 0;
  std::vector<Measurement> measurements;  ///< In the order of RunOptions::measured.
};

/// Throws BadInput for a method that the simulator cannot call by itself.
void checkDirectCall(const Method& method);

/// Runs an image cycle for cycle. Throws BadInput if it does not fit the target's memory. An exception from
/// an observer ends the run and comes out.
RunResult simulate(const Image& image, const Target& target, const RunOptions& options);

}  // namespace jopt
