#include "classfile/model/opcode.h"

#include <algorithm>
#include <array>

#include "support/error.h"

namespace jopt {
namespace {

// clang-format off
constexpr std::array<std::string_view, static_cast<int>(Opcode::jsr_w) + 1> opcodeNames{
  "nop", "aconst_null", "iconst_m1", "iconst_0", "iconst_1", "iconst_2", "iconst_3", "iconst_4", "iconst_5",
  "lconst_0", "lconst_1", "fconst_0", "fconst_1", "fconst_2", "dconst_0", "dconst_1", "bipush", "sipush",
  "ldc", "ldc_w", "ldc2_w", "iload", "lload", "fload", "dload", "aload", "iload_0", "iload_1", "iload_2",
  "iload_3", "lload_0", "lload_1", "lload_2", "lload_3", "fload_0", "fload_1", "fload_2", "fload_3",
  "dload_0", "dload_1", "dload_2", "dload_3", "aload_0", "aload_1", "aload_2", "aload_3", "iaload",
  "laload", "faload", "daload", "aaload", "baload", "caload", "saload", "istore", "lstore", "fstore",
  "dstore", "astore", "istore_0", "istore_1", "istore_2", "istore_3", "lstore_0", "lstore_1", "lstore_2",
  "lstore_3", "fstore_0", "fstore_1", "fstore_2", "fstore_3", "dstore_0", "dstore_1", "dstore_2",
  "dstore_3", "astore_0", "astore_1", "astore_2", "astore_3", "iastore", "lastore", "fastore", "dastore",
  "aastore", "bastore", "castore", "sastore", "pop", "pop2", "dup", "dup_x1", "dup_x2", "dup2", "dup2_x1",
  "dup2_x2", "swap", "iadd", "ladd", "fadd", "dadd", "isub", "lsub", "fsub", "dsub", "imul", "lmul", "fmul",
  "dmul", "idiv", "ldiv", "fdiv", "ddiv", "irem", "lrem", "frem", "drem", "ineg", "lneg", "fneg", "dneg",
  "ishl", "lshl", "ishr", "lshr", "iushr", "lushr", "iand", "land", "ior", "lor", "ixor", "lxor", "iinc",
  "i2l", "i2f", "i2d", "l2i", "l2f", "l2d", "f2i", "f2l", "f2d", "d2i", "d2l", "d2f", "i2b", "i2c", "i2s",
  "lcmp", "fcmpl", "fcmpg", "dcmpl", "dcmpg", "ifeq", "ifne", "iflt", "ifge", "ifgt", "ifle", "if_icmpeq",
  "if_icmpne", "if_icmplt", "if_icmpge", "if_icmpgt", "if_icmple", "if_acmpeq", "if_acmpne", "goto", "jsr",
  "ret", "tableswitch", "lookupswitch", "ireturn", "lreturn", "freturn", "dreturn", "areturn", "return",
  "getstatic", "putstatic", "getfield", "putfield", "invokevirtual", "invokespecial", "invokestatic",
  "invokeinterface", "invokedynamic", "new", "newarray", "anewarray", "arraylength", "athrow", "checkcast",
  "instanceof", "monitorenter", "monitorexit", "wide", "multianewarray", "ifnull", "ifnonnull", "goto_w",
  "jsr_w",
};
// clang-format on

}  // namespace

std::string_view nameOf(Opcode opcode) {
  return opcodeNames.at(static_cast<std::size_t>(opcode));
}

std::optional<Opcode> opcodeNamed(std::string_view name) {
  const auto* const found = std::ranges::find(opcodeNames, name);
  if (found == opcodeNames.end()) return std::nullopt;
  return static_cast<Opcode>(found - opcodeNames.begin());
}

Opcode negated(Opcode branch) {
  ensure(isConditionalBranch(branch), "only a conditional branch has a negation");
  const Opcode first = branch >= Opcode::ifnull ? Opcode::ifnull : Opcode::ifeq;
  return opcodeAfter(first, distanceBetween(first, branch) ^ 1);
}

Type movedType(Opcode opcode) {
  using enum Opcode;
  const auto typeAt = [&](Opcode first, int formsEach) {
    return static_cast<Type>(distanceBetween(first, opcode) / formsEach);
  };
  if (isBetween(opcode, iload, aload)) return typeAt(iload, 1);
  if (isBetween(opcode, iload_0, aload_3)) return typeAt(iload_0, 4);
  if (isBetween(opcode, iaload, aaload)) return typeAt(iaload, 1);
  if (isBetween(opcode, istore, astore)) return typeAt(istore, 1);
  if (isBetween(opcode, istore_0, astore_3)) return typeAt(istore_0, 4);
  if (isBetween(opcode, iastore, aastore)) return typeAt(iastore, 1);
  if (isReturn(opcode)) return typeAt(ireturn, 1);
  ensure(isArrayLoad(opcode) || isArrayStore(opcode) || opcode == iinc, "the opcode moves a value");
  return Type::Int;
}

}  // namespace jopt
