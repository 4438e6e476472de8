#include "classfile/model/instruction.h"

#include <bit>
#include <utility>

#include "classfile/model/descriptor.h"
#include "support/error.h"

namespace jopt {
namespace {

Instruction localAccess(Opcode longForm, Opcode shortForm, Type type, unsigned slot) {
  ensure(type != Type::Void && slot <= UINT16_MAX, "a local has a type and a slot");
  const int family = static_cast<int>(type);
  return {.opcode = slot < 4 ? opcodeAfter(shortForm, 4 * family + static_cast<int>(slot))
                             : opcodeAfter(longForm, family),
          .slot = static_cast<std::uint16_t>(slot)};
}

Opcode shortestPush(const Constant& constant) {
  using enum Opcode;
  if (const auto* value = std::get_if<std::int32_t>(&constant)) {
    if (-1 <= *value && *value <= 5) return opcodeAfter(iconst_0, *value);
    if (std::in_range<std::int8_t>(*value)) return bipush;
    return std::in_range<std::int16_t>(*value) ? sipush : ldc;
  }
  for (const Opcode opcode :
       {aconst_null, lconst_0, lconst_1, fconst_0, fconst_1, fconst_2, dconst_0, dconst_1}) {
    if (constant == impliedConstant(opcode)) return opcode;
  }
  return wordsOf(typeOf(constant)) == 2 ? ldc2_w : ldc;
}

StackEffect memberStackEffect(const Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  const Symbol descriptor =
      opcode == invokedynamic ? instruction.callSite().descriptor : instruction.member().descriptor;
  if (isFieldAccess(opcode)) {
    const unsigned object = opcode >= getfield ? 1 : 0;
    const unsigned value = wordsOf(typeOfDescriptor(descriptor));
    return opcode == getstatic || opcode == getfield ? StackEffect{object, value}
                                                     : StackEffect{object + value, 0};
  }
  const Signature& signature = signatureOf(descriptor);
  const unsigned receiver = opcode == invokestatic || opcode == invokedynamic ? 0 : 1;
  return {receiver + signature.parameterWords, wordsOf(typeOfDescriptor(signature.result))};
}

StackEffect shuffleStackEffect(Opcode opcode) {
  constexpr StackEffect fromPopToSwap[] = {{1, 0}, {2, 0}, {1, 2}, {2, 3}, {3, 4},
                                           {2, 4}, {3, 5}, {4, 6}, {2, 2}};
  return fromPopToSwap[distanceBetween(Opcode::pop, opcode)];
}

unsigned wordsOfLetters(std::string_view letters) {
  unsigned words = 0;
  for (const char letter : letters) words += letter == 'J' || letter == 'D' ? 2 : 1;
  return words;
}

}  // namespace

Instruction Instruction::load(Type type, unsigned slot) {
  return localAccess(Opcode::iload, Opcode::iload_0, type, slot);
}

Instruction Instruction::store(Type type, unsigned slot) {
  return localAccess(Opcode::istore, Opcode::istore_0, type, slot);
}

Instruction Instruction::push(const Constant& constant) {
  return {.opcode = shortestPush(constant), .symbolic = constant};
}

Instruction Instruction::jump(Opcode opcode, InstructionIndex target) {
  return {.opcode = opcode, .target = target};
}

Constant impliedConstant(Opcode opcode) {
  using enum Opcode;
  if (opcode == aconst_null) return NullConstant{};
  if (opcode <= iconst_5) return std::int32_t{distanceBetween(iconst_0, opcode)};
  if (opcode <= lconst_1) return std::int64_t{distanceBetween(lconst_0, opcode)};
  if (opcode <= fconst_2)
    return FloatConstant{std::bit_cast<std::uint32_t>(static_cast<float>(distanceBetween(fconst_0, opcode)))};
  return DoubleConstant{std::bit_cast<std::uint64_t>(static_cast<double>(distanceBetween(dconst_0, opcode)))};
}

std::optional<OperandTypes> operandTypesOf(Opcode opcode) {
  using enum Opcode;
  using Types = OperandTypes;
  static constexpr Types binary[] = {{"II", "I"}, {"JJ", "J"}, {"FF", "F"}, {"DD", "D"}};
  static constexpr Types unary[] = {{"I", "I"}, {"J", "J"}, {"F", "F"}, {"D", "D"}};
  static constexpr Types shifts[] = {{"II", "I"}, {"JI", "J"}};
  static constexpr Types fromI2lToDcmpg[] = {{"I", "J"},  {"I", "F"},  {"I", "D"},  {"J", "I"},  {"J", "F"},
                                             {"J", "D"},  {"F", "I"},  {"F", "J"},  {"F", "D"},  {"D", "I"},
                                             {"D", "J"},  {"D", "F"},  {"I", "I"},  {"I", "I"},  {"I", "I"},
                                             {"JJ", "I"}, {"FF", "I"}, {"FF", "I"}, {"DD", "I"}, {"DD", "I"}};
  if (isBetween(opcode, iadd, drem)) return binary[distanceBetween(iadd, opcode) % 4];
  if (isBetween(opcode, ineg, dneg)) return unary[distanceBetween(ineg, opcode)];
  if (isBetween(opcode, ishl, lushr)) return shifts[distanceBetween(ishl, opcode) % 2];
  if (isBetween(opcode, iand, lxor)) return binary[distanceBetween(iand, opcode) % 2];
  if (isBetween(opcode, i2l, dcmpg)) return fromI2lToDcmpg[distanceBetween(i2l, opcode)];
  if (isBetween(opcode, ifeq, ifle) || isSwitch(opcode)) return Types{"I", ""};
  if (isBetween(opcode, if_icmpeq, if_icmple)) return Types{"II", ""};
  if (opcode == nop || opcode == goto_) return Types{"", ""};
  return std::nullopt;
}

StackEffect stackEffectOf(const Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  if (isPush(opcode)) return {0, wordsOf(typeOf(instruction.constant()))};
  if (isLocalLoad(opcode)) return {0, wordsOf(movedType(opcode))};
  if (isLocalStore(opcode) || isReturn(opcode)) return {wordsOf(movedType(opcode)), 0};
  if (isArrayLoad(opcode)) return {2, wordsOf(movedType(opcode))};
  if (isArrayStore(opcode)) return {2 + wordsOf(movedType(opcode)), 0};
  if (isBetween(opcode, pop, swap)) return shuffleStackEffect(opcode);
  if (isBetween(opcode, getstatic, invokedynamic)) return memberStackEffect(instruction);
  if (const auto types = operandTypesOf(opcode))
    return {wordsOfLetters(types->popped), wordsOfLetters(types->pushed)};
  switch (opcode) {
    case iinc:
    case ret: return {0, 0};
    case jsr:
    case new_: return {0, 1};
    case if_acmpeq:
    case if_acmpne: return {2, 0};
    case athrow:
    case monitorenter:
    case monitorexit:
    case ifnull:
    case ifnonnull: return {1, 0};
    case newarray:
    case anewarray:
    case arraylength:
    case checkcast:
    case instanceof: return {1, 1};
    case multianewarray: return {static_cast<unsigned>(instruction.immediate), 1};
    default: internalFault("symbolic code has no wide forms");
  }
}

unsigned encodedSize(const Instruction& instruction, unsigned offset) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  const bool wideSlot = instruction.slot > UINT8_MAX;
  if (isBetween(opcode, iload, aload) || isBetween(opcode, istore, astore) || opcode == ret)
    return wideSlot ? 4 : 2;
  if (isSwitch(opcode)) {
    const auto cases = static_cast<unsigned>(instruction.cases().size());
    return 4 - offset % 4 + (opcode == tableswitch ? 12 + 4 * cases : 8 + 8 * cases);
  }
  if (isConditionalBranch(opcode) || isBetween(opcode, getstatic, invokestatic)) return 3;
  switch (opcode) {
    case iinc: return wideSlot || !std::in_range<std::int8_t>(instruction.immediate) ? 6 : 3;
    case bipush:
    case ldc:
    case newarray: return 2;
    case sipush:
    case ldc2_w:
    case goto_:
    case jsr:
    case new_:
    case anewarray:
    case checkcast:
    case instanceof: return 3;
    case multianewarray: return 4;
    case invokeinterface:
    case invokedynamic: return 5;
    default: return 1;
  }
}

}  // namespace jopt
