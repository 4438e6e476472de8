#pragma once

#include <set>

#include "symbolic/terms/solver.h"
#include "witness/path_recorder.h"

namespace jopt {

/// Finds inputs on which a recorded run goes another way.
class TurnSolver {
 public:
  /// Work is in the units of the solver.
  explicit TurnSolver(std::int64_t work) : solver_(work, workForQuestion) {}

  /// Some changes of the inputs, each for one turn that has seldom been tried. Turns to code for which
  /// `wasReached` is false come first.
  std::vector<Inputs> otherWays(PathRecorder& path, const Inputs& inputs,
                                const std::function<bool(const Method&, InstructionIndex)>& wasReached);

  /// Whether the solver has shown that a path which came to a branch could not go on to this instruction.
  bool hasRefuted(const Method& method, InstructionIndex target) const {
    return refuted_.contains({&method, target});
  }

 private:
  static constexpr unsigned workForQuestion = 1'500'000;

  symbolic::Solver solver_;
  std::map<std::tuple<const Instruction*, InstructionIndex, std::int64_t>, unsigned> tries_;
  std::set<std::pair<const Method*, InstructionIndex>> refuted_;
};

}  // namespace jopt
