#pragma once

#include "classfile/model/instruction.h"

namespace jopt {

/// The ways in which an operation can fail. This is their one definition: analyses start from it, and clear
/// what they know to pass.
struct Checks {
  bool null = false;        ///< Of its first operand.
  bool bounds = false;      ///< Its second operand is an index into the first.
  bool divisor = false;     ///< Its second operand.
  bool resolution = false;  ///< Of the field that it names, whose class it may initialise.
  /// What no range of an operand rules out: a callee, an allocation, a type test, a monitor's state, a throw.
  bool other = false;

  constexpr bool any() const { return null || bounds || divisor || resolution || other; }
};

/// As on a JVM. Returns are taken not to fail, and a push does only if its constant needs resolving.
constexpr Checks checksOf(Opcode opcode) {
  using enum Opcode;
  if (isArrayLoad(opcode) || isArrayStore(opcode))
    return {.null = true, .bounds = true, .other = opcode == aastore};
  if (isFieldAccess(opcode)) return {.null = opcode == getfield || opcode == putfield, .resolution = true};
  switch (opcode) {
    case idiv:
    case irem:
    case ldiv:
    case lrem: return {.divisor = true};
    case arraylength: return {.null = true};
    case invokevirtual:
    case invokespecial:
    case invokeinterface:
    case athrow:
    case monitorenter:
    case monitorexit: return {.null = true, .other = true};
    default: return {.other = isBetween(opcode, invokestatic, multianewarray)};
  }
}

}  // namespace jopt
