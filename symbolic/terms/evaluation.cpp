// `evaluate` of terms.h: Java's arithmetic on constants.

#include <bit>
#include <cmath>
#include <limits>

#include "classfile/model/opcode.h"
#include "support/error.h"
#include "symbolic/terms/terms.h"

namespace jopt::symbolic {
namespace {

float floatOf(Term bits) {
  return std::bit_cast<float>(static_cast<std::int32_t>(bits.value));
}

double doubleOf(Term bits) {
  return std::bit_cast<double>(bits.value);
}

// Java does not say which NaN an operation gives, so here it is always the same.
Term termOf(float number) {
  return Term::of(std::isnan(number) ? 0x7FC00000 : std::bit_cast<std::int32_t>(number));
}

Term termOf(double number) {
  return Term::of(std::isnan(number) ? 0x7FF8000000000000 : std::bit_cast<std::int64_t>(number), true);
}

template <class Integer>
Term truncated(double number) {
  using Limits = std::numeric_limits<Integer>;
  constexpr bool isWide = sizeof(Integer) == 8;
  if (std::isnan(number)) return Term::of(0, isWide);
  if (number >= static_cast<double>(Limits::max())) return Term::of(Limits::max(), isWide);
  return Term::of(number <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<Integer>(number),
                  isWide);
}

Term orderOf(double a, double b, int ifUnordered) {
  if (std::isunordered(a, b)) return Term::of(ifUnordered);
  return Term::of(a < b ? -1 : (a > b ? 1 : 0));
}

Term evaluateFloat(Opcode opcode, Term a, Term b) {
  switch (opcode) {
    using enum Opcode;
    case fadd: return termOf(floatOf(a) + floatOf(b));
    case fsub: return termOf(floatOf(a) - floatOf(b));
    case fmul: return termOf(floatOf(a) * floatOf(b));
    case fdiv: return termOf(floatOf(a) / floatOf(b));
    case frem: return termOf(std::fmod(floatOf(a), floatOf(b)));
    case fneg: return termOf(-floatOf(a));
    case dadd: return termOf(doubleOf(a) + doubleOf(b));
    case dsub: return termOf(doubleOf(a) - doubleOf(b));
    case dmul: return termOf(doubleOf(a) * doubleOf(b));
    case ddiv: return termOf(doubleOf(a) / doubleOf(b));
    case drem: return termOf(std::fmod(doubleOf(a), doubleOf(b)));
    case dneg: return termOf(-doubleOf(a));
    case i2f:
    case l2f: return termOf(static_cast<float>(a.value));
    case i2d:
    case l2d: return termOf(static_cast<double>(a.value));
    case f2d: return termOf(static_cast<double>(floatOf(a)));
    case d2f: return termOf(static_cast<float>(doubleOf(a)));
    case f2i: return truncated<std::int32_t>(floatOf(a));
    case f2l: return truncated<std::int64_t>(floatOf(a));
    case d2i: return truncated<std::int32_t>(doubleOf(a));
    case d2l: return truncated<std::int64_t>(doubleOf(a));
    case fcmpl:
    case fcmpg: return orderOf(floatOf(a), floatOf(b), opcode == fcmpl ? -1 : 1);
    default: return orderOf(doubleOf(a), doubleOf(b), opcode == dcmpl ? -1 : 1);
  }
}

}  // namespace

Term evaluate(const Node& node) {
  const Operands& operands = node.operands;
  const std::int64_t a = operands.front().value;
  const std::int64_t b = operands.back().value;
  // Unsigned numbers wrap.
  const auto left = static_cast<std::uint64_t>(a);
  const auto right = static_cast<std::uint64_t>(b);
  const auto result = [&](auto number) { return Term::of(static_cast<std::int64_t>(number), node.isWide); };
  switch (node.operation) {
    using enum Operation;
    case Sum: {
      std::uint64_t sum = left;
      for (std::size_t i = 1; i < operands.size(); i += 2)
        sum +=
            static_cast<std::uint64_t>(operands[i].value) * static_cast<std::uint64_t>(operands[i + 1].value);
      return result(sum);
    }
    case Product: return result(left * right);
    case Quotient: return b == 0 || b == -1 ? result(0 - left) : result(a / b);
    case Remainder: return b == 0 || b == -1 ? result(0) : result(a % b);
    case And: return result(a & b);
    case Or: return result(a | b);
    case Xor: return result(a ^ b);
    case ShiftLeft: return result(left << b);
    case ShiftRight: return result(a >> b);
    case UnsignedShiftRight: return result((node.isWide ? left : left & UINT32_MAX) >> b);
    case Resize: return result(a);
    case Equal: return result(a == b);
    case Less: return result(a < b);
    case Choice: return operands[a != 0 ? 1 : 2];
    case Float: return evaluateFloat(static_cast<Opcode>(node.tag), operands.front(), operands.back());
    case Unknown: break;
  }
  internalFault("an unknown has no value");
}

}  // namespace jopt::symbolic
