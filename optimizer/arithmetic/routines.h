#pragma once

#include <optional>

#include "classfile/model/code_rewriter.h"
#include "classfile/model/program.h"

// The methods in `supplement/arithmetic` that do the work of software bytecodes.
namespace jopt {

/// What takes the place of a bytecode.
struct RoutineCall {
  CodeRewriter::Sequence sequence;  ///< It ends in the call.
  bool replacesConstant = false;    ///< The push before the bytecode goes too.

  const MemberRef& routine() const { return sequence.back().member(); }
};

/// Empty if there is no routine for the instruction, or if `expand` does better.
std::optional<RoutineCall> routineCallFor(const Code& code, InstructionIndex at);

/// The routine and all that it calls, prepared for the target.
std::vector<const Method*> methodsOfRoutine(const MemberRef& routine);

/// Adds those that the program lacks.
void addRoutine(Program& program, const MemberRef& routine);

}  // namespace jopt
