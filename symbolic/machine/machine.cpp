#include "symbolic/machine/machine.h"

#include <utility>

#include "classfile/model/descriptor.h"
#include "symbolic/machine/arithmetic.h"

namespace jopt::symbolic {
namespace {

Type typeOfLetter(char letter) {
  return letter == 'J' || letter == 'D' ? Type::Long : Type::Int;
}

}  // namespace

Machine::Machine(Linker& linker, World& world, Trace& trace)
    : linker_(linker),
      build_(linker.build),
      world_(world),
      terms_(world.terms),
      course_(world.course),
      facts_(world.facts),
      trace_(trace),
      memory_(
          world, [this](const Address& address) { return describe(address); },
          [this](const Place& place) {
            const Field* field = linker_.fieldAt(place);
            return field != nullptr && field->flags.has(Flag::Final) &&
                   !build_.method.name.view().starts_with('<');
          }),
      processor_(facts_.processor()) {}

void Machine::run() {
  const Method& method = build_.method;
  Values arguments;
  for (const Symbol descriptor :
       descriptorsOf(method.descriptor, method.isStatic() ? Symbol() : method.owner)) {
    const auto position = static_cast<std::uint32_t>(arguments.size());
    arguments.push_back(world_.unknown({Source::Kind::Argument, {}, position}, {}, descriptor,
                                       facts_.ofParameter(method, position)));
  }
  const Term result = enter(method, build_.code, arguments);
  static const Conduct end{.writes = Conduct::Reach::Nothing};
  Event event{thrown_ ? Event::Kind::Throw : Event::Kind::Return};
  const Symbol descriptor =
      thrown_ ? descriptorOfClass(objectClassName()) : signatureOf(method.descriptor).result;
  if (descriptor != "V") event.operands.push_back({thrown_.value_or(result), descriptor});
  cause(std::move(event), end);
}

Term Machine::enter(const Method& method, const Code& code, const Values& arguments) {
  constexpr unsigned deepest = 48;
  if (depth_ == deepest) course_.stop(Course::Ending::CutOff);
  std::optional<Term> monitor;
  if (method.flags.has(Flag::Synchronized) && processor_.locksOnCall) {
    monitor = method.isStatic()
                  ? world_.constantObject(ClassConstant{method.owner}, Symbol("java/lang/Class"))
                  : arguments[0];
    lock(*monitor, true);
  }
  trace_.metHandler |= monitor || !code.handlers.empty();
  Frame frame{method, code, frame_, std::vector<Term>(std::max(code.maxLocals, method.argumentWords()) + 1)};
  frame.stack.reserve(code.maxStack + 2);
  unsigned slot = 0;
  for (const Term argument : arguments)
    frame.locals[std::exchange(slot, slot + (argument.isWide ? 2 : 1))] = argument;
  Frame* const caller = std::exchange(frame_, &frame);
  ++depth_;
  while (!frame.hasReturned && !isInterrupted()) {
    frame.at = frame.next++;
    course_.spend(1);
    step(code.instructions[frame.at]);
    if (thrown_) unwind();
  }
  --depth_;
  frame_ = caller;
  if (monitor) lock(*monitor, false);
  return frame.result;
}

void Machine::unwind() {
  Frame& frame = *frame_;
  for (const ExceptionHandler& handler : frame.code.handlers) {
    if (frame.at < handler.begin || frame.at >= handler.end) continue;
    if (!handler.catchType.empty() && !world_.isInstance(*thrown_, handler.catchType)) continue;
    frame.stack = {*std::exchange(thrown_, std::nullopt)};
    frame.next = handler.handler;
    return;
  }
}

void Machine::push(Term value) {
  frame_->stack.push_back(value);
  if (value.isWide) frame_->stack.emplace_back();
}

Term Machine::pop(Type type) {
  std::vector<Term>& stack = frame_->stack;
  if (wordsOf(type) == 2) stack.pop_back();
  const Term value = stack.back();
  stack.pop_back();
  return value;
}

bool Machine::failsIf(Term condition, std::string_view exception) {
  if (course_.decide(condition)) thrown_ = world_.allocate(Symbol(exception));
  return isInterrupted();
}

/// Where the processor makes no check, the first build has no meaning for null. The second is free to go on.
bool Machine::failsOnNull(Term reference) {
  if (link().detectsNull) return failsIf(world_.isNull(reference), "java/lang/NullPointerException");
  if (!trace_.isComparing()) course_.assume(terms_.negation(world_.isNull(reference)));
  return isInterrupted();
}

void Machine::step(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  std::vector<Term>& locals = frame_->locals;
  if (isLocalLoad(opcode)) return push(locals[instruction.slot]);
  if (isPush(opcode)) return pushConstant(instruction.constant());
  if (isLocalStore(opcode)) {
    locals[instruction.slot] = pop(movedType(opcode));
  } else if (opcode == Opcode::iinc) {
    locals[instruction.slot] = terms_.add(locals[instruction.slot], Term::of(instruction.immediate));
  } else if (isBetween(opcode, Opcode::iadd, Opcode::dcmpg)) {
    calculateWith(opcode);
  } else if (isConditionalBranch(opcode)) {
    jump(instruction);
  } else if (isArrayLoad(opcode) || isArrayStore(opcode)) {
    accessElement(opcode);
  } else if (isFieldAccess(opcode)) {
    accessField(opcode);
  } else if (isInvoke(opcode) || opcode == Opcode::invokedynamic) {
    invoke(instruction);
  } else if (isBetween(opcode, Opcode::pop, Opcode::swap)) {
    shuffle(opcode);
  } else if (isReturn(opcode)) {
    frame_->hasReturned = true;
    if (opcode != Opcode::return_) frame_->result = pop(movedType(opcode));
  } else {
    stepRarely(instruction);
  }
}

void Machine::stepRarely(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::nop: return;
    case Opcode::jsr: push(Term::of(frame_->next)); [[fallthrough]];
    case Opcode::goto_: frame_->next = instruction.target; return;
    case Opcode::ret: frame_->next = frame_->locals[instruction.slot].value; return;
    case Opcode::tableswitch:
    case Opcode::lookupswitch: return select(instruction);
    case Opcode::new_:
    case Opcode::newarray:
    case Opcode::anewarray: return allocate(instruction);
    case Opcode::multianewarray: return allocateDimensions(instruction);
    case Opcode::checkcast:
    case Opcode::instanceof: return testType(instruction);
    default: break;
  }
  const Term object = pop(Type::Reference);
  if (instruction.opcode == Opcode::athrow) {
    if (!failsIf(world_.isNull(object), "java/lang/NullPointerException")) thrown_ = object;
  } else if (!failsOnNull(object)) {
    instruction.opcode == Opcode::arraylength ? push(world_.lengthOf(object))
                                              : lock(object, instruction.opcode == Opcode::monitorenter);
  }
}

