#pragma once

#include "analysis/values/engine/evaluation.h"

namespace jopt {

/// Gathers, over the iterations of a loop, what the code after it can see.
class LoopExits {
 public:
  /// By LoopId.
  static std::vector<LoopExits> of(const Plan& plan);

  void reset();
  /// Adds an iteration that was just evaluated. Returns how many edges can leave it.
  unsigned collect(const Evaluation& state);
  void deliver(Evaluation& state) const;

 private:
  struct Result {
    Slot slot;
    ValueInfo value;
  };
  struct Exit {
    EdgeIndex edge;
    bool isTaken = false;
  };

  std::vector<Result> results_;
  std::vector<Exit> exits_;
};

}  // namespace jopt
