#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <unordered_set>

#include "analysis/calls/call_graph.h"

// Bounds assume that no check fails, unless the program has a handler for that. These functions tell where it
// has. A `finally` alone is no such handler, but `catch (RuntimeException e)` is.

namespace jopt {

/// A set of the ways in which an instruction can fail without a `throw`.
using Faults = std::uint8_t;

namespace fault {
constexpr Faults null = 1;
constexpr Faults index = 2;
constexpr Faults divisor = 4;
constexpr Faults cast = 8;
constexpr Faults negativeLength = 16;
constexpr Faults unseen = 32;  ///< Whatever a method without code throws.
constexpr Faults ofHardware = null | index | divisor;
}  // namespace fault

/// The classes of their exceptions. The empty name stands for any.
std::set<Symbol> exceptionsOf(Faults faults);

Faults faultsCaughtBy(Symbol catchType);
Faults faultsCaughtIn(const Code& code);
/// By the handlers that an exception from the instruction can reach.
Faults faultsCaughtAt(const Code& code, InstructionIndex instruction);

/// The handlers of the known callers of a method, direct or not, that cover a call which leads to it.
struct HandlersAbove {
  HandlersAbove(const CallGraph& calls, const Method& method);

  Faults caught = 0;
  /// The most frames above the method up to such a handler. Empty if there is a recursion among them.
  std::optional<std::uint64_t> frames = 0;
  std::uint64_t tableRows = 0;  ///< Of the longest exception table on the way.
};

/// The methods below the entry in which a fault of the hardware may lead to a handler.
std::unordered_set<const Method*> methodsWithCaughtFaults(const CallGraph& calls, const Method& entry);

}  // namespace jopt
