#pragma once

#include <optional>

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// Whether an if_icmp<cond> is taken.
bool holds(Opcode branch, std::int64_t left, std::int64_t right);

/// The edge that a branch or a switch takes with these operands, if their identities and constants tell.
std::optional<std::size_t> decidedEdge(const Function& function, const Exit& exit, const Values& operands);

/// The int or long constant that `value` wraps to.
Value makeInteger(Function& function, Type type, std::int64_t value);

/// What `value` of the edge's target is when seen from the edge's source.
Value throughEdge(const Function& function, const Edge& edge, Value value);

}  // namespace jopt::ssa
