#pragma once

#include <set>

#include "symbolic/terms/path.h"

namespace jopt::symbolic {

/// A jump or a case of a switch. A check that an instruction makes has no site.
struct Branch {
  const void* site = nullptr;
  std::optional<bool> leavesLoopIf;
};

/// One way of a branch.
using Turn = std::pair<const void*, bool>;

/// The way that a run takes through one build and then the other. It follows a script for as long as that
/// goes. After that, a condition that could go either way is false, unless true leaves a loop.
class Course {
 public:
  enum class Ending { NotYet, Impossible, CutOff, Parted };

  /// Where another path parts from this one.
  struct Fork {
    std::size_t position;    ///< Among the outcomes.
    std::size_t conditions;  ///< Those of the path before it.
    Term other;              ///< What holds on the other path.
    Turn turn;               ///< That the other path takes.
    unsigned rounds;         ///< How often the other path has stayed in a loop that it could have left.
  };
  struct Visit {
    Turn turn;
    std::size_t events;  ///< That had happened by then.
  };

  Course(Terms& terms, std::vector<bool> script, std::int64_t steps)
      : path(terms), terms_(terms), script_(std::move(script)), steps_(steps) {}

  bool decide(Term condition, Branch branch = {});
  void assume(Term condition);
  void assumeWithin(Term term, Interval interval);

  void spend(std::int64_t steps) {
    steps_ -= steps;
    if (steps_ < 0) stop(Ending::CutOff);
  }
  std::int64_t stepsLeft() const { return steps_; }
  /// The first reason counts.
  void stop(Ending ending) {
    if (ending_ == Ending::NotYet) ending_ = ending;
  }
  bool isStopped() const { return ending_ != Ending::NotYet; }
  Ending ending() const { return ending_; }
  /// For the other build.
  void resume(std::int64_t steps);

  Path path;
  std::size_t events = 0;
  std::vector<bool> outcomes;  ///< Of all conditions, constant ones too. They are a script for this way.
  std::vector<Fork> forks;
  std::vector<Visit> visits;  ///< The first of each turn.

 private:
  bool choose(Term condition, Branch branch);

  Terms& terms_;
  std::vector<bool> script_;
  std::int64_t steps_;
  Ending ending_ = Ending::NotYet;
  unsigned rounds_ = 0;
  std::set<Turn> visited_;
};

}  // namespace jopt::symbolic
