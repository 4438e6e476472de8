#pragma once

#include <map>

#include "wcet/ipet/ipet.h"
#include "wcet/results/entry_bound.h"

namespace jopt {

/// The optimum of an Ipet, read as a path. The optimum may blend several paths, so a count may be a fraction.
/// What runs less than half a time, and each part of a cycle, is left over as slack.
class WorstPath {
 public:
  /// Cycles by kind and allocated words, as fractions.
  struct Amounts {
    Rational execution;
    Rational calls;
    Rational cacheMisses;
    Rational words;

    void add(const Amounts& other, const Rational& times);
    CycleSplit cycles() const;
  };

  /// What one copy of a route does on the path.
  struct Visit {
    const RouteCopy* copy = nullptr;
    std::vector<Rational> counts;  ///< By arc.
    // These three are filled in by attributeCycles.
    std::vector<std::uint64_t> cycles;  ///< By instruction.
    Amounts self;
    Amounts total;
  };

  explicit WorstPath(const Ipet& ipet);
  void attributeCycles();

  /// Those that the path runs.
  const std::map<CopyId, Visit>& visits() const { return visits_; }
  CopyId root() const { return {static_cast<SubproblemId>(ipet_.subproblems().size() - 1), 0}; }
  /// Over all runs of the arc, with its callee.
  Rational cyclesOf(const Visit& visit, std::size_t arc) const;
  Rational calleeCyclesOf(const Visit& visit, std::size_t arc) const;
  /// What the visit would save if the loop went round once less each time that it is entered.
  Rational onePassOf(const Visit& visit, LoopId loop) const;

  /// The nearest whole number, or the greatest if it is too large.
  static std::uint64_t rounded(const Rational& count);

 private:
  void attributeInstructions(Visit& visit) const;
  void attributeMisses();

  const Ipet& ipet_;
  std::vector<Rational> calls_;  ///< By subproblem.
  std::map<CopyId, Visit> visits_;
};

/// Needs the cycles attributed.
PathNode callTreeOf(const WorstPath& path);

}  // namespace jopt
