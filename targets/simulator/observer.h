#pragma once

#include <cstdint>
#include <optional>

#include "classfile/model/class.h"

namespace jopt {

/// A word of the stack or of memory. A long is two, the high one first. A reference is the address of a
/// handle.
using Word = std::int32_t;

/// A thread, or an interrupt handler on top of one. Calls and returns nest within each context.
using ContextId = std::uint32_t;
/// A thread has a multiple of it, and each handler on top one more.
constexpr ContextId contextsPerThread = 4096;

/// What a context has spent. It stands still while another context runs.
struct ContextClock {
  std::uint64_t cycles = 0;
  std::uint64_t missCycles = 0;  ///< A part of `cycles`.
  std::uint64_t misses = 0;
  std::uint64_t allocatedWords = 0;
  std::uint64_t interruptions = 0;
  std::uint64_t collections = 0;
  std::uint64_t allocatedObjects = 0;

  ContextClock operator-(const ContextClock& earlier) const {
    return {cycles - earlier.cycles,
            missCycles - earlier.missCycles,
            misses - earlier.misses,
            allocatedWords - earlier.allocatedWords,
            interruptions - earlier.interruptions,
            collections - earlier.collections,
            allocatedObjects - earlier.allocatedObjects};
  }
};

/// The simulated machine, as an observer sees it during an event.
class MachineState {
 public:
  /// Since reset.
  virtual std::uint64_t cycles() const = 0;
  virtual ContextId context() const = 0;
  virtual ContextClock clock() const = 0;
  /// The most words that the stack has held.
  virtual std::uint64_t stackPeak() const = 0;
  /// When the timer will ask for its interrupt.
  virtual std::uint64_t timerCycle() const = 0;

  virtual Word local(unsigned slot) const = 0;
  /// Depth 0 is the top of the operand stack.
  virtual Word operand(unsigned depth) const = 0;
  /// Of a string, that of its characters. Empty for null.
  virtual std::optional<Word> arrayLength(Word reference) const = 0;
  /// Empty for null and for arrays.
  virtual Symbol classOf(Word reference) const = 0;

 protected:
  ~MachineState() = default;
};

/// One call of a method.
struct ActiveCall {
  enum class Cause {
    Invoke,     ///< Also a call by the boot code or the simulator.
    Handler,    ///< A software bytecode.
    Interrupt,  ///< The first frame of its context.
    Fault,
    Resumed,  ///< A new thread's frame, which starts in the middle of its code.
  };

  const Method* method;  ///< Null in an image without its classes, and for a fault without the runtime.
  Cause cause;
  InstructionIndex callSite;  ///< In the caller's code, if it has any.
  std::uint64_t startCycle;   ///< Since reset, before the first cycle of the invoke.
  ContextClock start;         ///< Likewise.
};

struct Departure {
  bool unwound = false;  ///< By an exception, and not by a return.
  /// What the return took beyond a cache hit.
  std::uint64_t reloadCycles = 0;
};

/// Watches a run. A handler of the runtime is a method like any other; a built-in handler gives no event.
class Observer {
 public:
  virtual ~Observer() = default;

  /// After the invoke: the locals hold the arguments.
  virtual void entered(const MachineState& /*machine*/, const ActiveCall& /*call*/) {}
  /// After the return, with the clock and the context still those of the call. Its result is on top of the
  /// operand stack.
  virtual void left(const MachineState& /*machine*/, const ActiveCall& /*call*/, const Departure& /*how*/) {}

  /// Asked once for each method. A run is several times as fast where nobody watches the instructions.
  virtual bool watches(const Method& /*method*/) const { return false; }
  /// Before each instruction of a method that it watches. What the one before pushed is on the operand stack.
  virtual void executing(const MachineState& /*machine*/, const Method& /*method*/,
                         InstructionIndex /*index*/) {}
};

}  // namespace jopt
