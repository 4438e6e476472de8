#pragma once

#include "classfile/model/opcode.h"
#include "symbolic/terms/terms.h"

namespace jopt::symbolic {

/// What an opcode from iadd to dcmpg gives, but for iinc. One with a single operand gets it twice.
Term calculate(Terms& terms, Opcode opcode, Term a, Term b, bool givesWide);

/// The condition under which if_icmp<cond> jumps.
Term conditionOf(Terms& terms, Opcode branch, Term a, Term b);

/// What a field or an element with this descriptor keeps of an int.
Term storedAs(Terms& terms, char letter, Term value);

}  // namespace jopt::symbolic
