// peepholeRules of rule.h. A new peephole is one row here.

#include "optimizer/rules/rule.h"

namespace jopt {
namespace {

template <Opcode opcode>
constexpr auto operation = [](const auto&... operands) { return Term(opcode, {Term(operands)...}); };

std::vector<Rule> makePeepholes() {
  constexpr auto add = operation<Opcode::iadd>;
  constexpr auto sub = operation<Opcode::isub>;
  constexpr auto mul = operation<Opcode::imul>;
  constexpr auto div = operation<Opcode::idiv>;
  constexpr auto rem = operation<Opcode::irem>;
  constexpr auto neg = operation<Opcode::ineg>;
  constexpr auto shl = operation<Opcode::ishl>;
  constexpr auto shr = operation<Opcode::ishr>;
  constexpr auto ushr = operation<Opcode::iushr>;
  constexpr auto bitAnd = operation<Opcode::iand>;
  constexpr auto bitOr = operation<Opcode::ior>;
  constexpr auto bitXor = operation<Opcode::ixor>;
  constexpr auto toByte = operation<Opcode::i2b>;
  constexpr auto toChar = operation<Opcode::i2c>;
  constexpr auto toShort = operation<Opcode::i2s>;
  constexpr auto toLong = operation<Opcode::i2l>;
  constexpr auto toInt = operation<Opcode::l2i>;

  const Term x(Term::Kind::Value, 0);
  const Term y(Term::Kind::Value, 1);
  const Term a(Term::Kind::Constant, 2);
  const Term b(Term::Kind::Constant, 3);
  const Term highestBit(Term::Kind::HighestBit, 0);
  const Term logOfA(Term::Kind::TrailingZeros, 0, {a});
  const Term bothShifts = add(bitAnd(a, highestBit), bitAnd(b, highestBit));

  const RuleCondition aIsPowerOfTwo{shl(1, logOfA), Opcode::if_icmpeq, a};
  const RuleCondition aShiftsNothing{bitAnd(a, highestBit), Opcode::if_icmpeq, 0};
  const RuleCondition someBitsStay{bothShifts, Opcode::if_icmple, highestBit};
  const RuleCondition noBitStays{bothShifts, Opcode::if_icmpgt, highestBit};

  return {
      {add(x, 0), x},
      {add(add(x, a), b), add(x, add(a, b))},
      {add(x, neg(y)), sub(x, y)},
      {sub(x, a), add(x, neg(a))},
      {sub(x, x), 0},
      {sub(x, neg(y)), add(x, y)},
      {neg(neg(x)), x},

      {mul(x, 0), 0},
      {mul(x, a), shl(x, logOfA), aIsPowerOfTwo},
      {mul(mul(x, a), b), mul(x, mul(a, b))},
      {div(x, 1), x},
      {rem(x, 1), 0},
      {rem(x, -1), 0},

      {bitAnd(x, 0), 0},
      {bitAnd(x, -1), x},
      {bitAnd(x, x), x},
      {bitAnd(bitAnd(x, a), b), bitAnd(x, bitAnd(a, b))},
      {bitOr(x, 0), x},
      {bitOr(x, x), x},
      {bitOr(bitOr(x, a), b), bitOr(x, bitOr(a, b))},
      {bitXor(x, 0), x},
      {bitXor(x, x), 0},
      {bitXor(bitXor(x, a), b), bitXor(x, bitXor(a, b))},

      {shl(0, x), 0},
      {shl(x, a), x, aShiftsNothing},
      {shl(shl(x, a), b), shl(x, bothShifts), someBitsStay},
      {shl(shl(x, a), b), 0, noBitStays},
      {shr(0, x), 0},
      {shr(x, a), x, aShiftsNothing},
      {shr(shr(x, a), b), shr(x, bothShifts), someBitsStay},
      {shr(shr(x, a), b), shr(x, highestBit), noBitStays},
      {ushr(0, x), 0},
      {ushr(x, a), x, aShiftsNothing},
      {ushr(ushr(x, a), b), ushr(x, bothShifts), someBitsStay},
      {ushr(ushr(x, a), b), 0, noBitStays},

      {toInt(toLong(x)), x},
      {toByte(toByte(x)), toByte(x)},
      {toShort(toShort(x)), toShort(x)},
      {toChar(x), bitAnd(x, 0xFFFF)},
  };
}

}  // namespace

std::span<const Rule> peepholeRules() {
  static const std::vector<Rule> rules = makePeepholes();
  return rules;
}

}  // namespace jopt
