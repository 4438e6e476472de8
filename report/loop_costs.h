#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wcet/wcet.h"

namespace jopt {

/// A loop of the bounded code, in terms of the source.
struct LoopCost {
  Origin origin;
  MemberRef holder;  ///< Tells the inlined copies of one loop apart.
  LoopTiming timing;
  bool testsAtEnd = false;  ///< Its body then runs once more than it goes back.

  unsigned iterationsInPass() const { return origin.unrolling().factor; }
  /// How often the source's body can run in one entry of the loop.
  std::uint64_t iterations() const;
  /// What one of those takes, over all entries on the worst-case path.
  std::uint64_t oneIterationCycles() const { return timing.onePassCycles / iterationsInPass(); }
  /// `derived`, or the place of the flow fact.
  std::string provenance() const { return timing.source.derived ? "derived" : timing.source.place(); }
};

/// The costliest first. A loop's cycles include its inner loops and callees, so these do not add up.
std::vector<LoopCost> costsByLoop(const EntryBound& entry);

}  // namespace jopt
