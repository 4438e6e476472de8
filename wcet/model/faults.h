#pragma once

#include "wcet/model/route_builder.h"

namespace jopt {

/// The checks of the instruction that can fail in this context, whether the hardware or a handler makes them.
Faults faultsOf(const RouteBuilder& builder, const MethodShape& shape, const PathContext& path,
                InstructionIndex index);

/// From a faulting instruction to the runtime's handler.
struct FaultEntry {
  FaultEntry(const Target& target, const MethodShape& shape, InstructionIndex index);

  std::uint64_t cycles;     ///< Beyond those that the instruction takes if it passes.
  unsigned lateFrames = 0;  ///< Of a call that starts before a late fault comes.
};

/// The classes that the runtime throws for the faults.
std::set<Symbol> thrownFor(const TimedProgram& timed, Faults faults);

/// The way of an exception to its handler, by the target's stated costs. It may load anything into the cache.
/// Empty if the target states none.
std::optional<ArcCall> statedUnwinding(const Target& target, Unwinding above);

}  // namespace jopt
