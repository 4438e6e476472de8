#pragma once

#include <cstdint>
#include <vector>

#include "classfile/model/flow_facts.h"
#include "classfile/model/instruction.h"

namespace jopt {

/// Covers the instructions from `begin` up to, and not including, `end`.
struct ExceptionHandler {
  InstructionIndex begin;
  InstructionIndex end;
  InstructionIndex handler;
  Symbol catchType;  ///< Empty for any.
  bool operator==(const ExceptionHandler&) const = default;
};

/// A row of the debug tables of local variables.
struct LocalVariable {
  InstructionIndex begin;
  InstructionIndex end;
  std::uint16_t slot;
  Symbol name;
  Symbol descriptor;
  Symbol genericSignature;
  bool operator==(const LocalVariable&) const = default;
};

/// A method's body. It is shared and never edited: a change makes a new one, so rolling back is cheap.
struct Code {
  std::vector<Instruction> instructions;
  std::vector<ExceptionHandler> handlers;  ///< In the order that they are tried.
  std::vector<LocalVariable> localVariables;
  FlowFacts facts;
  unsigned maxStack = 0;
  unsigned maxLocals = 0;

  bool operator==(const Code&) const = default;
};

/// The `code_length` in a class file, with ldc and jumps in their short forms.
unsigned codeLength(const Code& code);

/// The greatest depth of the operand stack, in words.
unsigned computeMaxStack(const Code& code);

bool isJumpedTo(const Code& code, InstructionIndex at);

/// The slots that the instructions use, which may be fewer than the arguments take.
unsigned slotsUsed(const Code& code);

}  // namespace jopt
