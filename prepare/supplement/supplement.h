#pragma once

#include "classfile/model/program.h"

// jopt's own additions to JOP's library, whose sources are in `supplement/`. What the user supplies always
// wins.
namespace jopt {

/// Adds each class that the inputs name and nothing supplies. Returns whether there was one.
bool addMissingTypes(Program& program);

/// Redirects each call that would find no code to its namesake in the supplement, and adds those methods with
/// all that they call. Returns whether there was one.
bool addMissingMethods(Program& program);

/// Without JOP's runtime the JDK gives only signatures. From now on some of them have the supplement's code,
/// which is timed and run, and never optimized or written.
void standInForJdk(Program& program);

}  // namespace jopt
