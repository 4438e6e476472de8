#pragma once

#include "analysis/values/engine/evaluation.h"

namespace jopt {

/// The most back edges for each entry, if the loop is a binary search: it runs while one variable is below
/// another, and each path moves one of them to their middle. Ranges alone lose this when the paths merge.
std::optional<std::uint64_t> countBisections(const Evaluation& state, LoopId loop, const LoopTest& test);

}  // namespace jopt
