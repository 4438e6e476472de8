#pragma once

#include <cstdint>
#include <optional>

#include "classfile/model/opcode.h"

namespace jopt::test {

/// What a JVM computes for an opcode on ints or longs. Nothing for a division by zero.
inline std::optional<std::int64_t> concreteResult(Opcode opcode, std::int64_t a, std::int64_t b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  const auto asInt = [](auto value) { return std::int64_t{static_cast<std::int32_t>(value)}; };
  using enum Opcode;
  if (b == 0 && isBetween(opcode, idiv, lrem)) return std::nullopt;
  switch (opcode) {
    case iadd: return asInt(x + y);
    case ladd: return x + y;
    case isub: return asInt(x - y);
    case lsub: return x - y;
    case imul: return asInt(x * y);
    case lmul: return x * y;
    case idiv: return asInt(a / b);
    case ldiv: return b == -1 ? -x : a / b;
    case irem:
    case lrem: return b == -1 ? 0 : a % b;
    case ineg: return asInt(-x);
    case lneg: return -x;
    case ishl: return asInt(x << (b & 31));
    case lshl: return x << (b & 63);
    case ishr: return a >> (b & 31);
    case lshr: return a >> (b & 63);
    case iushr: return asInt(static_cast<std::uint32_t>(a) >> (b & 31));
    case lushr: return x >> (b & 63);
    case iand:
    case land: return a & b;
    case ior:
    case lor: return a | b;
    case ixor:
    case lxor: return a ^ b;
    case l2i: return asInt(a);
    case i2b: return static_cast<std::int8_t>(a);
    case i2c: return static_cast<std::uint16_t>(a);
    case i2s: return static_cast<std::int16_t>(a);
    case lcmp: return a < b ? -1 : static_cast<int>(a > b);
    default: return a;
  }
}

inline bool concreteBranch(Opcode branch, std::int64_t a, std::int64_t b) {
  switch (branch) {
    using enum Opcode;
    case if_icmplt: return a < b;
    case if_icmple: return a <= b;
    case if_icmpgt: return a > b;
    case if_icmpge: return a >= b;
    case if_icmpeq:
    case if_acmpeq: return a == b;
    default: return a != b;
  }
}

}  // namespace jopt::test
