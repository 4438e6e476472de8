#pragma once

#include <string>

#include "symbolic/machine/build.h"

namespace jopt::symbolic {

/// How much a comparison may do. All are counts, so a verdict does not depend on the machine or on its load.
struct Effort {
  unsigned inputs;              ///< Drawn before anything else is tried.
  std::int64_t stepsForRun;     ///< Instructions, of one build on one input.
  std::int64_t stepsForInputs;  ///< Of all concrete runs.
  std::int64_t stepsForPaths;   ///< Of all symbolic runs.
  unsigned rounds;              ///< How often a path may stay in loops that it could leave.
  std::int64_t workForSolver;
  unsigned workForQuestion;
  /// The second build is the optimized first one, so if it takes far more steps, it does not end.
  bool afterIsNoSlower = false;
};

enum class Verdict { Proved, Tested, Unchecked, Differs };

std::string_view nameOf(Verdict verdict);

/// A concrete input on which two builds were run and did different things.
struct Difference {
  std::vector<std::string> arguments;  ///< With the receiver. Numbers, `null`, or objects such as `#1`.
  std::vector<std::string> given;      ///< What else was read, such as `#1.size = 3`.
  std::string before;
  std::string after;
};

struct Comparison {
  Verdict verdict;
  std::string reason;
  std::optional<Difference> difference;
};

/// Whether two versions of a method do the same on all inputs that the facts allow.
Comparison compare(const Build& before, const Build& after, Facts& facts, const Effort& effort);

}  // namespace jopt::symbolic
