#include "classfile/verify/type_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "classfile/model/descriptor.h"
#include "support/error.h"
#include "support/overloaded.h"

namespace jopt {
namespace {

using FrameKind = FrameType::Kind;

constexpr FrameType intFrameType{FrameKind::Int};

const Class& classOfVerified(const Program& program, const Method& method) {
  const Class* const owner = program.findClass(method.owner);
  ensure(owner, "a method that is verified is in the program");
  return *owner;
}

void demandOfTypes(bool holds, const char* reason) {
  if (!holds) throw TypeError(reason);
}

[[noreturn]] void refuseType(const FrameType& found, std::string_view wanted) {
  throw TypeError(fmt::format("it needs {} and finds {}", wanted, textOf(found)));
}

FrameType frameTypeOfLetter(char letter) {
  if (letter == 'I') return intFrameType;
  if (letter == 'J') return {FrameKind::Long};
  return {letter == 'F' ? FrameKind::Float : FrameKind::Double};
}

std::size_t dimensionsOf(Symbol className) {
  return className.view().find_first_not_of('[');
}

}  // namespace

TypeRules::TypeRules(const Program& program, const Method& method, const Code& code)
    : program_(program), method_(method), owner_(classOfVerified(program, method)), code_(code) {}

void TypeRules::apply(InstructionIndex at) {
  const Instruction& instruction = code_.instructions[at];
  const Opcode opcode = instruction.opcode;
  if (isPush(opcode)) return pushConstant(instruction);
  if (isLocalLoad(opcode)) return load(instruction);
  if (isLocalStore(opcode)) return store(instruction);
  if (isArrayLoad(opcode) || isArrayStore(opcode)) return accessElement(opcode);
  if (isBetween(opcode, Opcode::pop, Opcode::swap)) return shuffle(opcode);
  if (isReturn(opcode)) return leave(opcode);
  if (isFieldAccess(opcode)) return accessField(instruction);
  if (isInvoke(opcode)) return invoke(instruction);
  if (opcode == Opcode::new_) return allocate(at);
  const std::optional<OperandTypes> types = operandTypesOf(opcode);
  if (!types) return applyOther(instruction);
  for (auto letter = types->popped.rbegin(); letter != types->popped.rend(); ++letter)
    pop(frameTypeOfLetter(*letter));
  for (const char letter : types->pushed) push(frameTypeOfLetter(letter));
}

void TypeRules::expectAssignable(const FrameType& value, const FrameType& wanted) {
  if (value == wanted) return;
  if (wanted.kind != FrameKind::Object || !value.isInitializedReference()) refuseType(value, textOf(wanted));
  if (value.kind != FrameKind::Object) return;
  const Assignable answer = isAssignable(program_, value.name, wanted.name);
  if (answer == Assignable::No) refuseType(value, textOf(wanted));
  if (answer == Assignable::Unknown)
    noteMissing(program_.hasWholeHierarchy(value.name) ? wanted.name : value.name);
}

void TypeRules::noteMissing(Symbol className) {
  if (firstMissing_.empty()) firstMissing_ = className;
}

void TypeRules::push(const FrameType& type) {
  frame_.stack.push_back(type);
  if (type.isWide()) frame_.stack.emplace_back();
  demandOfTypes(frame_.stack.size() <= code_.maxStack, "the stack grows beyond max_stack");
}

FrameType TypeRules::popWord() {
  demandOfTypes(!frame_.stack.empty(), "the stack is empty");
  const FrameType word = frame_.stack.back();
  frame_.stack.pop_back();
  return word;
}

FrameType TypeRules::pop(const FrameType& wanted) {
  FrameType value = popWord();
  if (value.kind == FrameKind::Top) value = popWord();
  expectAssignable(value, wanted);
  return value;
}

FrameType TypeRules::popReference() {
  const FrameType value = popWord();
  if (!value.isReference()) refuseType(value, "a reference");
  return value;
}

FrameType TypeRules::popArray(std::string_view elementLetters) {
  const FrameType array = pop(FrameType::object(objectClassName()));
  if (array.kind == FrameKind::Object &&
      (!isArrayClass(array.name) || elementLetters.find(array.name.view()[1]) == std::string_view::npos)) {
    refuseType(array, "an array of its type");
  }
  return array;
}

void TypeRules::popArguments(Symbol descriptor) {
  const std::vector<Symbol>& parameters = signatureOf(descriptor).parameters;
  for (auto parameter = parameters.rbegin(); parameter != parameters.rend(); ++parameter)
    pop(FrameType::ofDescriptor(*parameter));
}

void TypeRules::pushResult(Symbol descriptor) {
  const Symbol result = signatureOf(descriptor).result;
  if (result != "V") push(FrameType::ofDescriptor(result));
}

FrameType& TypeRules::local(unsigned slot) {
  demandOfTypes(slot < frame_.locals.size(), "its slot is beyond max_locals");
  return frame_.locals[slot];
}

void TypeRules::pushConstant(const Instruction& instruction) {
  const auto objectSince = [&](unsigned version, const char* className) {
    needVersion(version);
    return FrameType::object(Symbol(className));
  };
  push(std::visit(
      Overloaded{
          [](NullConstant) { return FrameType{FrameKind::Null}; },
          [&](StringConstant) { return objectSince(0, "java/lang/String"); },
          [&](ClassConstant) { return objectSince(49, "java/lang/Class"); },
          [&](MethodTypeConstant) { return objectSince(51, "java/lang/invoke/MethodType"); },
          [&](const MethodHandleConstant&) { return objectSince(51, "java/lang/invoke/MethodHandle"); },
          [&](const Shared<DynamicRef>& dynamic) {
            needVersion(55);
            return FrameType::ofDescriptor(dynamic->descriptor);
          },
          [](const auto& number) { return FrameType::primitive(typeOf(number)); }},
      instruction.constant()));
}

void TypeRules::load(const Instruction& instruction) {
  const FrameType value = local(instruction.slot);
  if (const Type type = movedType(instruction.opcode); type != Type::Reference) {
    expectAssignable(value, FrameType::primitive(type));
  } else if (!value.isReference()) {
    refuseType(value, "a reference");
  }
  if (value.kind == FrameKind::Unresolved) noteMissing(value.name);
  push(value);
}

void TypeRules::store(const Instruction& instruction) {
  const Type type = movedType(instruction.opcode);
  const FrameType value = type == Type::Reference ? popWord() : pop(FrameType::primitive(type));
  if (type == Type::Reference && !value.isReference() && value.kind != FrameKind::ReturnAddress)
    refuseType(value, "a reference");
  const unsigned slot = instruction.slot;
  local(slot) = value;
  if (value.isWide()) local(slot + 1) = {};
  if (slot > 0 && local(slot - 1).isWide()) local(slot - 1) = {};
}

void TypeRules::accessElement(Opcode opcode) {
  constexpr std::string_view elementLetters[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};
  const Type type = movedType(opcode);
  const bool isStore = isArrayStore(opcode);
  if (isStore)
    pop(type == Type::Reference ? FrameType::object(objectClassName()) : FrameType::primitive(type));
  pop(intFrameType);
  const FrameType array =
      popArray(elementLetters[distanceBetween(isStore ? Opcode::iastore : Opcode::iaload, opcode)]);
  if (isStore) return;
  if (type != Type::Reference) return push(FrameType::primitive(type));
  push(array.kind == FrameKind::Object ? FrameType::object(elementClassOf(array.name)) : array);
}

void TypeRules::shuffle(Opcode opcode) {
  // The words on top that are moved, and the words that they are moved below.
  constexpr std::pair<unsigned, unsigned> fromPopToSwap[] = {{1, 0}, {2, 0}, {1, 0}, {1, 1}, {1, 2},
                                                             {2, 0}, {2, 1}, {2, 2}, {1, 1}};
  const auto [moved, passed] = fromPopToSwap[distanceBetween(Opcode::pop, opcode)];
  std::vector<FrameType>& stack = frame_.stack;
  demandOfTypes(stack.size() >= moved + passed, "the stack is empty");
  const std::size_t top = stack.size() - moved;
  demandOfTypes(stack[top].kind != FrameKind::Top && stack[top - passed].kind != FrameKind::Top,
                "it splits a long or a double");
  if (opcode <= Opcode::pop2) return stack.resize(top);
  if (opcode == Opcode::swap) return std::swap(stack[top], stack[top - 1]);
  for (unsigned word = 0; word < moved; ++word) stack.push_back(FrameType(stack[top + word]));
  std::rotate(stack.end() - 2 * moved - passed, stack.end() - moved, stack.end());
  demandOfTypes(stack.size() <= code_.maxStack, "the stack grows beyond max_stack");
}

void TypeRules::leave(Opcode opcode) {
  const Symbol result = signatureOf(method_.descriptor).result;
  demandOfTypes(movedType(opcode) == typeOfDescriptor(result), "the method returns another type");
  demandOfTypes(!frame_.thisIsUninitialized, "the constructor returns before it has called another");
  if (opcode != Opcode::return_) pop(FrameType::ofDescriptor(result));
}

void TypeRules::accessField(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const MemberRef& field = instruction.member();
  demandOfTypes(!isArrayClass(field.owner), "an array has no fields");
  const FrameType value = FrameType::ofDescriptor(field.descriptor);
  const bool isWrite = opcode == Opcode::putstatic || opcode == Opcode::putfield;
  if (isWrite) pop(value);
  if (opcode >= Opcode::getfield) {
    FrameType receiver = popWord();
    const bool isOwnEarlyWrite = isWrite && receiver.kind == FrameKind::UninitializedThis &&
                                 field.owner == owner_.name && owner_.findField(field.name, field.descriptor);
    if (isOwnEarlyWrite) receiver = FrameType::object(owner_.name);
    expectAssignable(receiver, FrameType::object(field.owner));
    checkProtected(field, true, receiver);
  }
  if (!isWrite) push(value);
}

void TypeRules::invoke(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const MemberRef& callee = instruction.member();
  if (opcode == Opcode::invokevirtual || opcode == Opcode::invokeinterface) {
    demandOfTypes(callee.ownerIsInterface == (opcode == Opcode::invokeinterface),
                  "it confuses a class with an interface");
  } else if (callee.ownerIsInterface) {
    needVersion(52);
  }
  popArguments(callee.descriptor);
  if (opcode == Opcode::invokespecial && callee.name == "<init>") return initialize(callee);
  demandOfTypes(!callee.name.view().starts_with('<'), "it calls an initialiser");
  if (opcode == Opcode::invokespecial) {
    const bool isInherited =
        callee.ownerIsInterface
            ? callee.owner == owner_.name || std::ranges::count(owner_.interfaces, callee.owner) > 0
            : isAssignable(program_, owner_.name, callee.owner) != Assignable::No;
    demandOfTypes(isInherited, "its class is not this one, a superclass or a direct interface");
    pop(FrameType::object(owner_.name));
  } else if (opcode != Opcode::invokestatic) {
    const FrameType receiver = pop(FrameType::object(callee.owner));
    if (opcode == Opcode::invokevirtual && !(callee.name == "clone" && isArrayClass(receiver.name)))
      checkProtected(callee, false, receiver);
  }
  pushResult(callee.descriptor);
}

void TypeRules::initialize(const MemberRef& constructor) {
  demandOfTypes(signatureOf(constructor.descriptor).result == "V" && !constructor.ownerIsInterface,
                "it calls no proper constructor");
  const FrameType object = popWord();
  FrameType initialized = FrameType::object(owner_.name);
  if (object.kind == FrameKind::UninitializedThis) {
    demandOfTypes(constructor.owner == owner_.name || constructor.owner == owner_.superName,
                  "the constructor is not of this class or its superclass");
    frame_.thisIsUninitialized = false;
  } else {
    if (object.kind != FrameKind::Uninitialized) refuseType(object, "an uninitialized object");
    initialized.name = code_.instructions[object.at].className();
    demandOfTypes(constructor.owner == initialized.name, "the constructor is not of the new object's class");
    checkProtected(constructor, false, initialized);
  }
  std::ranges::replace(frame_.locals, object, initialized);
  std::ranges::replace(frame_.stack, object, initialized);
}

void TypeRules::allocate(InstructionIndex at) {
  demandOfTypes(!isArrayClass(code_.instructions[at].className()), "it cannot make an array");
  const FrameType object{FrameKind::Uninitialized, at};
  demandOfTypes(std::ranges::count(frame_.stack, object) == 0, "its last object is still uninitialized");
  std::ranges::replace(frame_.locals, object, FrameType());
  push(object);
}

void TypeRules::applyOther(const Instruction& instruction) {
  const FrameType anyObject = FrameType::object(objectClassName());
  switch (instruction.opcode) {
    case Opcode::iinc: return expectAssignable(local(instruction.slot), intFrameType);
    case Opcode::if_acmpeq:
    case Opcode::if_acmpne: popReference(); [[fallthrough]];
    case Opcode::ifnull:
    case Opcode::ifnonnull: popReference(); return;
    case Opcode::monitorenter:
    case Opcode::monitorexit: pop(anyObject); return;
    case Opcode::athrow: pop(FrameType::object(Symbol("java/lang/Throwable"))); return;
    case Opcode::checkcast: pop(anyObject); return push(FrameType::object(instruction.className()));
    case Opcode::instanceof: pop(anyObject); return push(intFrameType);
    case Opcode::arraylength: popArray("ZBCSIJFDL["); return push(intFrameType);
    case Opcode::newarray:
      pop(intFrameType);
      return push(FrameType::object(primitiveArrayClass(instruction.immediate)));
    case Opcode::anewarray:
      demandOfTypes(dimensionsOf(instruction.className()) < UINT8_MAX, "the array has too many dimensions");
      pop(intFrameType);
      return push(FrameType::object(arrayClassOf(instruction.className())));
    case Opcode::multianewarray:
      demandOfTypes(instruction.immediate > 0 &&
                        std::cmp_less_equal(instruction.immediate, dimensionsOf(instruction.className())),
                    "the array has other dimensions");
      for (int dimension = 0; dimension < instruction.immediate; ++dimension) pop(intFrameType);
      return push(FrameType::object(instruction.className()));
    case Opcode::invokedynamic:
      needVersion(51);
      popArguments(instruction.callSite().descriptor);
      return pushResult(instruction.callSite().descriptor);
    case Opcode::jsr:
      demandOfTypes(classVersion() < 51, "class files have no subroutines from version 51 on");
      return push({FrameKind::ReturnAddress, instruction.target});
    case Opcode::ret:
      if (local(instruction.slot).kind != FrameKind::ReturnAddress)
        refuseType(local(instruction.slot), "a return address");
      return;
    default: throw TypeError("symbolic code has no wide forms");
  }
}

bool TypeRules::isProtectedElsewhere(const MemberRef& member, bool isField) const {
  const Class* superclass = program_.superclassOf(owner_);
  while (superclass && superclass->name != member.owner) superclass = program_.superclassOf(*superclass);
  if (!superclass) return false;
  const Member* const declared =
      isField ? static_cast<const Member*>(program_.resolveField(member)) : program_.resolveMethod(member);
  return declared && declared->flags.has(Flag::Protected) &&
         packageOf(declared->owner) != packageOf(owner_.name);
}

void TypeRules::checkProtected(const MemberRef& member, bool isField, const FrameType& receiver) {
  if (receiver.name == owner_.name || member.owner == owner_.name || !isProtectedElsewhere(member, isField))
    return;
  if (receiver.kind == FrameKind::Object &&
      isAssignable(program_, receiver.name, owner_.name) == Assignable::No) {
    throw TypeError(fmt::format("{} is protected, and {} is no subclass of this class", displayName(member),
                                textOf(receiver)));
  }
  expectAssignable(receiver, FrameType::object(owner_.name));
}

void TypeRules::needVersion(unsigned version) const {
  if (classVersion() < version)
    throw TypeError(fmt::format("it needs class-file version {}, not {}", version, classVersion()));
}

}  // namespace jopt
