#include <fmt/core.h>

#include <algorithm>

#include "targets/simulator/machine.h"

namespace jopt {
namespace {

struct FaultNames {
  std::string_view description;
  std::string_view exception;
};

FaultNames namesOfFault(HardwareFault fault) {
  if (fault == HardwareFault::NullPointer) return {"null pointer", "java/lang/NullPointerException"};
  if (fault == HardwareFault::ArrayBounds)
    return {"array index out of bounds", "java/lang/ArrayIndexOutOfBoundsException"};
  if (fault == HardwareFault::DivisionByZero) return {"division by zero", "java/lang/ArithmeticException"};
  return {"hardware fault", {}};
}

/// The microcode checks calls and longs itself, and leaves the rest to the memory unit.
bool isCheckedByMemoryUnit(const Operation& operation) {
  const auto action = static_cast<Opcode>(operation.action);
  return action == Opcode::getfield || action == Opcode::putfield || action == Opcode::iaload ||
         action == Opcode::iastore || operation.action == jop::getFieldAt ||
         operation.action == jop::putFieldAt;
}

}  // namespace

/// The processor takes it before the next instruction.
void Machine::raise(HardwareFault fault) {
  devices_.raise(fault);
  updateDeadline();
}

/// Ends the running instruction, which has been charged as if it had passed its check.
void Machine::failCheck(HardwareFault fault, std::uint64_t FaultTiming::* cycles, std::uint64_t lateCycles) {
  const Operation& operation = next_[-1];
  const std::uint64_t taken = target_.description().faults[operation.opcode].*cycles;
  if (taken != 0 && operation.action != action::builtIn)
    spent_.cycles += taken - operation.cycles + phased_.saving;
  if (!isCheckedByMemoryUnit(operation)) return raise(fault);
  devices_.signal(fault, lateCycles == 0 ? 0 : spent_.cycles + lateCycles);
  updateDeadline();
}

/// A load whose fault comes late goes on, and gets the address past the end.
std::optional<Address> Machine::failBoundsCheck(Word array, Address index, bool isNegative) {
  const std::uint64_t lateCycles = isNegative ? 0 : target_.description().faults[next_[-1].opcode].lateCycles;
  failCheck(HardwareFault::ArrayBounds, isNegative ? &FaultTiming::negativeIndex : &FaultTiming::pastEnd,
            lateCycles);
  if (lateCycles == 0) return std::nullopt;
  lastFault_ = namesOfFault(HardwareFault::ArrayBounds).description;
  if (lateFaultTrace_.empty()) lateFaultTrace_ = trace();
  return peek(array) + index;
}

void Machine::handleFault(HardwareFault fault) {
  const FaultNames names = namesOfFault(fault);
  lastFault_ = names.description;
  charge(jop::fault);
  if (image_.hasRuntime) {
    const std::string stale = fmt::format(
        "{} after a division by zero, on which JOP's runtime hangs unless jopt has mended it", lastFault_);
    if (devices_.hasGarbledCause() && std::ranges::count(result_.warnings, stale) == 0)
      result_.warnings.push_back(stale);
    devices_.enableInterrupts(false);
    const Address handlers = peek(peek(layout::pointersAddress) + layout::FaultHandlers);
    return invoke(handlers + layout::methodWords * layout::faultHandlerPosition, jop::fault, Cause::Fault);
  }
  if (names.exception.empty()) stop(End::Fault, lastFault_);
  throwNew(names.exception);
}

void Machine::noteUncaught(Word exception) {
  const bool isOfFault = !lastFault_.empty() &&
                         (!image_.hasRuntime || std::ranges::any_of(calls_.frames(), [](const auto& frame) {
                           return frame.activation.cause == Cause::Fault;
                         }));
  const Symbol type = classOf(exception);
  const std::string name = type.empty() ? "exception" : displayName(type);
  if (isOfFault) return noteEnd(End::Fault, fmt::format("{}, which nothing catches as {}", lastFault_, name));
  noteEnd(End::UncaughtException, "uncaught " + name);
}

}  // namespace jopt
