#pragma once

#include <set>
#include <span>
#include <vector>

#include "symbolic/terms/interval.h"
#include "symbolic/terms/terms.h"

namespace jopt::symbolic {

/// The conditions that hold on one path, and the intervals that follow from them. They settle most questions
/// far more cheaply than the solver.
class Path {
 public:
  explicit Path(Terms& terms) : terms_(terms) {}

  void assume(Term condition, bool holds = true);
  void assumeWithin(Term term, Interval interval);
  /// True only if it is sure that the conditions contradict each other.
  bool isImpossible() const { return isImpossible_; }
  /// Each of them is 1.
  const std::vector<Term>& conditions() const { return conditions_; }

  Interval rangeOf(Term term) { return rangeOf(term, 3); }
  std::optional<bool> known(Term condition);
  /// The terms once more, with all that the intervals tell put in.
  std::vector<Term> simplified(std::span<const Term> terms);

 private:
  Interval rangeOf(Term term, unsigned depth);
  /// From those of its operands.
  Interval rangeOf(const Node& node, unsigned depth);
  /// Nothing if it may overflow.
  std::optional<Interval> exactRangeOf(const Node& sum, unsigned depth);
  void narrow(Term term, Interval interval);
  void learnFrom(const Node& condition, bool holds);
  Term withoutIdleOperation(const Node& original, Node rebuilt, std::span<const Term> simpler);

  Terms& terms_;
  std::vector<Term> conditions_;
  std::vector<Interval> ranges_{1};                         ///< By node.
  std::set<std::pair<std::uint32_t, std::int64_t>> holes_;  ///< A node, and a value that it does not have.
  bool isImpossible_ = false;
};

}  // namespace jopt::symbolic
