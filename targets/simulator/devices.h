#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "targets/linker/image.h"
#include "targets/simulator/simulator.h"

namespace jopt {

/// The codes of the system device's exception register.
enum class HardwareFault : Word { None = 0, NullPointer = 2, ArrayBounds = 3, DivisionByZero = 8 };

/// JOP's system device, with its counters, timer and interrupt controller, and a serial port that works at
/// its baud rate. Other devices read as zero.
class Devices {
 public:
  static constexpr std::uint64_t never = UINT64_MAX;

  Devices(const Clocks& clocks, const RunOptions& options)
      : cyclesPerMicrosecond_(clocks.cyclesOfMicroseconds(1)),
        cyclesPerCharacter_(bitsPerCharacter * clocks.cyclesPerSerialBit),
        console_(options.console),
        serialInput_(options.serialInput) {}

  /// The serial input and the interrupts count their times from now.
  void startInputs(std::vector<TimedInterrupt> interrupts, std::uint64_t now);
  Word read(Address address, std::uint64_t now);
  /// Returns the cycles for which the device holds up the processor.
  std::uint64_t write(Address address, Word value, std::uint64_t now);

  void setCore(unsigned core, unsigned cores) { std::tie(core_, cores_) = std::pair(core, cores); }
  /// Whether the other cores were told to start.
  bool hasSignalled() const { return hasSignalled_; }

  void send(char character);
  void mute(bool isMuted) { isMuted_ = isMuted; }
  /// Whether the runtime has printed its last words.
  bool sawExit() const;

  void enableInterrupts(bool areEnabled) { interruptsAreEnabled_ = areEnabled; }
  /// As code does it, by a write of the whole cause.
  void raise(HardwareFault fault);
  /// As the memory unit does it: it sets only the low bits of the cause. The fault is due from `cycle` on.
  void signal(HardwareFault fault, std::uint64_t cycle);
  bool hasPendingFault() const { return faultCycle_ != never; }
  /// Whether the cause still holds bits of an earlier fault.
  bool hasGarbledCause() const { return cause_ != static_cast<Word>(fault_); }

  std::uint64_t timerCycle() const { return timerCycle_; }
  /// The first cycle at which takeFault or takeInterrupt may have something.
  std::uint64_t nextEvent() const;
  HardwareFault takeFault(std::uint64_t now);
  bool takeInterrupt(std::uint64_t now);

 private:
  static constexpr std::uint64_t bitsPerCharacter = 11;

  void collectRequests(std::uint64_t now);
  /// Two characters can wait beside the one that is being sent.
  bool serialHasRoom(std::uint64_t now) const { return serialIdleCycle_ <= now + 2 * cyclesPerCharacter_; }

  std::uint64_t cyclesPerMicrosecond_;
  std::uint64_t cyclesPerCharacter_;
  std::uint64_t serialIdleCycle_ = 0;
  std::function<void(char)> console_;
  std::string_view serialInput_;  ///< What has not been read.
  std::uint64_t serialArrival_ = never;
  std::vector<TimedInterrupt> timed_;  ///< With their next cycles since reset.
  std::string lastOutput_;
  unsigned core_ = 0;
  unsigned cores_ = 1;
  bool hasSignalled_ = false;
  bool isMuted_ = false;

  std::uint64_t timerCycle_ = never;
  bool interruptsAreEnabled_ = false;
  std::uint32_t requests_ = 0;
  /// Of software interrupts, which arrive only after the next bytecode has started.
  std::uint32_t requestsUnderWay_ = 0;
  std::uint64_t arrivalCycle_ = never;
  std::uint32_t mask_ = 0;
  Word takenInterrupt_ = 0;
  HardwareFault fault_ = HardwareFault::None;
  Word cause_ = 0;
  std::uint64_t faultCycle_ = never;
};

}  // namespace jopt
