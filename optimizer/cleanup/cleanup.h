#pragma once

#include <span>

#include "ir/ssa/function.h"
#include "optimizer/context/context.h"

namespace jopt {

/// A method that no entry reaches is made small, and one that counts is made fast.
enum class Aim { Size, Speed };

/// Runs the passes until they settle. The result is compact, and its loops have preheaders.
void cleanUp(ssa::Function& function, const Context& context, Aim aim);

/// The passes that can be disabled by name.
std::span<const std::string_view> optionalPasses();

}  // namespace jopt
