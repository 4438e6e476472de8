#pragma once

#include <vector>

#include "targets/link_model.h"

namespace jopt {

/// JOP's invokesuper checks its first argument for null, in place of the receiver. These are the super calls
/// of the method whose first argument is not plainly something other than zero.
std::vector<InstructionIndex> riskySuperCalls(const Method& method, const LinkModel& model);

}  // namespace jopt
