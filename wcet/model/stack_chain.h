#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "classfile/model/code.h"

namespace jopt {

/// Calls that lie on the stack together, the outermost first.
struct StackChain {
  std::uint64_t words = 0;
  std::vector<MemberRef> methods;
  std::optional<MemberRef>
      recursion;  ///< A method whose depth has no bound, so that `words` is only the least.

  StackChain operator+(const StackChain& inner) const {
    StackChain both{words + inner.words, methods, recursion ? recursion : inner.recursion};
    both.methods.insert(both.methods.end(), inner.methods.begin(), inner.methods.end());
    return both;
  }
  void raiseTo(const StackChain& other) {
    if (other.words > words) std::tie(words, methods) = std::tie(other.words, other.methods);
    if (!recursion) recursion = other.recursion;
  }
};

}  // namespace jopt
