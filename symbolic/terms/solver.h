#pragma once

#include <memory>

#include "symbolic/terms/guess.h"

namespace z3 {
class context;  // NOLINT(readability-identifier-naming)
}

namespace jopt::symbolic {

/// Z3, with a limit on its work and none on its time. So the same questions in the same order get the same
/// answers on any machine.
class Solver {
 public:
  enum class Answer { Impossible, Possible, TooHard };

  /// Work is counted in the units of Z3's resource limit.
  Solver(std::int64_t work, unsigned workForQuestion);
  ~Solver();

  std::int64_t workLeft() const { return work_; }

  /// Whether all conditions can be 1 at once. If so, `model` tells how. Floating-point operations count as
  /// unknown functions, so it may then be wrong.
  Answer solve(Terms& terms, std::span<const Term> conditions, Model& model);

 private:
  std::int64_t work_;
  unsigned workForQuestion_;
  std::uint64_t workOfContext_ = 0;       ///< What Z3 has counted so far.
  std::unique_ptr<z3::context> context_;  ///< Made for the first question, which most methods never ask.
};

}  // namespace jopt::symbolic
