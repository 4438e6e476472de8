#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// The first invariant of function.h that the reachable blocks break, or nothing.
std::optional<std::string> findBrokenInvariant(const Function& function);

/// A broken invariant is an internal fault, whose message names the `pass` that ran last.
void ensureValid(const Function& function, std::string_view pass);

}  // namespace jopt::ssa
