#pragma once

#include <variant>

#include "optimizer/goals/steering.h"

namespace jopt {

/// A trial, or why there can be none.
using TrialOutcome = std::variant<Trial, std::string>;

/// Applies a candidate to a copy of the method, cleans that up, lowers it and prices it. It may be called
/// from several threads.
TrialOutcome tryCandidate(const Context& context, const MethodTable& table, const Steering& steering,
                          MethodId id, const std::function<void(Rewrite&)>& apply, Aim aim);

}  // namespace jopt
