#pragma once

#include "optimizer/context/context.h"

namespace jopt::ssa {

/// Puts a copy of `callee` in the place of the call at this position. The call's handlers come to cover
/// whatever can throw in the copy, after the callee's own.
void inlineCall(Function& function, BlockId block, std::size_t position, const Function& callee,
                const Effects& effects);

/// Puts a node that can throw before the node at `position`, under the same handlers. Returns the block and
/// position where that node is then.
std::pair<BlockId, std::size_t> insertThrowing(Function& function, BlockId block, std::size_t position,
                                               Value inserted);

}  // namespace jopt::ssa
