#pragma once

#include "targets/target.h"

namespace jopt {

/// What the misses within a stated handler add to one execution of it, from any state of the cache.
std::uint64_t statedMissCycles(const Target& target, MachineOpcode opcode, const StatedHandler& handler);
/// The dearest miss of the method at `position` of a stated handler.
std::uint64_t statedMissCycles(const Target& target, MachineOpcode opcode, const StatedHandler& handler,
                               std::size_t position);

}  // namespace jopt
