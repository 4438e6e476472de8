#pragma once

#include <set>
#include <string>
#include <tuple>

#include "wcet/model/method_shape.h"

namespace jopt {

/// What stands in the way of a bound. Each place is listed once, whatever contexts and entries meet it.
class BoundFindings {
 public:
  /// `problem` continues the place, and `remedy` says what the user can do.
  void noBound(const MethodShape& shape, InstructionIndex instruction, const std::string& problem,
               const std::string& remedy);
  void badFact(const FactSource& source, const std::string& problem);

  bool empty() const { return unbounded_.empty() && badFacts_.empty(); }
  /// Throws BadInput for the bad facts if there are any, or else NoBound for the places.
  void throwIfAny() const;

 private:
  using Sorted = std::set<std::tuple<Symbol, std::uint32_t, std::string>>;

  Sorted unbounded_;
  Sorted badFacts_;
};

}  // namespace jopt
