#pragma once

#include "analysis/values/domain/value_info.h"

// The JVM's integer arithmetic on ranges. Constants give constants, and overflow wraps.

namespace jopt {

/// Holds any sum or product of two longs.
__extension__ using WideInt = __int128;

/// The values that the integers from `low` to `high` wrap to in an int or a long.
Range wrapped(WideInt low, WideInt high, Type type);

/// The result of an opcode from iadd to dcmpg. An operand that is no integer, or is not there, is ignored.
/// Empty if it must divide by zero.
Range calculate(Opcode opcode, Range left, Range right);

/// The part of `left` for which if_icmp<cond> with some of `right` jumps.
Range satisfying(Opcode branch, Range left, Range right);

/// The if_icmp<cond> that means the same with its operands exchanged.
Opcode mirrored(Opcode branch);

}  // namespace jopt
