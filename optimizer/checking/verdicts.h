#pragma once

#include <algorithm>

#include "symbolic/comparison/comparison.h"

namespace jopt {

struct MethodVerdict {
  MemberRef method;
  symbolic::Comparison comparison;
  std::string reproducer;  ///< Of a method that the optimizer got wrong: all that its makers need, as text.
};

inline std::size_t countOf(std::span<const MethodVerdict> verdicts, symbolic::Verdict verdict) {
  return std::ranges::count(verdicts, verdict,
                            [](const MethodVerdict& each) { return each.comparison.verdict; });
}

/// `with the arguments (1, #1), #1.size = 3`.
std::string textOfInput(const symbolic::Difference& difference);

}  // namespace jopt
