#pragma once

#include <algorithm>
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
  /// What one less of those, in each entry on the worst-case path, would save.
  std::uint64_t oneIterationCycles() const {
    return std::min(timing.onePassCycles / iterationsInPass(), timing.lead);
  }
  /// `derived`, or the place of the flow fact.
  std::string provenance() const { return timing.source.derived ? "derived" : timing.source.place(); }
};

/// The costliest first. A loop's cycles include its inner loops and callees, so these do not add up.
std::vector<LoopCost> costsByLoop(const EntryBound& entry);

}  // namespace jopt
