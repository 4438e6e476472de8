#pragma once

#include "analysis/semantics.h"
#include "ir/ssa/function.h"

namespace jopt {

/// For an intrinsic that takes a float or a double for its bits, or the reverse: the constant that it gives,
/// or the value whose conversion it undoes. Otherwise noValue.
ssa::Value foldFloatBits(ssa::Function& function, ssa::Value operation, const Semantics& semantics);

}  // namespace jopt
