#pragma once

#include <compare>
#include <cstdint>
#include <map>

#include "analysis/values/context_values.h"

namespace jopt {

/// A context of the value analysis, with what else decides the paths through its method.
struct PathContext {
  ContextId context = 0;
  /// It runs on behalf of a software bytecode, where a path that throws or never returns is a fault.
  bool inHandler = false;
  /// How often the loop of a bytecode's handler can repeat, as the bytecode tells: once for each pair,
  /// superclass, row of an array, or frame to unwind. Empty if that is unknown, or for any other method.
  std::optional<std::uint64_t> steps;
  std::uint64_t tableRows = 0;  ///< For the handler of athrow, the longest exception table that it can meet.
  /// For each method with a stated depth of recursion, by MethodShape::id, its calls on the stack with this
  /// one.
  std::map<std::uint32_t, std::uint32_t> depths;

  auto operator<=>(const PathContext&) const = default;
};

}  // namespace jopt
