#pragma once

#include "optimizer/context/context.h"

// A collector takes each reference in a frame for a root, used or not. So rewritten code must let go of an
// object no later than the input did, wherever a collection can tell.

namespace jopt {

/// Sets `Node::hold` in a function that was just built from its method's code.
void noteHolds(ssa::Function& function);

/// Whether the value is a reference that the input may let go of while the function runs.
bool isPerishable(const Context& context, const ssa::Function& function, ssa::Value value);
/// Whether moving the operation to a later place could keep an object alive for longer.
bool usesPerishable(const Context& context, const ssa::Function& function, ssa::Value operation);

}  // namespace jopt
