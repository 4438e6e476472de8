#pragma once

#include "ir/ssa/function.h"

namespace jopt {

/// A value that the operation is equal to and that makes it needless, or noValue. It may instead rewrite the
/// operation into a plainer form, with any constant on the right. Floating point is never folded: the
/// target's is in software, and need not round as the host does.
ssa::Value fold(ssa::Function& function, ssa::Value operation);

/// The int form of an int or long operation, such as iadd for ladd; nop for any other.
Opcode integerOperation(const ssa::Node& node);

/// Of ints and longs.
constexpr bool commutes(Opcode opcode) {
  return opcode == Opcode::iadd || opcode == Opcode::ladd || opcode == Opcode::imul ||
         opcode == Opcode::lmul || isBetween(opcode, Opcode::iand, Opcode::lxor);
}

/// The form of iadd, ishl and so on for an int or a long.
constexpr Opcode forType(Opcode intOperation, Type type) {
  return opcodeAfter(intOperation, type == Type::Long ? 1 : 0);
}

}  // namespace jopt
