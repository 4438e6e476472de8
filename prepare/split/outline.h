#pragma once

#include "prepare/split/regions.h"

namespace jopt {

struct OutlinedRegion {
  Method part;  ///< It is not yet in its class.
  Code rest;    ///< Calls the part in the place of the region.
};

/// Makes a method of a region. Origins stay as they are. A flow fact moves with its instructions, and one
/// whose scope stays behind then holds for each call of the part.
OutlinedRegion outline(const Class& owner, const Method& method, const CodeRegion& region);

}  // namespace jopt
