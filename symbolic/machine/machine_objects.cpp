// The members of Machine for constants, fields, arrays, allocation and type tests.

#include "classfile/model/descriptor.h"
#include "symbolic/machine/arithmetic.h"
#include "symbolic/machine/machine.h"

namespace jopt::symbolic {
namespace {

Knowledge both(Knowledge a, const Knowledge& b) {
  a.range = a.range & b.range;
  a.length = a.length & b.length;
  a.mayBeNull &= b.mayBeNull;
  a.mayBeObject &= b.mayBeObject && !a.length.isEmpty();
  a.contents = a.contentsWithin(b);
  if (a.exactClass.empty()) a.exactClass = b.exactClass;
  return a;
}

}  // namespace

void Machine::pushConstant(const Constant& constant) {
  static const Symbol string("java/lang/String");
  static const Symbol type("java/lang/Class");
  if (const auto* number = std::get_if<std::int32_t>(&constant)) return push(Term::of(*number));
  if (const auto* number = std::get_if<std::int64_t>(&constant)) return push(Term::of(*number, true));
  if (const auto* number = std::get_if<FloatConstant>(&constant)) return push(Term::of(number->bits));
  if (const auto* number = std::get_if<DoubleConstant>(&constant))
    return push(Term::of(static_cast<std::int64_t>(number->bits), true));
  if (std::holds_alternative<NullConstant>(constant)) return push({});
  if (std::holds_alternative<StringConstant>(constant)) return push(world_.constantObject(constant, string));
  if (std::holds_alternative<ClassConstant>(constant)) return push(world_.constantObject(constant, type));
  // A method handle or a dynamic constant, which runs code when it is resolved.
  static const Conduct resolving;
  const MemberRef subject = subjectOf(constant);
  const std::uint32_t event = cause({Event::Kind::Call, subject}, resolving);
  push(world_.unknown({Source::Kind::Result, subject, event}, {}, subject.descriptor));
}

/// Each method on the stack may have had the load inlined into it, and may know more of it.
std::pair<Knowledge, Symbol> Machine::describe(const Address& address) {
  const Place& place = *address.place;
  if (place.load == Opcode::nop) {
    const Field* field = linker_.fieldAt(place);
    if (field == nullptr) return {{}, place.field.descriptor};
    Knowledge known = facts_.ofField(*field, build_.method);
    for (const Frame* frame = frame_; frame != nullptr && frame->caller != nullptr && !trace_.isComparing();
         frame = frame->caller)
      known = both(known, facts_.ofField(*field, frame->method));
    return {known, place.field.descriptor};
  }
  const Object& array = world_.objectAt(address.object);
  Symbol descriptor = place.field.descriptor;
  const bool hasSeveralTypes = place.load == Opcode::aaload || place.load == Opcode::baload;
  for (const Symbol known : array.classes) {
    if (!hasSeveralTypes || !isArrayClass(known)) continue;
    const Symbol element(known.view().substr(1));
    if (typeOfDescriptor(element) == typeOfDescriptor(descriptor) && element != "Ljava/lang/Object;")
      descriptor = element;
  }
  return {facts_.ofElement(place.load, array.known), descriptor};
}

Term Machine::load(const Address& address) {
  const Term value = memory_.load(address);
  if (trace_.isComparing()) return value;
  const auto [known, descriptor] = describe(address);
  world_.conform(value, descriptor, known);
  return value;
}

void Machine::store(const Address& address, Term value) {
  memory_.store(address, storedAs(terms_, address.place->field.descriptor.view().front(), value));
}

void Machine::accessInOrder(const Address& address, const Conduct& conduct, std::optional<Term> stored) {
  static const Symbol object = descriptorOfClass(objectClassName());
  static const Symbol integer("I");
  const Place& place = *address.place;
  Event event{stored ? Event::Kind::Write : Event::Kind::Read,
              place.field,
              {{address.object, object}, {address.index, integer}}};
  if (stored) event.operands.push_back({*stored, place.field.descriptor});
  const std::uint32_t number = cause(std::move(event), conduct);
  if (stored) return;
  auto [known, descriptor] = describe(address);
  if (place.load != Opcode::nop) known = {.region = known.region};
  push(world_.unknown({Source::Kind::Result, place.field, number, &place}, {}, descriptor, known));
}

void Machine::accessField(Opcode opcode) {
  const Link& field = link();
  std::optional<Term> stored;
  if (opcode == Opcode::putfield || opcode == Opcode::putstatic)
    stored = pop(typeOfDescriptor(field.place->field.descriptor));
  Address address{field.place};
  if (opcode == Opcode::getfield || opcode == Opcode::putfield) {
    address.object = pop(Type::Reference);
    if (failsOnNull(address.object)) return;
  }
  initialise(field.initialised);
  // No other thread can see an object that this one has just made.
  const bool isPlain = field.field != nullptr && !field.field->flags.has(Flag::Volatile) &&
                       !field.field->isStatic() && world_.isPrivate(address.object);
  if (field.access != nullptr && !isPlain) return accessInOrder(address, *field.access, stored);
  stored ? store(address, *stored) : push(load(address));
}

void Machine::accessElement(Opcode opcode) {
  const bool isStore = isArrayStore(opcode);
  const Opcode kind =
      isStore ? opcodeAfter(Opcode::iaload, distanceBetween(Opcode::iastore, opcode)) : opcode;
  std::optional<Term> stored;
  if (isStore) stored = pop(movedType(opcode));
  Term index = pop(Type::Int);
  const Term array = pop(Type::Reference);
  if (failsOnNull(array)) return;
  if (wordsOf(movedType(opcode)) == 1)
    index = terms_.binary(Operation::And, index, Term::of(processor_.indexMask));
  constexpr std::string_view outOfBounds = "java/lang/ArrayIndexOutOfBoundsException";
  if (failsIf(terms_.less(index, Term()), outOfBounds) ||
      failsIf(terms_.negation(terms_.less(index, world_.lengthOf(array))), outOfBounds))
    return;
  if (opcode == Opcode::aastore && processor_.checksArrayStores &&
      failsIf(refuses(array, *stored), "java/lang/ArrayStoreException"))
    return;
  const Address address{&world_.sources.placeOfElements(kind), array, index};
  if (const Conduct* conduct = facts_.ofAccess(kind, world_.objectAt(array).known.region))
    return accessInOrder(address, *conduct, stored);
  stored ? store(address, *stored) : push(load(address));
}

Term Machine::refuses(Term array, Term element) {
  if (element.is(0)) return {};
  if (const Object* made = world_.newObject(array)) {
    const Symbol wanted = classOfDescriptor(Symbol(made->known.exactClass.view().substr(1)));
    const auto fits = [&](Symbol known) { return build_.program.isSubtype(known, wanted); };
    if (wanted == objectClassName() || std::ranges::any_of(world_.objectAt(element).classes, fits)) return {};
  }
  const Term accepts =
      world_.unknownTruth({Source::Kind::Accepts}, {world_.privateName(array), world_.privateName(element)});
  return terms_.negation(terms_.binary(Operation::Or, accepts, world_.isNull(element)));
}

void Machine::allocate(const Instruction& instruction) {
  if (instruction.opcode == Opcode::new_) {
    initialise(link().initialised);
    return push(world_.allocate(instruction.className()));
  }
  const Term length = pop(Type::Int);
  if (failsIf(terms_.less(length, Term()), "java/lang/NegativeArraySizeException")) return;
  const Term array = world_.allocate(instruction.opcode == Opcode::newarray
                                         ? primitiveArrayClass(instruction.immediate)
                                         : Symbol("[" + descriptorOfClass(instruction.className()).str()));
  Object& made = world_.objectAt(array);
  made.length = length;
  made.known.region = facts_.regionOf(instruction);
  push(array);
}

/// The number of arrays depends on the lengths, so this is an event that gives an array of which little is
/// known.
void Machine::allocateDimensions(const Instruction& instruction) {
  static const Conduct allocating{.reads = Conduct::Reach::Nothing, .writes = Conduct::Reach::Nothing};
  static const Symbol integer("I");
  Event event{Event::Kind::Allocate, {instruction.className()}};
  event.operands.resize(instruction.immediate);
  for (auto length = event.operands.rbegin(); length != event.operands.rend(); ++length)
    *length = {pop(Type::Int), integer};
  for (const Event::Operand& length : event.operands) {
    if (failsIf(terms_.less(length.value, Term()), "java/lang/NegativeArraySizeException")) return;
  }
  const Term outermost = event.operands.front().value;
  const std::uint32_t number = cause(std::move(event), allocating);
  const Term array =
      world_.unknown({Source::Kind::Result, {instruction.className()}, number}, {}, instruction.className(),
                     {.mayBeNull = false, .region = facts_.regionOf(instruction)});
  world_.objectAt(array).length = outermost;
  push(array);
}

void Machine::testType(const Instruction& instruction) {
  const Term object = pop(Type::Reference);
  const Symbol wanted = instruction.className();
  if (instruction.opcode == Opcode::instanceof)
    return push(
        Term::of(!course_.decide(world_.isNull(object)) && world_.isInstance(object, wanted) ? 1 : 0));
  push(object);
  // A cast that must pass needs no path of its own for null.
  const bool isSure = world_.isSureInstance(object, wanted);
  if (course_.decide(isSure ? Term::of(1) : world_.isNull(object))) return;
  failsIf(Term::of(world_.isInstance(object, wanted) ? 0 : 1), "java/lang/ClassCastException");
}

}  // namespace jopt::symbolic
