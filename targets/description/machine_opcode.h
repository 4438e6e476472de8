#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "classfile/model/opcode.h"

namespace jopt {

/// An opcode of the processor: one of the JVM's, or one that the linker puts in its place.
using MachineOpcode = std::uint8_t;

constexpr MachineOpcode machineOpcode(Opcode opcode) {
  return static_cast<MachineOpcode>(opcode);
}

/// The opcodes that JOP adds to the JVM's.
namespace jop {
enum : MachineOpcode {
  invalidate = 0xCC,
  read = 0xD1,
  write,
  readMemory,
  writeMemory,
  readStack,
  writeStack,
  getSp,
  setSp,
  getVp,
  setVp,
  saveStack,
  restoreStack,
  reinterpret,
  invokeAddress,
  conditionalMove,
  getStaticReference,
  putStaticReference,
  getFieldReference,
  putFieldReference,
  getStaticLong,
  putStaticLong,
  getFieldLong,
  putFieldLong,
  copyWord,
  getFieldAt,
  putFieldAt,
  invokeSuper = 0xEC,
  getStaticAt = 0xEE,
  putStaticAt,
  /// The hardware puts these two into the instruction stream.
  interrupt,
  fault,
};
}  // namespace jop

/// As JOP's tools spell it. Empty for an unassigned number.
std::string_view machineOpcodeName(MachineOpcode opcode);
std::optional<MachineOpcode> machineOpcodeNamed(std::string_view name);

}  // namespace jopt
