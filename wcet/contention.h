#pragma once

#include "analysis/cache/analyses.h"
#include "targets/target.h"

namespace jopt {

/// The longest that a core waits for a lock, while each of the others holds it once. Zero if none can. Throws
/// NoBound if some code may hold a lock for a time without a bound.
std::uint64_t longestLockWait(const Target& target, const Analyses& analyses);

}  // namespace jopt
