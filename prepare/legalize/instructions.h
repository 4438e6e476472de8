#pragma once

#include <span>

#include "classfile/model/code_rewriter.h"

// Short ways to write instructions.
namespace jopt {

inline Instruction naming(Opcode opcode, Symbolic subject) {
  return {.opcode = opcode, .symbolic = std::move(subject)};
}

inline Instruction naming(Opcode opcode, std::string_view owner, std::string_view name,
                          std::string_view descriptor) {
  return naming(opcode, MemberRef{Symbol(owner), Symbol(name), Symbol(descriptor)});
}

/// The instruction that returns a value of the type, or nothing for Void.
inline Instruction returnInstruction(Type type) {
  return {.opcode = opcodeAfter(Opcode::ireturn, static_cast<int>(type))};
}

Symbol methodDescriptor(std::span<const Symbol> parameters, Symbol result);

/// The load of each parameter, by the descriptors of all.
CodeRewriter::Sequence loadsOf(std::span<const Symbol> parameters);

/// A whole body that hands its parameters to the call, and returns what that gives.
CodeRewriter::Sequence forwardingTo(const Instruction& call, std::span<const Symbol> parameters);

/// Pops a reference, and raises the hardware's own fault if it is null. It must start its sequence, or follow
/// `before` instructions there.
CodeRewriter::Sequence nullCheck(unsigned before = 0);

inline void append(CodeRewriter::Sequence& sequence, const CodeRewriter::Sequence& more) {
  sequence.insert(sequence.end(), more.begin(), more.end());
}

}  // namespace jopt
