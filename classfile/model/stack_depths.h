#pragma once

#include <vector>

#include "classfile/model/code.h"

namespace jopt {

constexpr unsigned unreachedDepth = ~0U;

/// The words on the operand stack before each instruction, or unreachedDepth where no path leads.
std::vector<unsigned> stackDepths(const Code& code);

}  // namespace jopt
