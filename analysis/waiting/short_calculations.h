#pragma once

#include "analysis/values/program/program_values.h"

namespace jopt {

/// Whether the method is plainly there for its result, even if some call drops that: the result is calculated
/// from an argument, something uses it, and it takes no more rounds than a long has bits.
bool isShortCalculation(const CallGraph& calls, const ProgramValues& values, const Method& method);

}  // namespace jopt
