#pragma once

#include <z3++.h>

#include <cstdint>

#include "analysis/values/domain/value_info.h"
#include "classfile/model/opcode.h"

// What the JVM's integer instructions mean, as formulas on bit vectors. It follows the JVM specification and
// uses none of jopt's arithmetic, which is proved against it.

namespace jopt::test {

/// An int or a long. An int takes the low bits of `number`.
z3::expr javaNumber(std::int64_t number, Type type);
z3::expr javaVariable(const char* name, Type type);
z3::expr isIn(const z3::expr& value, Range range);

/// Of an arithmetic opcode, a conversion or lcmp. One with a single operand ignores `b`. The operands' width
/// tells ints from longs, so iadd also stands for ladd.
z3::expr javaResult(Opcode opcode, const z3::expr& a, const z3::expr& b);
/// Whether the opcode divides by zero, with `b` as its last operand.
z3::expr javaThrows(Opcode opcode, const z3::expr& b);
/// Of if_icmp<cond>, also on longs.
z3::expr javaJumps(Opcode branch, const z3::expr& a, const z3::expr& b);

}  // namespace jopt::test