void Machine::shuffle(Opcode opcode) {
  std::vector<Term>& stack = frame_->stack;
  if (opcode == Opcode::swap) return std::swap(stack.end()[-1], stack.end()[-2]);
  if (opcode < Opcode::dup) return stack.resize(stack.size() - (opcode == Opcode::pop ? 1 : 2));
  const int form = distanceBetween(Opcode::dup, opcode);
  const int copied = 1 + form / 3;
  const Values top(stack.end() - copied, stack.end());
  stack.insert(stack.end() - copied - form % 3, top.begin(), top.end());
}

void Machine::calculateWith(Opcode opcode) {
  const OperandTypes types = *operandTypesOf(opcode);
  const Term b = pop(typeOfLetter(types.popped.back()));
  const Term a = types.popped.size() == 2 ? pop(typeOfLetter(types.popped.front())) : b;
  const bool divides =
      opcode == Opcode::idiv || opcode == Opcode::irem || opcode == Opcode::ldiv || opcode == Opcode::lrem;
  if (divides && failsIf(terms_.equal(b, Term::of(0, b.isWide)), "java/lang/ArithmeticException")) return;
  push(calculate(terms_, opcode, a, b, typeOfLetter(types.pushed.front()) == Type::Long));
}

void Machine::jump(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const bool takesTwo = isBetween(opcode, Opcode::if_icmpeq, Opcode::if_acmpne);
  const Term b = takesTwo ? pop(Type::Int) : Term();
  const Term a = pop(Type::Int);
  Term condition;
  if (opcode >= Opcode::if_acmpeq) {
    condition = world_.areSame(a, b);
    if (opcode == Opcode::if_acmpne || opcode == Opcode::ifnonnull) condition = terms_.negation(condition);
  } else {
    condition = conditionOf(
        terms_, takesTwo ? opcode : opcodeAfter(Opcode::if_icmpeq, distanceBetween(Opcode::ifeq, opcode)), a,
        b);
  }
  if (course_.decide(condition, {&instruction, condition.isConstant() ? std::nullopt : link().leavesLoopIf}))
    frame_->next = instruction.target;
}

void Machine::select(const Instruction& instruction) {
  const Term key = pop(Type::Int);
  frame_->next = instruction.target;
  for (const SwitchCase& option : instruction.cases()) {
    if (option.target == instruction.target ||
        !course_.decide(terms_.equal(key, Term::of(option.key)), {&option}))
      continue;
    frame_->next = option.target;
    return;
  }
}

}  // namespace jopt::symbolic
