#pragma once

#include "wcet/ipet/ipet.h"
#include "wcet/model/timed_program.h"

namespace jopt {

/// The dearest invoke that can reach the entry.
EntryCall dearestCallOf(const TimedProgram& timed, const MethodShape& entry);

/// The most that the entry's return costs beyond a cache hit.
std::uint64_t callerReloadOf(const TimedProgram& timed, const MethodShape& entry);
/// The same for the callers that are among the inputs.
std::uint64_t knownCallerReloadOf(const TimedProgram& timed, const MethodShape& entry);

}  // namespace jopt
