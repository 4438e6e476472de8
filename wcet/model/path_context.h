#pragma once

#include <compare>
#include <cstdint>
#include <map>

#include "analysis/calls/caught_faults.h"
#include "analysis/values/context/context_values.h"

namespace jopt {

/// The most that an exception meets on its way from some context to the farthest handler that may catch it.
struct Unwinding {
  std::uint64_t frames = 0;
  std::uint64_t tableRows = 0;  ///< Of one exception table.
  auto operator<=>(const Unwinding&) const = default;
};

/// A context of the value analysis, with what else decides the paths through its method.
struct PathContext {
  ContextId context = 0;
  /// It runs on behalf of a software bytecode or a fault. There a path that never returns is a failure, and
  /// one that throws is one of `caught`.
  bool inHandler = false;
  /// What its callers catch. In a handler, only those that it may be there to throw.
  Faults caught = 0;
  /// If the hardware has called it for a fault, what lies above that call.
  std::optional<Unwinding> aboveFault;
  /// How often the loop of a bytecode's handler can repeat, as the bytecode tells: once for each pair,
  /// superclass, row of an array, or frame to unwind. For the scheduler, once for each thread. Empty if that
  /// is unknown.
  std::optional<std::uint64_t> steps;
  std::uint64_t tableRows = 0;  ///< For the handler of athrow, the longest exception table that it can meet.
  /// For each method with a stated depth of recursion, by MethodShape::id, its calls on the stack with this
  /// one.
  std::map<std::uint32_t, std::uint32_t> depths;

  auto operator<=>(const PathContext&) const = default;
};

}  // namespace jopt
