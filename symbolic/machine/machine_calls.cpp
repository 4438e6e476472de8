// The members of Machine for calls, locks and class initialisers.

#include "classfile/model/descriptor.h"
#include "symbolic/machine/machine.h"

namespace jopt::symbolic {

boost::container::small_vector<Symbol, 8> descriptorsOf(Symbol descriptor, Symbol receiver) {
  const std::vector<Symbol>& parameters = signatureOf(descriptor).parameters;
  boost::container::small_vector<Symbol, 8> descriptors;
  if (!receiver.empty()) descriptors.push_back(descriptorOfClass(receiver));
  descriptors.insert(descriptors.end(), parameters.begin(), parameters.end());
  return descriptors;
}

std::uint32_t Machine::cause(Event event, const Conduct& conduct) {
  constexpr std::int64_t stepsOfEvent = 16;
  course_.spend(stepsOfEvent);
  const auto number = static_cast<std::uint32_t>(++course_.events);
  // A loop that waits for a device has shown what it does long before.
  constexpr std::uint32_t mostEvents = 4096;
  if (number > mostEvents && !trace_.isComparing()) course_.stop(Course::Ending::CutOff);
  if (course_.isStopped()) return number;
  memory_.show(event, conduct, number);
  trace_.note(std::move(event), memory_);
  memory_.expose(conduct, number);
  return number;
}

void Machine::lock(Term object, bool isEntry) {
  static const Symbol descriptor = descriptorOfClass(objectClassName());
  cause({isEntry ? Event::Kind::Lock : Event::Kind::Unlock, {}, {{object, descriptor}}},
        facts_.ofLock(isEntry));
}

/// Only the first use of a class can start its initialiser.
void Machine::initialise(Symbol className) {
  static const Conduct initialiser;
  if (className.empty() || trace_.initialised.contains(className) || initialised_.contains(className)) return;
  for (const Class* type = build_.program.findClass(className); type != nullptr;
       type = build_.program.superclassOf(*type))
    initialised_.insert(type->name);
  initialised_.insert(className);
  cause({Event::Kind::Initialise, {className}}, initialiser);
}

const Method* Machine::targetOf(const Link& call, const MemberRef& named, Term receiver) {
  if (call.direct != nullptr || call.resolved == nullptr) return call.direct;
  const Program& program = build_.program;
  const Conduct& conduct = call.conduct;
  const Symbol& exact = world_.objectAt(receiver).known.exactClass;
  if (exact.empty() && !conduct.hasOtherTargets && conduct.targets.size() == 1)
    return program.resolveMethod(conduct.targets.front()->ref());
  if (exact.empty() && build_.followsEachReceiver && !conduct.hasOtherTargets) {
    const std::vector<Symbol> classes = facts_.receiversOf(named);
    const auto isIt = [&](Symbol className) { return world_.isExactly(receiver, className); };
    if (!classes.empty() && std::none_of(classes.begin(), classes.end() - 1, isIt))
      world_.conform(receiver, descriptorOfClass(classes.back()), {.exactClass = classes.back()});
  }
  const Class* type = exact.empty() ? nullptr : program.findClass(exact);
  if (type != nullptr) return program.selectMethod(*type, *call.resolved);
  // The optimizer may have known the receiver's class, and so have inlined what stays a call here.
  world_.isDoubtful |=
      !build_.followsEachReceiver && std::ranges::any_of(conduct.targets, [&](const Method* target) {
        return build_.codeToFollow(*target) != nullptr;
      });
  return nullptr;
}

void Machine::invoke(const Instruction& instruction) {
  const Link& call = link();
  if (call.keepsBits) return;
  const bool isDynamic = instruction.opcode == Opcode::invokedynamic;
  const bool hasReceiver = !isDynamic && instruction.opcode != Opcode::invokestatic;
  const Symbol descriptor = isDynamic ? instruction.callSite().descriptor : instruction.member().descriptor;
  const auto descriptors = descriptorsOf(descriptor, hasReceiver ? objectClassName() : Symbol());
  Values arguments(descriptors.size());
  for (std::size_t i = arguments.size(); i-- > 0;) arguments[i] = pop(typeOfDescriptor(descriptors[i]));
  if (hasReceiver && call.detectsNull && failsOnNull(arguments[0])) return;
  if (call.subject.owner == objectClassName() && call.subject.name == "<init>") return;
  initialise(call.initialised);

  const Method* target = hasReceiver ? targetOf(call, instruction.member(), arguments[0]) : call.direct;
  if (isInterrupted()) return;
  Term result;
  if (const Code* code = target != nullptr ? build_.codeToFollow(*target) : nullptr) {
    result = follow(*target, *code, arguments);
  } else {
    Event event{Event::Kind::Call, call.subject};
    for (std::size_t i = 0; i < arguments.size(); ++i)
      event.operands.push_back({arguments[i], descriptors[i]});
    result = callUnfollowed(instruction, call, std::move(event));
  }
  if (!isInterrupted() && signatureOf(descriptor).result != "V") push(result);
}

/// A callee was optimized on the facts about its own arguments and result, so the first build is held to
/// them.
Term Machine::follow(const Method& method, const Code& code, const Values& arguments) {
  if (trace_.isComparing()) return enter(method, code, arguments);
  const auto descriptors = descriptorsOf(method.descriptor, method.isStatic() ? Symbol() : method.owner);
  for (unsigned i = 0; i < arguments.size(); ++i)
    world_.conform(arguments[i], descriptors[i], facts_.ofParameter(method, i));
  if (!method.isStatic() && !arguments[0].is(0)) world_.learnClass(arguments[0], method.owner);
  for (const Class* type = build_.program.findClass(method.owner); type != nullptr;
       type = build_.program.superclassOf(*type)) {
    if (!initialised_.contains(type->name)) trace_.initialised.insert(type->name);
  }
  const Term result = enter(method, code, arguments);
  if (!isInterrupted())
    world_.conform(result, signatureOf(method.descriptor).result, facts_.ofResult(method));
  return result;
}

Term Machine::callUnfollowed(const Instruction& instruction, const Link& call, Event event) {
  static const Symbol throwable("Ljava/lang/Throwable;");
  const Conduct& conduct = call.conduct;
  const Symbol descriptor = signatureOf(call.subject.descriptor).result;
  const bool givesReference = typeOfDescriptor(descriptor) == Type::Reference;
  boost::container::small_vector<Knowledge, 4> known;
  Operands operands;
  for (const auto& [value, type] : event.operands) {
    const bool isReference = typeOfDescriptor(type) == Type::Reference;
    known.push_back(isReference ? world_.objectAt(value).known : Knowledge());
    if (!conduct.isEvent) operands.push_back(isReference ? world_.privateName(value) : value);
  }
  Source source{Source::Kind::Throws, call.subject, 0, nullptr, !conduct.isEvent};
  source.step =
      conduct.isEvent ? cause(std::move(event), conduct) : trace_.numberOf(memory_.stateFor(conduct));
  // An exception that nothing here catches leaves both builds as the event found them.
  const bool mayThrow = conduct.mayThrow && (!conduct.isEvent || trace_.followsExceptions);
  if (mayThrow && course_.decide(world_.unknownTruth(source, operands))) {
    source.kind = Source::Kind::Thrown;
    thrown_ = world_.unknown(source, operands, throwable, {.mayBeNull = false});
  }
  if (isInterrupted() || descriptor == "V") return {};
  // A function could give one of them back.
  world_.isInexact |=
      !conduct.isEvent && givesReference && world_.hasPrivateObjects() && call.subject.name != "getClass";
  source.kind = Source::Kind::Result;
  const Knowledge result =
      facts_.ofResult(frame_->method.owner, instruction, conduct, {known.data(), known.size()});
  const Term value = world_.unknown(source, std::move(operands), descriptor, result);
  if (!trace_.isComparing()) world_.conform(value, descriptor, result);
  return value;
}

}  // namespace jopt::symbolic
