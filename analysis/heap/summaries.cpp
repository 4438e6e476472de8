#include "analysis/heap/summaries.h"

#include <algorithm>

#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "ir/checks.h"
#include "ir/ssa/delay_loops.h"

namespace jopt {
namespace {

bool jumpsBack(const Code& code) {
  bool found =
      std::ranges::any_of(code.handlers, [](const ExceptionHandler& row) { return row.handler < row.end; });
  for (InstructionIndex at = 0; at < code.instructions.size() && !found; ++at) {
    forEachTarget(code.instructions[at], [&](InstructionIndex target) { found |= target <= at; });
  }
  return found;
}

/// Some methods of the JDK whose specification leaves no room for an effect.
bool isPureInTheJdk(const Method& method) {
  if (method.owner == objectClassName()) return method.name == "getClass";
  if (method.owner == "java/lang/String") return method.name == "length" || method.name == "isEmpty";
  return method.owner == "java/lang/Math" &&
         (method.name == "abs" || method.name == "min" || method.name == "max");
}

}  // namespace

Summaries::Summaries(const CallGraph& calls)
    : calls_(calls),
      sites_(calls),
      sharing_(calls, sites_),
      initialisation_(calls),
      volatilePatterns_(calls.usage().volatilePatterns),
      unknown_{.effect = Effect::ofUnseenCode(calls.semantics().timeIsObservable())} {
  findBuffers();
  for (const std::vector<const Method*>& component : calls.components()) summariseComponent(component);
}

void Summaries::findBuffers() {
  if (volatilePatterns_.empty()) return;
  for (const Class* type : calls_.reachability().usedClasses()) {
    for (const Field& field : type->fields) {
      if (calls_.reachability().isNamed(field) && volatilePatterns_.matches(field.ref())) {
        buffers_.add(sites_.ofField(field));
      }
    }
  }
}

void Summaries::summariseComponent(const std::vector<const Method*>& component) {
  MethodSummary& summary = summaries_.emplace_back();
  for (const Method* method : component) methods_[method] = &summary;
  for (const Method* method : component) addCode(*method, summary);
  // The effect of a delay is its time. Any loop may be one, and a call that writes is never merged, moved or
  // dropped.
  for (const Method* method : component) {
    if (summary.effect.writes || !calls_.semantics().timeIsObservable() || !jumpsBack(*method->code))
      continue;
    const auto built = calls_.functions()->of(*method);
    summary.effect |= !built || isDelay(built->function, built->flow.loops) ? Effect::ofBarrier(true)
                                                                            : Effect{.writes = true};
  }
  if (summary.effect.barrier) summary = {.effect = summary.effect};
}

void Summaries::addCode(const Method& method, MethodSummary& summary) {
  Effect& effect = summary.effect;
  if (method.flags.has(Flag::Synchronized)) effect |= Effect::ofBarrier();
  effect.throws |= jumpsBack(*method.code);
  for (const Instruction& instruction : method.code->instructions) {
    const Opcode opcode = instruction.opcode;
    if (isFieldAccess(opcode)) {
      const NamedField named =
          fields_.try_emplace(instruction.member(), resolve(instruction.member())).first->second;
      if (!effect.barrier) (isFieldStore(opcode) ? summary.written : summary.read).add(named.field);
    }
    effect |= ownEffect(method.owner, opcode, instruction.symbolic);
    effect.throws |= checksOf(opcode).null || checksOf(opcode).divisor;
    if (!isInvoke(opcode)) continue;
    for (const Method* target : calls_.targets(method.owner, instruction).methods) {
      const MethodSummary& callee = of(*target);
      effect |= callee.effect;
      effect.throws |= &callee == &summary;
      if (effect.barrier || &callee == &summary) continue;
      summary.read.add(callee.read);
      summary.written.add(callee.written);
    }
  }
  for (const ArrayAccess& access : sites_.accessesOf(method)) {
    effect |= ofElementAccess(access.load, access.arrays);
    (access.writes ? summary.written : summary.read).add(access.load, access.arrays);
  }
}

const MethodSummary& Summaries::of(const Method& method) const {
  if (isObjectConstructor(method)) return nothing_;
  const auto found = methods_.find(&method);
  if (found != methods_.end()) return *found->second;
  return calls_.semantics().runsOnJdk() && isPureInTheJdk(method) ? nothing_ : unknown_;
}

Summaries::NamedField Summaries::resolve(const MemberRef& field) const {
  if (const auto known = fields_.find(field); known != fields_.end()) return known->second;
  const Field* resolved = calls_.program().resolveField(field);
  return {resolved, resolved ? ofAccessTo(*resolved) : unknown_.effect};
}

Effect Summaries::ofAccessTo(const Field& field) const {
  if (calls_.semantics().isHardwareField(calls_.program(), field)) return Effect::ofBarrier(true);
  return sharing_.isShared(field) || changesUnseen(field) ? Effect::ofBarrier() : Effect();
}

bool Summaries::changesUnseen(const Field& field) const {
  const Semantics& semantics = calls_.semantics();
  if (field.flags.has(Flag::Volatile) || volatilePatterns_.matches(field.ref()) ||
      semantics.isHardwareField(calls_.program(), field))
    return true;
  if (!field.isStatic() && sites_.lendsObjects() && !semantics.isRuntimeClass(field.owner)) return true;
  // Another core may see one word of an old value, and one of a new.
  return sharing_.isShared(field) && wordsOf(typeOfDescriptor(field.descriptor)) == 2;
}

bool Summaries::hasVolatileArrays() const {
  return calls_.semantics().sharesPlainFields() || buffers_.foreign;
}

Effect Summaries::ofElementAccess(Opcode access, const ArraySet& arrays) const {
  if (arrayLoadFor(access) == Opcode::iaload && sites_.mayBeDevice(arrays)) return Effect::ofBarrier(true);
  const bool isVolatile =
      sharing_.isShared(arrays) || (buffers_.foreign && sites_.mayAlias(arrays, buffers_));
  return isVolatile ? Effect::ofBarrier() : Effect();
}

Effect Summaries::ofInstruction(Symbol user, Opcode opcode, const Symbolic& symbolic) const {
  if (!isInvoke(opcode)) return ownEffect(user, opcode, symbolic);
  const CallTargets& targets = calls_.targets(user, opcode, std::get<MemberRef>(symbolic));
  Effect effect = ofInvoke(user, opcode, std::get<MemberRef>(symbolic), targets);
  for (auto target = targets.methods.begin(); target != targets.methods.end() && effect != unknown_.effect;
       ++target)
    effect |= of(**target).effect;
  return effect;
}

Effect Summaries::ownEffect(Symbol user, Opcode opcode, const Symbolic& symbolic) const {
  if (isArrayLoad(opcode)) return {.reads = true, .throws = true};
  if (isArrayStore(opcode)) return {.writes = true, .throws = true};
  if (isFieldAccess(opcode)) return ofFieldAccess(user, opcode, std::get<MemberRef>(symbolic));
  if (isInvoke(opcode)) {
    const auto& named = std::get<MemberRef>(symbolic);
    return ofInvoke(user, opcode, named, calls_.targets(user, opcode, named));
  }
  switch (opcode) {
    case Opcode::new_:
      if (initialisation_.mayStart(user, std::get<Symbol>(symbolic))) return Effect::ofUnseenCode();
      [[fallthrough]];
    case Opcode::newarray:
    case Opcode::anewarray:
    case Opcode::multianewarray: return {.writes = true, .throws = true, .allocates = true};
    case Opcode::checkcast: return {.throws = true};
    case Opcode::instanceof: return ofUsing(std::get<Symbol>(symbolic));
    case Opcode::monitorenter:
    case Opcode::monitorexit: return Effect::ofBarrier();
    case Opcode::invokedynamic: return unknown_.effect;
    case Opcode::ldc:
    case Opcode::ldc2_w: {
      const auto& constant = std::get<Constant>(symbolic);
      if (const auto* literal = std::get_if<ClassConstant>(&constant)) return ofUsing(literal->name);
      const bool isPlain =
          typeOf(constant) != Type::Reference || std::holds_alternative<StringConstant>(constant);
      return isPlain && !std::holds_alternative<Shared<DynamicRef>>(constant) ? Effect() : unknown_.effect;
    }
    default: return {};
  }
}

/// Naming a class fails if it cannot be loaded.
Effect Summaries::ofUsing(Symbol className) const {
  const Symbol element = isArrayClass(className) ? classInDescriptor(className) : className;
  return {.throws = !element.empty() && !calls_.program().hasWholeHierarchy(element)};
}

Effect Summaries::ofFieldAccess(Symbol user, Opcode access, const MemberRef& named) const {
  const auto [field, effect] = resolve(named);
  if (effect.barrier) return effect;
  if (field->isStatic() && initialisation_.mayStart(user, field->owner)) return Effect::ofUnseenCode();
  return {.reads = !isFieldStore(access), .writes = isFieldStore(access)};
}

Effect Summaries::ofInvoke(Symbol user, Opcode invoke, const MemberRef& named,
                           const CallTargets& targets) const {
  if (!targets.complete) return unknown_.effect;
  if (!targets.methods.empty()) {
    const bool initialises =
        invoke == Opcode::invokestatic && initialisation_.mayStart(user, targets.methods.front()->owner);
    return initialises ? Effect::ofUnseenCode() : Effect();
  }
  const std::optional<Intrinsic> intrinsic = calls_.semantics().intrinsic(named);
  if (!intrinsic) return {.throws = true};
  if (intrinsic == Intrinsic::Pure || intrinsic == Intrinsic::Reinterpret) return {};
  // The collector is known by its reading the stack.
  if (intrinsic == Intrinsic::Frame || intrinsic == Intrinsic::Invoke) return Effect::ofUnseenCode(true);
  return Effect::ofBarrier(intrinsic != Intrinsic::Write);
}

}  // namespace jopt
