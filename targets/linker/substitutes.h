#pragma once

#include <map>
#include <variant>

#include "support/diagnostics.h"
#include "targets/link_model.h"

namespace jopt {

/// What jopt's linker gives an instruction in place of JOPizer's constant, to get round a fault of JOP:
///  - A method: the super call goes straight to it by invokespecial, which is as long as invokesuper and
///    quicker. invokesuper checks its first argument for null, in place of the receiver.
///  - A number: the arrayTypeOperand of an anewarray or a type test, for the mended handlers.
using Substitute = std::variant<const Method*, std::int32_t>;

std::map<InstructionIndex, Substitute> substitutesIn(const Program& program, const Method& method,
                                                     const LinkedCode& linked);

/// For classes that may go to JOPizer, which substitutes nothing.
void warnOfFaultySuperCalls(const Program& program, const Target& target, Diagnostics& diagnostics);

/// The code of newarray for an array of primitives. For one of references, a negative hash of its name.
std::int32_t arrayTypeOperand(Symbol arrayClass);

}  // namespace jopt
