#pragma once

#include "analysis/values/domain/value_info.h"
#include "ir/checks.h"

namespace jopt {

inline bool isInBounds(const ValueInfo& array, Range index) {
  return !array.maybeNull && !array.length.isEmpty() && !index.isEmpty() &&
         index.isWithin(0, array.length.low - 1);
}

/// The checks that can fail for these operands. `operand(position)` gives what is known of one.
Checks openChecksOf(Opcode opcode, const auto& operand) {
  Checks open = checksOf(opcode);
  open.null = open.null && operand(0).maybeNull;
  open.bounds = open.bounds && !isInBounds(operand(0), operand(1).range);
  open.divisor = open.divisor && operand(1).range.contains(0);
  return open;
}

}  // namespace jopt
