#pragma once

#include <set>

#include "analysis/reach/reachability.h"

namespace jopt {

/// Which enums are held as numbers, and in which fields, parameters and results. A constant is its ordinal
/// plus one, so that zero is null.
class Numbering {
 public:
  /// Members stay as they are if they are used from outside, if a fact names them, or if their new forms
  /// would clash.
  Numbering(const Reachability& reach, std::set<Symbol> enums);

  const std::set<Symbol>& enums() const { return enums_; }
  /// The enum that a field descriptor names, or null.
  const Class* enumOf(Symbol descriptor) const;
  /// The member's new descriptor, which is mostly its old one.
  Symbol descriptorOf(const MemberRef& member) const;

 private:
  Symbol numbered(Symbol descriptor) const;

  const Program& program_;
  const std::set<Symbol> enums_;
  std::set<std::pair<Symbol, Symbol>> staying_;  ///< By name and descriptor, so that overrides stay together.
};

}  // namespace jopt
