#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jopt {

// clang-format off
/// The JVM's opcodes, with their numbers.
enum class Opcode : std::uint8_t {
  nop, aconst_null, iconst_m1, iconst_0, iconst_1, iconst_2, iconst_3, iconst_4, iconst_5, lconst_0,
  lconst_1, fconst_0, fconst_1, fconst_2, dconst_0, dconst_1, bipush, sipush, ldc, ldc_w, ldc2_w, iload,
  lload, fload, dload, aload, iload_0, iload_1, iload_2, iload_3, lload_0, lload_1, lload_2, lload_3,
  fload_0, fload_1, fload_2, fload_3, dload_0, dload_1, dload_2, dload_3, aload_0, aload_1, aload_2,
  aload_3, iaload, laload, faload, daload, aaload, baload, caload, saload, istore, lstore, fstore, dstore,
  astore, istore_0, istore_1, istore_2, istore_3, lstore_0, lstore_1, lstore_2, lstore_3, fstore_0,
  fstore_1, fstore_2, fstore_3, dstore_0, dstore_1, dstore_2, dstore_3, astore_0, astore_1, astore_2,
  astore_3, iastore, lastore, fastore, dastore, aastore, bastore, castore, sastore, pop, pop2, dup,
  dup_x1, dup_x2, dup2, dup2_x1, dup2_x2, swap, iadd, ladd, fadd, dadd, isub, lsub, fsub, dsub, imul,
  lmul, fmul, dmul, idiv, ldiv, fdiv, ddiv, irem, lrem, frem, drem, ineg, lneg, fneg, dneg, ishl, lshl,
  ishr, lshr, iushr, lushr, iand, land, ior, lor, ixor, lxor, iinc, i2l, i2f, i2d, l2i, l2f, l2d, f2i,
  f2l, f2d, d2i, d2l, d2f, i2b, i2c, i2s, lcmp, fcmpl, fcmpg, dcmpl, dcmpg, ifeq, ifne, iflt, ifge, ifgt,
  ifle, if_icmpeq, if_icmpne, if_icmplt, if_icmpge, if_icmpgt, if_icmple, if_acmpeq, if_acmpne, goto_,
  jsr, ret, tableswitch, lookupswitch, ireturn, lreturn, freturn, dreturn, areturn, return_, getstatic,
  putstatic, getfield, putfield, invokevirtual, invokespecial, invokestatic, invokeinterface,
  invokedynamic, new_, newarray, anewarray, arraylength, athrow, checkcast, instanceof, monitorenter,
  monitorexit, wide, multianewarray, ifnull, ifnonnull, goto_w, jsr_w,
};
// clang-format on

/// What the operand stack and the locals hold. Booleans, bytes, chars and shorts are Int.
enum class Type : std::uint8_t { Int, Long, Float, Double, Reference, Void };

/// Slots, or words of the operand stack.
constexpr unsigned wordsOf(Type type) {
  if (type == Type::Void) return 0;
  return type == Type::Long || type == Type::Double ? 2 : 1;
}

constexpr bool isBetween(Opcode opcode, Opcode first, Opcode last) {
  return first <= opcode && opcode <= last;
}

/// The opcode `distance` places after `opcode`, for families such as iload, lload, fload, dload, aload.
constexpr Opcode opcodeAfter(Opcode opcode, int distance) {
  return static_cast<Opcode>(static_cast<int>(opcode) + distance);
}

constexpr int distanceBetween(Opcode first, Opcode opcode) {
  return static_cast<int>(opcode) - static_cast<int>(first);
}

constexpr bool isLocalLoad(Opcode opcode) {
  return isBetween(opcode, Opcode::iload, Opcode::aload_3);
}
constexpr bool isLocalStore(Opcode opcode) {
  return isBetween(opcode, Opcode::istore, Opcode::astore_3);
}
constexpr bool isArrayLoad(Opcode opcode) {
  return isBetween(opcode, Opcode::iaload, Opcode::saload);
}
constexpr bool isArrayStore(Opcode opcode) {
  return isBetween(opcode, Opcode::iastore, Opcode::sastore);
}
constexpr bool isFieldAccess(Opcode opcode) {
  return isBetween(opcode, Opcode::getstatic, Opcode::putfield);
}
constexpr bool isReturn(Opcode opcode) {
  return isBetween(opcode, Opcode::ireturn, Opcode::return_);
}
constexpr bool isSwitch(Opcode opcode) {
  return isBetween(opcode, Opcode::tableswitch, Opcode::lookupswitch);
}

/// The four invokes that name a method, which leaves out invokedynamic.
constexpr bool isInvoke(Opcode opcode) {
  return isBetween(opcode, Opcode::invokevirtual, Opcode::invokeinterface);
}

constexpr bool isConditionalBranch(Opcode opcode) {
  return isBetween(opcode, Opcode::ifeq, Opcode::if_acmpne) ||
         isBetween(opcode, Opcode::ifnull, Opcode::ifnonnull);
}

/// Whether the next instruction can follow without a jump.
constexpr bool fallsThrough(Opcode opcode) {
  return !isBetween(opcode, Opcode::goto_, Opcode::return_) && opcode != Opcode::athrow;
}

std::string_view nameOf(Opcode opcode);
std::optional<Opcode> opcodeNamed(std::string_view name);

/// The conditional branch that is taken exactly when `branch` is not.
Opcode negated(Opcode branch);

/// The type that a load, a store or a return of a local or an array element moves.
Type movedType(Opcode opcode);

}  // namespace jopt
