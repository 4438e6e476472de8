#include "targets/simulator/devices.h"

#include <bit>
#include <utility>

#include "targets/device_registers.h"
#include "targets/simulator/environment.h"

namespace jopt {
namespace {

using enum device::Register;

constexpr Word signalledCauseBits = 7;
constexpr Word readyToSend = 1;
constexpr Word hasReceived = 2;
constexpr std::uint32_t timerRequest = 1;
constexpr std::string_view exitMessage = "JVM exit!\r\n";

}  // namespace

bool isInputAddress(Address address) {
  const Address number = address & device::registerMask;
  return Environment::isOfDevice(address) && number > SerialStatus && number != UsbStatus;
}

void Devices::startInputs(std::vector<TimedInterrupt> interrupts, std::uint64_t now) {
  serialArrival_ = now + cyclesPerCharacter_;
  timed_ = std::move(interrupts);
  for (TimedInterrupt& interrupt : timed_) interrupt.time += now;
}

Word Devices::read(Address address, std::uint64_t now) {
  const bool hasCharacter = !serialInput_.empty() && now >= serialArrival_;
  switch (address & device::registerMask) {
    case CycleCounter: return static_cast<Word>(now);
    case MicrosecondCounter: return static_cast<Word>(now / cyclesPerMicrosecond_);
    case InterruptNumber: return takenInterrupt_;
    case FaultCode: return cause_;
    case ProcessorNumber: return static_cast<Word>(core_);
    case ProcessorCount: return static_cast<Word>(cores_);
    case SerialStatus: return (serialHasRoom(now) ? readyToSend : 0) | (hasCharacter ? hasReceived : 0);
    case SerialData:
      if (!hasCharacter) return 0;
      serialArrival_ += cyclesPerCharacter_;
      return static_cast<unsigned char>(std::exchange(serialInput_, serialInput_.substr(1)).front());
    case UsbStatus: return readyToSend;
    default: return 0;
  }
}

std::uint64_t Devices::write(Address address, Word value, std::uint64_t now) {
  collectRequests(now);
  const auto bits = static_cast<std::uint32_t>(value);
  switch (address & device::registerMask) {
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
    case Signal: hasSignalled_ |= (bits & 1) != 0; break;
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
  std::uint64_t next =
      std::min({faultCycle_, arrivalCycle_, (mask_ & timerRequest) != 0 ? timerCycle_ : never});
  for (const TimedInterrupt& interrupt : timed_) {
    if ((mask_ >> interrupt.number & 1) != 0) next = std::min(next, interrupt.time);
  }
  return next;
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
  for (auto& [number, time, period] : timed_) {
    if (now < time) continue;
    requests_ |= 1U << number;
    time = period == 0 ? never : time + ((now - time) / period + 1) * period;
  }
  if (now < timerCycle_) return;
  requests_ |= timerRequest;
  timerCycle_ += cyclesPerMicrosecond_ << 32;
}

}  // namespace jopt
