#pragma once

#include "optimizer/goals/method_table.h"

namespace jopt {

/// Why a method must keep its code and must not be inlined, or nothing. `built` is its function, if it has
/// one.
std::string reasonToKeepCode(const Context& context, const Method& method, const ssa::Function* built);

/// Why the target cannot take this version in place of `current`, or nothing. It may be called from several
/// threads.
std::string limitBrokenBy(const Context& context, const Method& method, const Version& version,
                          const Version& current);

}  // namespace jopt
