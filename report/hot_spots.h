#pragma once

#include <cstdint>
#include <vector>

#include "report/setting.h"
#include "wcet/wcet.h"

// Where an entry's bound is spent, in terms of the source: inlined code counts for the place where it was
// written. Each list has the costliest first. The `cycles` of lines and of methods add up to the bound, less
// its slack.
namespace jopt {

struct LineCost {
  Origin origin;  ///< Without callers.
  std::uint64_t cycles = 0;
  std::uint64_t loadCycles = 0;  ///< The part of `cycles` that loads the method which starts here.
  /// With all that the line calls, inlined or not. Each cycle counts once, also in a recursion.
  std::uint64_t totalCycles = 0;
  float criticality = 0;
};

struct MethodCost {
  Origin costliestLine;
  std::uint64_t cycles = 0;
};

/// The origin of an instruction, or line 0 of its method if it has none.
Origin originIn(const MethodTiming& method, InstructionIndex instruction);

/// With the feasible lines that are off the worst-case path.
std::vector<LineCost> costsByLine(const EntryBound& entry);
std::vector<MethodCost> costsByMethod(const EntryBound& entry);

/// The lines that the user wrote and the path runs, by their totals.
std::vector<LineCost> applicationLines(const Setting& setting, const EntryBound& entry);

}  // namespace jopt
