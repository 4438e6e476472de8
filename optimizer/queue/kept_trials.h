#pragma once

#include <deque>
#include <set>

#include "optimizer/goals/steering.h"

namespace jopt {

/// Owns the trials that may yet be taken. Each holds a whole method in both forms, and a method has dozens of
/// candidates, so the oldest go once they outgrow a budget. The queue then makes such a trial again.
class KeptTrials {
 public:
  explicit KeptTrials(MethodTable& table);

  /// For a trial of the method's current version. It lasts at least until the next `trim`.
  std::weak_ptr<const Trial> keep(MethodId method, Trial trial);
  /// The parts that this trial split off stay for good. Those of other trials go with them.
  void noteTaken(const Trial& trial);
  /// Drops trials if they exceed the budget: first those of methods that have changed, then the oldest.
  void trim();

 private:
  struct Kept {
    MethodId method;
    std::weak_ptr<const Version> base;
    std::shared_ptr<const Trial> trial;

    std::int64_t bytes() const { return trial->version->price.bytes; }
  };

  void drop(const Kept& kept);

  MethodTable& table_;
  const std::int64_t budget_;  ///< In bytes of bytecode, so that results do not depend on the host.
  std::int64_t bytes_ = 0;
  std::deque<Kept> oldestFirst_;
  std::set<const Method*> takenOn_;  ///< The methods that a taken trial absorbed or called anew.
};

}  // namespace jopt
