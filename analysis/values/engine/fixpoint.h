#pragma once

#include "analysis/values/engine/evaluation.h"

namespace jopt {

/// Fills a fresh evaluation so that it covers every run. Each outermost loop is iterated with widening until
/// it is stable, and then tightened.
void solve(Evaluation& state, World* world);
/// The same for one outermost loop, once the blocks before it are done.
void solveLoop(Evaluation& state, LoopId loop, World* world);

/// Evaluates a block of a solved function again, for a result that is no worse. The evaluation must stay
/// within itself. Returns whether the phis of a header changed.
bool reevaluate(Evaluation& state, ssa::BlockId block, World* world);

/// Evaluates the blocks of a loop (or all, for noLoop) again, until they gain little more.
void tighten(Evaluation& state, LoopId loop);

}  // namespace jopt
