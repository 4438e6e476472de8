#pragma once

#include "classfile/model/program.h"
#include "ir/ssa/function.h"

// A string's `length` is that of its array of characters, which never changes once a constructor has set it.

namespace jopt {

/// Whether the field is that array: the only instance field of its String, and final.
bool holdsCharacters(const Program& program, const Field& field);

/// Whether the node calls a constructor of such a String. It is taken to give the length that it has set.
bool constructsString(const Program& program, const ssa::Node& node);
bool constructsString(const Program& program, const MemberRef& method);

/// Whether the node calls a method that only returns the length of its receiver's characters.
bool measuresString(const Program& program, const ssa::Node& node);

}  // namespace jopt
