#pragma once

#include "optimizer/goals/steering.h"

namespace jopt {

/// The rewrite of a candidate of method `caller`, ready to be tried. If the candidate calls a new method,
/// that is added first. It counts only while a version that calls it is in place, so taking a step back needs
/// no more than for any other. Unlike a trial, this must not run beside other threads.
std::function<void(Rewrite&)> provideHelper(Program& program, Context& context, MethodTable& table,
                                            Steering& steering, MethodId caller, const Candidate& candidate);

}  // namespace jopt
