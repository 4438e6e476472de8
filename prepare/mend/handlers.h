#pragma once

#include "analysis/usage.h"
#include "targets/target.h"

namespace jopt {

/// Mends those handlers of JOP's runtime that this program can make give a wrong answer; see division.h,
/// fault_cause.h, null_throws.h and array_tests.h. The others keep their code and their cycles. Returns
/// whether any was mended.
bool mendHandlers(Program& program, const Target& target, const Usage& usage);

/// For a closed program with the runtime among its inputs: marks the handlers, so that no later run mends
/// more of them. That run might prove less of the optimized code, and add cycles that no bound has counted.
void sealHandlers(Program& program, const Target& target, const Usage& usage);

/// For the same reason, after optimizing with the runtime as a library: mends what a later run would.
void mendLibraryHandlers(Program& program, const Target& target, const Usage& usage);

}  // namespace jopt
