#pragma once

#include "analysis/values/function_values.h"

namespace jopt {

/// Whether the operation makes a null, bounds or divisor check, and that check would pass anywhere in
/// `block`.
bool checkPasses(const ssa::Node& operation, const FunctionValues& values, ssa::BlockId block);

}  // namespace jopt
