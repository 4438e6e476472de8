#pragma once

#include "analysis/calls/call_graph.h"
#include "support/diagnostics.h"
#include "targets/target.h"

namespace jopt {

/// Rewrites what javac writes into what the target runs: it expands iinc, makes synchronized methods take
/// their lock, replaces what newer compilers leave to the JVM, and mends JOP's own faults. The result is
/// legal JVM code, keeps its flow facts and origins, and is left alone by a second call. Returns whether
/// anything changed.
bool prepareForTarget(Program& program, const Target& target, const Usage& asWritten,
                      Diagnostics& diagnostics);

}  // namespace jopt
