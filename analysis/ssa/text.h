#pragma once

#include <string>
#include <string_view>

#include "analysis/ssa/function.h"

namespace jopt::ssa {

/// The reachable blocks, with blocks and values numbered in the order that they appear.
std::string toText(const Function& function);

/// Reads what toText writes. Throws BadInput.
Function parseText(const Method& method, std::string_view text);

}  // namespace jopt::ssa
