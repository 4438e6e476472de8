#include "targets/simulator/devices.h"

#include <bit>
#include <utility>

#include "targets/device_registers.h"

namespace jopt {
namespace {

using enum device::Register;

constexpr Address deviceRegisterMask = 0x7F;
constexpr Word signalledCauseBits = 7;
constexpr Word readyToSend = 1;
constexpr std::uint32_t timerRequest = 1;
constexpr std::string_view exitMessage = "JVM exit!\r\n";

}  // namespace

Word Devices::read(Address address, std::uint64_t now) const {
  switch (address & deviceRegisterMask) {
    case CycleCounter: return static_cast<Word>(now);
    case MicrosecondCounter: return static_cast<Word>(now / cyclesPerMicrosecond_);
    case InterruptNumber: return takenInterrupt_;
    case FaultCode: return cause_;
    case ProcessorCount: return 1;
    case SerialStatus: return serialHasRoom(now) ? readyToSend : 0;
    case UsbStatus: return readyToSend;
    default: return inputs_ && (address & deviceRegisterMask) > SerialStatus ? inputs_(address, now) : 0;
  }
}

std::uint64_t Devices::write(Address address, Word value, std::uint64_t now) {
  collectRequests(now);
  const auto bits = static_cast<std::uint32_t>(value);
  switch (address & deviceRegisterMask) {
    case InterruptEnable: enableInterrupts((bits & 1) != 0); break;
    case Timer: {
      // It fires when the counter equals it, so a time in the past comes only after the counter has wrapped.
      const std::uint64_t microseconds = now / cyclesPerMicrosecond_;
      timerCycle_ = (microseconds + static_cast<std::uint32_t>(bits - microseconds)) * cyclesPerMicrosecond_;
      break;
    }
    case SoftwareInterrupt:
      requestsUnderWay_ = 1U << bits % 32;
      arrivalCycle_ = now + 1;
      break;
    case FaultCode: raise(static_cast<HardwareFault>(bits & 0xFF)); break;
    case InterruptMask: mask_ = bits; break;
    case ClearInterrupts: requests_ = 0; break;
    case WaitUntilCycle: return static_cast<std::uint32_t>(bits - now);
    case SerialData:
      if (serialHasRoom(now)) serialIdleCycle_ = std::max(serialIdleCycle_, now) + cyclesPerCharacter_;
      send(static_cast<char>(bits));
      break;
    default: break;
  }
  return 0;
}

void Devices::send(char character) {
  if (lastOutput_.size() == exitMessage.size()) lastOutput_.erase(0, 1);
  lastOutput_ += character;
  if (console_ && !isMuted_) console_(character);
}

bool Devices::sawExit() const {
  return lastOutput_ == exitMessage;
}

void Devices::raise(HardwareFault fault) {
  fault_ = fault;
  cause_ = static_cast<Word>(fault);
  faultCycle_ = fault == HardwareFault::None ? never : 0;
}

void Devices::signal(HardwareFault fault, std::uint64_t cycle) {
  fault_ = fault;
  cause_ = (cause_ & ~signalledCauseBits) | static_cast<Word>(fault);
  faultCycle_ = std::min(faultCycle_, cycle);
}

std::uint64_t Devices::nextEvent() const {
  if (!interruptsAreEnabled_) return faultCycle_;
  if ((requests_ & mask_) != 0) return 0;
  return std::min({faultCycle_, arrivalCycle_, (mask_ & timerRequest) != 0 ? timerCycle_ : never});
}

HardwareFault Devices::takeFault(std::uint64_t now) {
  if (now < faultCycle_) return HardwareFault::None;
  faultCycle_ = never;
  return fault_;
}

bool Devices::takeInterrupt(std::uint64_t now) {
  collectRequests(now);
  if (!interruptsAreEnabled_ || (requests_ & mask_) == 0) return false;
  takenInterrupt_ = static_cast<Word>(std::bit_width(requests_ & mask_)) - 1;
  requests_ &= ~(1U << takenInterrupt_);
  interruptsAreEnabled_ = false;
  return true;
}

void Devices::collectRequests(std::uint64_t now) {
  if (now >= arrivalCycle_) {
    requests_ |= std::exchange(requestsUnderWay_, 0);
    arrivalCycle_ = never;
  }
  if (now < timerCycle_) return;
  requests_ |= timerRequest;
  timerCycle_ += cyclesPerMicrosecond_ << 32;
}

}  // namespace jopt
