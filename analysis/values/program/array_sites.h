#pragma once

#include <map>

#include "analysis/values/engine/plan.h"

namespace jopt {

/// One dimension of what an instruction allocates.
struct ArrayAllocation {
  ArraySites site;
  Opcode load;           ///< What reads its elements.
  bool startsWithZeros;  ///< False where each element is set before the array is used.
};

using ArrayAllocations = boost::container::small_vector<ArrayAllocation, 2>;

/// Gives out the bits of ArraySites. Arrays of references have bits of their own: what they hold matters
/// most, and it is the others that tend to be handed to code that cannot be seen.
class ArraySiteNumbering {
 public:
  /// By node, from the outermost dimension.
  std::map<ssa::Value, ArrayAllocations> number(const Plan& plan);

 private:
  ArraySites next(Opcode load);

  unsigned referenceSites_ = 0;
  unsigned primitiveSites_ = 0;
};

bool allocatesArray(Opcode opcode);

}  // namespace jopt
