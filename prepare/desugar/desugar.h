#pragma once

#include "analysis/usage.h"
#include "classfile/model/program.h"
#include "targets/target.h"

namespace jopt {

/// Rewrites what compilers since Java 5 leave to the JVM and its library into plain classes and methods, and
/// adds what they need of the supplement. Returns whether anything changed.
bool desugar(Program& program, const Target& target, const Usage& usage);

/// Where the code of a method is now. That of an interface has moved.
MemberRef afterDesugaring(const Program& program, const MemberRef& method);
Usage afterDesugaring(const Program& program, Usage usage);

}  // namespace jopt
