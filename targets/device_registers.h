#pragma once

#include <cstdint>

namespace jopt::device {

/// As a program writes it.
constexpr std::int32_t firstAddress = -128;
/// Of an address, the bits that choose a register.
constexpr std::uint32_t registerMask = 0x7F;

/// Counted from the start of the devices' addresses. Some mean one thing to a read and another to a write.
enum Register : std::uint32_t {
  CycleCounter = 0,
  InterruptEnable = 0,
  MicrosecondCounter = 1,
  Timer = 1,
  InterruptNumber = 2,
  SoftwareInterrupt = 2,
  Watchdog = 3,
  FaultCode = 4,
  ProcessorNumber = 6,
  Signal = 7,
  InterruptMask = 8,
  ClearInterrupts = 9,
  WaitUntilCycle = 10,
  ProcessorCount = 11,
  SerialStatus = 0x10,
  SerialData = 0x11,
  UsbStatus = 0x20,
};

}  // namespace jopt::device
