#pragma once

#include "prepare/split/regions.h"

namespace jopt {

struct OutlinedRegion {
  Method part;  ///< It is not yet in its class.
  Code rest;    ///< Calls the part in the place of the region.
  // For each of their instructions, the one of the whole method that it stands for.
  std::vector<InstructionIndex> partSources;
  std::vector<InstructionIndex> restSources;
};

/// Makes a method of a region, for a method that is too long and for the optimizer's `split`. Origins stay as
/// they are. A flow fact moves with its instructions, and one whose scope stays behind then holds for each
/// call of the part.
OutlinedRegion outline(const Class& owner, const Method& method, const CodeRegion& region);

}  // namespace jopt
