#pragma once

#include "analysis/values/engine/evaluation.h"

namespace jopt {

/// The most back edges of a loop that steps an index round a ring until it meets another:
///
///     while (tail != head) tail = (tail + 1) & 15;
///     while ((head + 1) % 10 != tail) head = (head + 1) % 10;
std::optional<std::uint64_t> countRoundsOfRing(const Evaluation& state, LoopId loop, const LoopTest& test);

}  // namespace jopt
