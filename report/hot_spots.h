#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wcet/wcet.h"

// Where an entry's bound is spent, in terms of the source: inlined code counts for the place where it was
// written. Each list has the costliest first. Lines and methods add up to the bound, less its slack.
namespace jopt {

struct LineCost {
  Origin origin;  ///< Without callers.
  std::uint64_t cycles = 0;
  float criticality = 0;
};

struct MethodCost {
  Origin costliestLine;
  std::uint64_t cycles = 0;
};

struct LoopCost {
  Origin origin;
  MemberRef holder;  ///< Tells the inlined copies of one loop apart.
  LoopTiming timing;
};

/// The origin of an instruction, or line 0 of its method if it has none.
Origin originIn(const MethodTiming& method, InstructionIndex instruction);

/// With the feasible lines that are off the worst-case path.
std::vector<LineCost> costsByLine(const EntryBound& entry);
std::vector<MethodCost> costsByMethod(const EntryBound& entry);
/// A loop's cycles include its inner loops and callees, so these do not add up.
std::vector<LoopCost> costsByLoop(const EntryBound& entry);

/// `derived`, or the place of the flow fact.
std::string provenanceOf(const LoopTiming& loop);

}  // namespace jopt
