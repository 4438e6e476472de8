#pragma once

#include "classfile/model/program.h"

// Finds what compilers put into an enum.
namespace jopt {

/// An input class that extends Enum itself.
bool isEnum(const Class& type);

/// The array of all constants, or null.
const Field* allConstantsOf(const Class& type);

/// Empty unless the field is a constant that its initialiser makes with `new; dup`, its name and its ordinal.
std::optional<std::int32_t> ordinalOf(const Program& program, const MemberRef& constant);

/// The field that desugaring adds where `ordinal()` is called.
MemberRef ordinalFieldIn(const Class& type);

bool callsOrdinal(const Instruction& instruction);

}  // namespace jopt
