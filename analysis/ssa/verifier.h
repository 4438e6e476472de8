#pragma once

#include <optional>
#include <string>

#include "analysis/ssa/function.h"

namespace jopt::ssa {

/// The first invariant of function.h that the reachable blocks break, or nothing.
std::optional<std::string> findBrokenInvariant(const Function& function);

}  // namespace jopt::ssa
