#include "symbolic/machine/arithmetic.h"

namespace jopt::symbolic {
namespace {

Term resized(Terms& terms, Term value, bool isWide) {
  return value.isWide == isWide ? value : terms.make({Operation::Resize, isWide, 0, {value}});
}

Term shifted(Terms& terms, Operation shift, Term value, Term count) {
  const Term used = terms.binary(Operation::And, count, Term::of(value.bits() - 1));
  return terms.binary(shift, value, resized(terms, used, value.isWide));
}

Term signExtended(Terms& terms, Term value, int bits) {
  const Term count = Term::of(32 - bits);
  return terms.binary(Operation::ShiftRight, terms.binary(Operation::ShiftLeft, value, count), count);
}

}  // namespace

Term calculate(Terms& terms, Opcode opcode, Term a, Term b, bool givesWide) {
  // clang-format off
  switch (opcode) {
    using enum Opcode;
    case iadd: case ladd: return terms.add(a, b);
    case isub: case lsub: return terms.add(a, b, -1);
    case imul: case lmul: return terms.binary(Operation::Product, a, b);
    case idiv: case ldiv: return terms.binary(Operation::Quotient, a, b);
    case irem: case lrem: return terms.binary(Operation::Remainder, a, b);
    case ineg: case lneg: return terms.scaled(a, -1);
    case ishl: case lshl: return shifted(terms, Operation::ShiftLeft, a, b);
    case ishr: case lshr: return shifted(terms, Operation::ShiftRight, a, b);
    case iushr: case lushr: return shifted(terms, Operation::UnsignedShiftRight, a, b);
    case iand: case land: return terms.binary(Operation::And, a, b);
    case ior: case lor: return terms.binary(Operation::Or, a, b);
    case ixor: case lxor: return terms.binary(Operation::Xor, a, b);
    case i2l: case l2i: return resized(terms, a, givesWide);
    case i2b: return storedAs(terms, 'B', a);
    case i2c: return storedAs(terms, 'C', a);
    case i2s: return storedAs(terms, 'S', a);
    case lcmp: break;
    default: return terms.make({Operation::Float, givesWide, static_cast<std::uint32_t>(opcode), {a, b}});
  }
  // clang-format on
  const Term isLess = terms.less(a, b);
  return terms.choice(isLess, Term::of(-1), terms.negation(terms.equal(a, b)));
}

Term conditionOf(Terms& terms, Opcode branch, Term a, Term b) {
  switch (branch) {
    case Opcode::if_icmpeq: return terms.equal(a, b);
    case Opcode::if_icmpne: return terms.negation(terms.equal(a, b));
    case Opcode::if_icmplt: return terms.less(a, b);
    case Opcode::if_icmpge: return terms.negation(terms.less(a, b));
    case Opcode::if_icmpgt: return terms.less(b, a);
    default: return terms.negation(terms.less(b, a));
  }
}

Term storedAs(Terms& terms, char letter, Term value) {
  switch (letter) {
    case 'Z': return terms.binary(Operation::And, value, Term::of(1));
    case 'B': return signExtended(terms, value, 8);
    case 'S': return signExtended(terms, value, 16);
    case 'C': return terms.binary(Operation::And, value, Term::of(UINT16_MAX));
    default: return value;
  }
}

}  // namespace jopt::symbolic
