#pragma once

#include <string>

#include "classfile/model/class.h"

namespace jopt {

/// `7`, `7L`, `1.5f`, `1.5d`, `"text"`, `null`, `a.B.class`.
std::string textOf(const Constant& constant);

/// `iload 4`, `ifeq @12`, `getfield a.B.f:I`. Jumps name instructions by index.
std::string textOf(const Instruction& instruction);

/// `(parameter1 / 2)`, where the receiver is parameter 0.
std::string textOf(const FactFormula& formula);

/// `loop @4 repeats at most 7 times for each entry of @4`.
std::string textOf(const FlowBound& bound);

/// One line for each instruction, with its index and origin; then the handlers and the flow facts.
std::string listingOf(const Code& code);

/// The method's flags and name, then its code.
std::string listingOf(const Method& method);

}  // namespace jopt
