#include "ir/ssa/operation_types.h"

#include <array>

#include "classfile/model/descriptor.h"

namespace jopt::ssa {
namespace {

OperationTypes typesOfCall(Symbol descriptor, bool hasReceiver) {
  const Signature& signature = signatureOf(descriptor);
  OperationTypes types{{}, typeOfDescriptor(signature.result)};
  if (hasReceiver) types.operands.push_back(Type::Reference);
  for (const Symbol parameter : signature.parameters) types.operands.push_back(typeOfDescriptor(parameter));
  return types;
}

/// From iadd to dcmpg. These come in families that follow the order of Type.
OperationTypes typesOfArithmetic(Opcode opcode) {
  using enum Opcode;
  const auto after = [&](Opcode first) { return static_cast<int>(opcode) - static_cast<int>(first); };
  if (opcode <= dneg) {
    const auto type = static_cast<Type>(after(iadd) % 4);
    return {Types(opcode < ineg ? 2 : 1, type), type};
  }
  if (opcode <= lxor) {
    const auto type = static_cast<Type>(after(ishl) % 2);
    return {{type, opcode <= lushr ? Type::Int : type}, type};
  }
  if (opcode <= d2f) {
    const int from = after(i2l) / 3;
    const int other = after(i2l) % 3;
    return {{static_cast<Type>(from)}, static_cast<Type>(other < from ? other : other + 1)};
  }
  if (opcode <= i2s) return {{Type::Int}, Type::Int};
  constexpr std::array compared{Type::Long, Type::Float, Type::Float, Type::Double, Type::Double};
  return {Types(2, compared[after(lcmp)]), Type::Int};
}

}  // namespace

OperationTypes typesOf(Opcode opcode, const Symbolic& symbolic, std::int32_t immediate) {
  using enum Opcode;
  using enum Type;
  const auto descriptor = [&] { return std::get<MemberRef>(symbolic).descriptor; };
  if (isPush(opcode)) return {{}, typeOf(std::get<Constant>(symbolic))};
  if (isArrayLoad(opcode)) return {{Reference, Int}, movedType(opcode)};
  if (isArrayStore(opcode)) return {{Reference, Int, movedType(opcode)}, Void};
  if (isBetween(opcode, iadd, dcmpg)) return typesOfArithmetic(opcode);
  if (isBetween(opcode, ifeq, ifle) || isSwitch(opcode)) return {{Int}, Void};
  if (isBetween(opcode, if_icmpeq, if_icmple)) return {{Int, Int}, Void};
  if (isBetween(opcode, ireturn, areturn)) return {{movedType(opcode)}, Void};
  if (isInvoke(opcode)) return typesOfCall(descriptor(), opcode != invokestatic);
  switch (opcode) {
    case if_acmpeq:
    case if_acmpne: return {{Reference, Reference}, Void};
    case getstatic: return {{}, typeOfDescriptor(descriptor())};
    case putstatic: return {{typeOfDescriptor(descriptor())}, Void};
    case getfield: return {{Reference}, typeOfDescriptor(descriptor())};
    case putfield: return {{Reference, typeOfDescriptor(descriptor())}, Void};
    case invokedynamic: return typesOfCall(std::get<Shared<DynamicRef>>(symbolic)->descriptor, false);
    case new_: return {{}, Reference};
    case newarray:
    case anewarray: return {{Int}, Reference};
    case multianewarray: return {Types(immediate, Int), Reference};
    case arraylength:
    case instanceof: return {{Reference}, Int};
    case checkcast: return {{Reference}, Reference};
    case athrow:
    case monitorenter:
    case monitorexit:
    case ifnull:
    case ifnonnull: return {{Reference}, Void};
    default: return {};
  }
}

Types parameterTypes(const Method& method) {
  return typesOfCall(method.descriptor, !method.isStatic()).operands;
}

}  // namespace jopt::ssa
