#pragma once

#include "analysis/values/engine/evaluation.h"

namespace jopt {

/// Counts saturate at this.
constexpr std::uint64_t unboundedCount = UINT64_MAX;

/// How often things can happen in one call of a function.
struct ExecutionCounts {
  struct OfLoop {
    /// The most back edges for each entry of this loop: its own, then those of the loops within, by LoopId.
    std::vector<std::uint64_t> forEachEntry;
    std::uint64_t forEachCall = 0;
    std::uint64_t least = unboundedCount;  ///< Of its own back edges, for each entry.
  };

  std::vector<std::uint64_t> blocks;
  std::vector<bool> isEdgeTaken;
  std::vector<OfLoop> loops;
  /// By position in Plan::operands, what the watched steps were given.
  std::vector<ValueInfo> operands;
  std::uint64_t stepsSpent = 0;
};

/// Abstract execution, after Gustafsson et al., "Automatic derivation of loop bounds and infeasible paths for
/// WCET analysis using abstract execution" (2006). Loops are run one iteration at a time, and paths merge
/// wherever they meet. A loop that would take more than its share of `budget` steps is run once, for all its
/// iterations. Faults end a path. `throwing` marks the blocks from which an exception can leave the function.
ExecutionCounts executeAbstractly(const Evaluation& invariant, const std::vector<bool>& throwing,
                                  std::span<const StepIndex> watched, std::uint64_t budget);

}  // namespace jopt
