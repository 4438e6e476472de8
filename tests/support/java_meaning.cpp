#include "tests/support/java_meaning.h"

#include <stdexcept>
#include <string>

#include "tests/support/proof.h"

namespace jopt::test {
namespace {

/// A shift uses the low five bits of its distance, or six for a long.
z3::expr shiftDistance(const z3::expr& shifted, const z3::expr& distance) {
  const unsigned bits = shifted.get_sort().bv_size();
  const unsigned used = bits == 64 ? 6 : 5;
  return z3::zext(distance.extract(used - 1, 0), bits - used);
}

}  // namespace

z3::expr javaNumber(std::int64_t number, Type type) {
  return proofContext().bv_val(number, 32 * wordsOf(type));
}

z3::expr javaVariable(const char* name, Type type) {
  return proofContext().bv_const(name, 32 * wordsOf(type));
}

z3::expr isIn(const z3::expr& value, Range range) {
  const z3::expr wide = z3::sext(value, 64 - value.get_sort().bv_size());
  return javaNumber(range.low, Type::Long) <= wide && wide <= javaNumber(range.high, Type::Long);
}

z3::expr javaResult(Opcode opcode, const z3::expr& a, const z3::expr& b) {
  const auto anInt = [](int number) { return javaNumber(number, Type::Int); };
  // clang-format off
  switch (opcode) {
    using enum Opcode;
    case iadd: case ladd: return a + b;
    case isub: case lsub: return a - b;
    case imul: case lmul: return a * b;
    case idiv: case ldiv: return a / b;
    case irem: case lrem: return z3::srem(a, b);
    case ineg: case lneg: return -a;
    case ishl: case lshl: return z3::shl(a, shiftDistance(a, b));
    case ishr: case lshr: return z3::ashr(a, shiftDistance(a, b));
    case iushr: case lushr: return z3::lshr(a, shiftDistance(a, b));
    case iand: case land: return a & b;
    case ior: case lor: return a | b;
    case ixor: case lxor: return a ^ b;
    case i2l: return z3::sext(a, 32);
    case l2i: return a.extract(31, 0);
    case i2b: return z3::sext(a.extract(7, 0), 24);
    case i2c: return z3::zext(a.extract(15, 0), 16);
    case i2s: return z3::sext(a.extract(15, 0), 16);
    case lcmp: return z3::ite(a < b, anInt(-1), z3::ite(a == b, anInt(0), anInt(1)));
    default: throw std::invalid_argument(std::string(nameOf(opcode)) + " is no operation on integers");
  }
  // clang-format on
}

z3::expr javaThrows(Opcode opcode, const z3::expr& b) {
  return isBetween(opcode, Opcode::idiv, Opcode::lrem) ? b == 0 : proofContext().bool_val(false);
}

z3::expr javaJumps(Opcode branch, const z3::expr& a, const z3::expr& b) {
  switch (branch) {
    using enum Opcode;
    case if_icmpeq: return a == b;
    case if_icmpne: return a != b;
    case if_icmplt: return a < b;
    case if_icmpge: return a >= b;
    case if_icmpgt: return a > b;
    case if_icmple: return a <= b;
    default: throw std::invalid_argument(std::string(nameOf(branch)) + " is no branch on integers");
  }
}

}  // namespace jopt::test
