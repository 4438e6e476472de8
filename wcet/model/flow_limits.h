#pragma once

#include "wcet/model/path_context.h"
#include "wcet/model/route.h"
#include "wcet/model/timed_program.h"

namespace jopt {

/// Gathers the limits on the flow through one context: those that are stated, those that the value analysis
/// derived, and those that follow from the bytecode that a handler implements.
std::vector<FlowLimit> flowLimitsOf(const TimedProgram& timed, const ContextValues& contexts,
                                    const MethodShape& shape, const PathContext& path);

/// At most `count` back edges for each entry, by no flow fact.
FlowLimit derivedLoopLimit(const MethodShape& shape, LoopId loop, std::uint64_t count);

}  // namespace jopt
