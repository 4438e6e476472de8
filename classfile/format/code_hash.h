#pragma once

#include <cstdint>

#include "classfile/model/code.h"

namespace jopt {

/// A hash of the method's name, instructions and handlers. It is stored in class files, so it is the same on
/// every machine and for every order of the constant pool.
std::uint64_t stableHashOf(const MemberRef& method, const Code& code);
/// Of all that the constant consists of, such as the arguments of a bootstrap method.
std::uint64_t stableHashOf(const Constant& constant);

}  // namespace jopt
