#pragma once

#include "wcet/model/findings.h"

// The places that a flow fact can bound, each with the fact to add.
namespace jopt {

BoundObstacle loopWithoutBound(const Program& program, const MethodShape& shape, LoopId loop);
/// `call` is in `caller`.
BoundObstacle recursionWithoutBound(const MethodShape& caller, InstructionIndex call, const Method& callee);
BoundObstacle calleeWithoutCode(InstructionIndex call, const Method& callee);

}  // namespace jopt
