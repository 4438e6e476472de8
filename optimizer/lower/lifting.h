#pragma once

#include "optimizer/lower/lower.h"

namespace jopt {

/// The way back from `lower`, for code that was made out of its result: SSA with the flow facts of `code` and
/// the expectations of `lowered`. `sources` gives each instruction the one in `lowered` that it stands for.
ssa::Function lift(const Method& method, const Code& code, const Lowered& lowered,
                   std::span<const InstructionIndex> sources);

}  // namespace jopt
