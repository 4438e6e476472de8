#pragma once

#include "analysis/usage.h"
#include "support/diagnostics.h"
#include "targets/target.h"

namespace jopt {

/// Moves parts of each method that is over the target's length limit into new methods of its class, and says
/// whether there was one. A method that cannot be brought within the limit stays whole for the linker to
/// refuse, and a warning says why if it can run. Class initialisers are the linker's to split.
bool splitLongMethods(Program& program, const Target& target, const Usage& usage, Diagnostics& diagnostics);

}  // namespace jopt
