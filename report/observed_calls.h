#pragma once

#include <vector>

#include "targets/profile.h"
#include "wcet/wcet.h"

// A profile's call stacks in the shape of a worst-case path, so that each view serves both. As there, an
// invoke counts for the caller, and a miss for the method that is loaded. The root also bears its own invoke
// and the reload of its caller.
namespace jopt {

/// All calls of `method` together. They are zero if it never ran.
PathNode observedCalls(const Profile& profile, const Program& program, const Target& target,
                       const MemberRef& method);

/// The same for each method that ran without a caller, the costliest first.
std::vector<PathNode> observedRoots(const Profile& profile, const Program& program, const Target& target);

}  // namespace jopt
