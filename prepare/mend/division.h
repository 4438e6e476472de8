#pragma once

#include <set>

#include "analysis/calls/call_graph.h"
#include "classfile/model/code_rewriter.h"

// JOP's handlers of idiv, irem and lrem compare a partial remainder as a signed number. That overflows when
// the dividend is the least number and the divisor is more than half as far from zero.
namespace jopt {

/// Those of the three opcodes that the application may run with such operands.
std::set<Opcode> faultyDivisionsOf(const CallGraph& calls);

/// Code for the start of the opcode's handler, which deals with those operands and passes on all others.
CodeRewriter::Sequence divisionPrologue(Opcode opcode);

}  // namespace jopt
