#pragma once

#include "analysis/values/function_values.h"
#include "optimizer/context/context.h"

// The clean-up passes. Each says whether it changed the function.

namespace jopt {

/// Merges blocks, bypasses empty ones, copies bare returns into their predecessors, and tidies the flow
/// facts.
bool simplifyFlow(ssa::Function& function);

/// Removes phis that merge one value only, and those that repeat another phi of their block.
bool simplifyPhis(ssa::Function& function);

/// Folds operations, branches and switches on constants, applies identities, and reuses equal values.
bool numberValues(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context);

/// Folds what the ranges decide, and marks the checks that cannot fail.
bool applyRanges(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context);

/// Replaces each load whose value is at hand on every path. With `addsLoads`, a load in a loop may get its
/// first value from one that is added before the loop.
bool reuseLoads(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context,
                bool addsLoads);

/// Removes stores that are overwritten unread, and moves those that only the end of a loop needs behind it.
bool removeStores(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context);

/// Moves invariant operations out of loops.
bool hoistInvariants(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context);

/// Computes a comparison's 0 or 1 without a branch, where the ranges allow.
bool computeSelects(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context);

bool removeDeadCode(ssa::Function& function, const Context& context);

}  // namespace jopt
