#pragma once

#include <cstdint>
#include <vector>

#include "wcet/lp/rational.h"

namespace jopt {

using VariableId = std::uint32_t;

struct LinearTerm {
  VariableId variable;
  std::int64_t factor;
  bool operator==(const LinearTerm&) const = default;
};

/// Sorted by variable, with those of one variable added up, and none of them zero.
std::vector<LinearTerm> normalised(std::vector<LinearTerm> terms);

/// Maximise the sum of each variable times its cost, where no variable is negative and each row holds.
struct LinearProgram {
  enum class Relation { AtMost, Equal };

  struct Row {
    std::vector<LinearTerm> terms;  ///< Normalised.
    Relation relation = Relation::AtMost;
    std::int64_t limit = 0;
    bool operator==(const Row&) const = default;
  };

  std::vector<Rational> costs;
  std::vector<Row> rows;

  VariableId addVariable(Rational cost = {});
  void addRow(std::vector<LinearTerm> terms, Relation relation, std::int64_t limit = 0);

  /// By how much each variable's cost exceeds what the duals charge for it. Where that is positive for none,
  /// and no AtMost row has a negative dual, no solution is worth more than `valueOf(duals)`.
  std::vector<Rational> uncoveredCosts(const std::vector<Rational>& duals) const;
  Rational valueOf(const std::vector<Rational>& duals) const;
};

}  // namespace jopt
