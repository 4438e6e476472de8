#pragma once

#include <z3++.h>

#include <string>

// Has Z3 prove claims on bit vectors, for all values that satisfy a premise. A verdict is "proved", "refuted
// by" and some values, or "unknown". A count limits the work, so a slow machine gives the same verdict.

namespace jopt::test {

/// The context of all formulas in the tests.
z3::context& proofContext();

std::string verdictOn(const z3::expr& premise, const z3::expr& claim);

/// By integer arithmetic, for products and quotients: as circuits they are beyond Z3. Shift distances must be
/// constants, and masks must be constants that keep the lowest bits.
std::string arithmeticVerdictOn(const z3::expr& premise, const z3::expr& claim);

inline bool isRefuted(const std::string& verdict) {
  return verdict.starts_with("refuted");
}

}  // namespace jopt::test
