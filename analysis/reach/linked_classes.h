#pragma once

#include <vector>

#include "analysis/semantics.h"
#include "analysis/usage.h"

namespace jopt {

/// The classes that a linker of whole classes takes, by name: those of main and of the runtime's roots and
/// all that they mention, in dead code too. Of a library it takes every input class.
std::vector<const Class*> linkedClasses(const Program& program, const Semantics& semantics,
                                        const Usage& usage);

}  // namespace jopt
