#pragma once

#include <vector>

#include "analysis/semantics.h"
#include "analysis/usage.h"

namespace jopt {

/// JOPizer builds some tables right only if the program has classes and declarations that no code uses. This
/// gives them back to a program that has been shrunk, and has lost the methods in `removed`. It adds no code.
void restoreWhatJopizerNeeds(Program& program, const Semantics& semantics, const Usage& usage,
                             const std::vector<Member>& removed);

}  // namespace jopt
