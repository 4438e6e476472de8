#pragma once

#include <optional>
#include <vector>

#include "wcet/lp/rational.h"

namespace jopt {

/// The sum of each factor times its unknown equals `value`.
struct Equation {
  std::vector<std::pair<std::uint32_t, Rational>> factors;  ///< By unknown, and none of them zero.
  Rational value;
};

/// Solves sparse equations exactly. Unknowns that none mentions are 0. Empty if one equation depends on the
/// others.
std::optional<std::vector<Rational>> solveEquations(std::vector<Equation> equations, std::size_t unknowns);

}  // namespace jopt
