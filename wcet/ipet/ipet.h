#pragma once

#include <deque>
#include <map>

#include "wcet/ipet/subproblem.h"

namespace jopt {

/// The call that starts a measured route.
struct EntryCall {
  std::uint64_t cycles = 0;
  std::uint64_t missCycles = 0;
};

struct LoopOfMethod {
  MemberRef method;
  InstructionIndex header = noInstruction;
};

/// The implicit path enumeration of one route, formulated and solved.
class Ipet {
 public:
  enum class Measure { Cycles, AllocatedWords, AllocatedObjects, Yields };

  /// The routes must have no findings. For AllocatedWords, each arc must have a bound on them. No path enters
  /// the `avoided` loop.
  Ipet(const Target& target, const Route& root, Measure measure, EntryCall call = {},
       LoopOfMethod avoided = {});

  const Rational& optimum() const { return subproblems_.back().solution.optimum; }
  /// Each after those that it calls, so the root's is the last.
  const std::deque<Subproblem>& subproblems() const { return subproblems_; }
  const RouteCopy& operator[](CopyId id) const { return subproblems_[id.subproblem].copies[id.copy]; }
  const EntryCall& entryCall() const { return entryCall_; }

  // For the formulation of one subproblem.
  const Target& target() const { return target_; }
  Measure measure() const { return measure_; }
  SubproblemId subproblemOf(const Route& route, std::uint64_t invokeMissCycles);

 private:
  SubproblemId add(const Route& route, EntryCall call);

  const Target& target_;
  Measure measure_;
  EntryCall entryCall_;
  LoopOfMethod avoided_;
  std::deque<Subproblem> subproblems_;
  std::map<std::pair<std::uint32_t, std::uint64_t>, SubproblemId> known_;
};

/// The route must have no findings.
Spending spendingOf(const Target& target, const Route& route);
/// Without the cycles.
Spending countsOf(const Target& target, const Route& route);

}  // namespace jopt
