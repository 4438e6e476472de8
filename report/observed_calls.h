#pragma once

#include <vector>

#include "targets/profile.h"
#include "wcet/wcet.h"

// A profile's call stacks in the shape of a worst-case path, so that each view serves both. A run does not
// tell the cycles of invokes and returns from the rest, so they count as execution.
namespace jopt {

/// All calls of `method` together. They are zero if it never ran.
PathNode observedCalls(const Profile& profile, const Program& program, const MemberRef& method);

/// The same for each method that ran without a caller, the costliest first.
std::vector<PathNode> observedRoots(const Profile& profile, const Program& program);

}  // namespace jopt
