#pragma once

#include "analysis/calls/call_graph.h"
#include "classfile/model/code_rewriter.h"
#include "targets/target.h"

// JOP's handler of athrow finds no `catch` for null. It prints that the exception is uncaught, which waits
// for the serial line, and only then faults as it asks null for its message.
namespace jopt {

/// Code for the start of that handler, which puts the runtime's NullPointerException in the place of null.
/// Empty unless the application may throw null, and has a handler for what that gives.
CodeRewriter::Sequence nullThrowPrologue(const CallGraph& calls, const Target& target);

}  // namespace jopt
