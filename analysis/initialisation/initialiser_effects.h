#pragma once

#include "analysis/calls/call_graph.h"

namespace jopt {

/// Whether the class initialiser only fills its own class's fields with constants and new arrays, and cannot
/// fail. Nobody can tell when such a one runs.
bool isSelfContained(const Program& program, const Method& initialiser);

/// Whether the class initialiser, with all that it calls, changes only its own class's fields and objects
/// that it made. Nobody can tell whether such a one ran, but by those fields.
bool isConfined(const CallGraph& calls, const Method& initialiser);

}  // namespace jopt
