#include "analysis/reach/reachability.h"

#include <algorithm>
#include <utility>

#include "analysis/reach/roots.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

bool isDispatched(const Method& method) {
  return !method.isStatic() && !method.isPrivate() && !method.isConstructor();
}

/// An interface is only if it has a default method.
bool isInitialisedWithInstances(const Class& supertype) {
  return !supertype.isInterface() || std::ranges::any_of(supertype.methods, [](const Method& method) {
    return !method.isStatic() && !method.flags.has(Flag::Abstract);
  });
}

/// The runtime and Java's own library were compiled without the application, so they name nothing in it.
bool isPlatformClass(const Semantics& semantics, Symbol className) {
  return className.view().starts_with("java/") || semantics.isRuntimeClass(className);
}

}  // namespace

const Method* classInitialiserOf(const Class& type) {
  const auto found = std::ranges::find_if(type.methods, &Method::isClassInitialiser);
  return found == type.methods.end() ? nullptr : &*found;
}

bool isInitialisedWith(const Class& supertype, const Class& type) {
  if (&supertype == &type || type.isInterface()) return &supertype == &type;
  return isInitialisedWithInstances(supertype);
}

bool isOverridableFromOutside(const Method& method) {
  return isDispatched(method) && !method.flags.has(Flag::Final) &&
         (method.flags.has(Flag::Public) || method.flags.has(Flag::Protected));
}

Reachability::Reachability(const Program& program, const Semantics& semantics, const Usage& usage,
                           std::unordered_set<const Method*> dispensable)
    : program_(program), semantics_(semantics), usage_(usage), dispensable_(std::move(dispensable)) {
  Roots roots(*this);
  const auto settle = [&] {
    for (std::size_t known = 0; known != findings();) {
      followPending();
      known = findings();
      roots.addConsequences();
    }
  };
  settle();
  if (roots.addArguments()) settle();
}

const Reachability::TypeState* Reachability::findState(Symbol className) const {
  const auto found = types_.find(className);
  return found == types_.end() || !found->second.type ? nullptr : &found->second;
}

bool Reachability::isUsed(Symbol className) const {
  return findState(className) != nullptr;
}

bool Reachability::isInstantiated(Symbol className) const {
  const TypeState* state = findState(className);
  return state && state->isInstantiated;
}

bool Reachability::hasInstances(Symbol className) const {
  const TypeState* state = findState(className);
  return state && !state->receivers.empty();
}

bool Reachability::isExtended(Symbol className) const {
  const TypeState* state = findState(className);
  return state && std::ranges::any_of(state->receivers, &Receiver::isExtended);
}

bool Reachability::isExposed(const Member& member) const {
  if (exposed_.contains(&member)) return true;
  const Class* owner = program_.findClass(member.owner);
  return owner && isOpaque(*owner);
}

OutsideUser Reachability::outsideUserOf(const Member& member) const {
  const auto found = exposed_.find(&member);
  return found == exposed_.end() ? OutsideUser::Nobody : found->second;
}

bool Reachability::isExposed(const Class& owner) const {
  const TypeState* state = findState(owner.name);
  return state && state->isExposed;
}

bool Reachability::isOpaque(const Class& owner) const {
  return owner.isLibrary && (owner.isFromJdk || semantics_.runsOnJdk());
}

const Method* Reachability::directTarget(Symbol caller, Opcode invoke, const MemberRef& method) const {
  const Class* callerClass = invoke == Opcode::invokespecial ? program_.findClass(caller) : nullptr;
  const Method* target =
      callerClass ? program_.selectSpecial(*callerClass, method) : program_.resolveMethod(method);
  return target && target->isStatic() == (invoke == Opcode::invokestatic) ? target : nullptr;
}

CallTargets Reachability::targets(Symbol caller, Opcode invoke, const MemberRef& method) const {
  if (invoke == Opcode::invokestatic && semantics_.intrinsic(method)) return {};
  const Method* direct = directTarget(caller, invoke, method);
  if (!direct) return {.complete = false};
  const bool isVirtual = invoke == Opcode::invokevirtual || invoke == Opcode::invokeinterface;
  if (!isVirtual || !isDispatched(*direct) || isArrayClass(method.owner)) return {.methods = {direct}};
  return virtualTargets(*program_.findClass(method.owner), *direct);
}

CallTargets Reachability::virtualTargets(const Class& named, const Method& resolved) const {
  CallTargets result;
  if (isOpaque(named)) {
    if (named.flags.has(Flag::Final) || resolved.flags.has(Flag::Final)) return {.methods = {&resolved}};
    if (semantics_.runsOnJdk()) return {.complete = false};
    if (!resolved.flags.has(Flag::Abstract)) result.methods.push_back(&resolved);
    result.complete = false;
  }
  bool isClassMissing = false;
  if (const TypeState* state = findState(named.name)) {
    for (const Receiver& receiver : state->receivers) {
      const Method* selected = program_.selectMethod(*receiver.type, resolved);
      if (selected && !selected->flags.has(Flag::Abstract)) result.methods.push_back(selected);
      if (receiver.isExtended && (!selected || isOverridableFromOutside(*selected))) result.complete = false;
      isClassMissing |= !selected && !findState(receiver.type->name)->hasWholeHierarchy;
    }
  }
  result.lacksOnlyOverrides = !result.complete && !isClassMissing;
  result.complete &= !isClassMissing;
  std::ranges::sort(result.methods, {}, &Method::owner);
  result.methods.erase(std::ranges::unique(result.methods).begin(), result.methods.end());
  return result;
}

Reachability::TypeState& Reachability::stateOf(Symbol className) {
  const auto [entry, isNew] = types_.try_emplace(className);
  TypeState& state = entry->second;
  if (isNew) {
    state.type = program_.findClass(className);
    state.hasWholeHierarchy = state.type != nullptr;
    if (state.type) {
      link(state);
    } else {
      missing_.insert(className);
    }
  }
  return state;
}

void Reachability::link(TypeState& state) {
  const auto inherit = [&](Symbol name) {
    const TypeState& parent = stateOf(name);
    state.hasWholeHierarchy &= parent.hasWholeHierarchy;
    for (TypeState* supertype : parent.supertypes) {
      if (std::ranges::count(state.supertypes, supertype) == 0) state.supertypes.push_back(supertype);
    }
  };
  if (!state.type->superName.empty()) inherit(state.type->superName);
  std::ranges::for_each(state.type->interfaces, inherit);
  state.supertypes.push_back(&state);
  state.initialiser = classInitialiserOf(*state.type);
  used_.push_back(state.type);
}

const Class* Reachability::use(Symbol className) {
  if (!isArrayClass(className)) return stateOf(className).type;
  useTypesIn(className);
  return nullptr;
}

void Reachability::useTypesIn(Symbol descriptor) {
  if (descriptor.view().find(';') == std::string_view::npos) return;
  if (descriptor.view().starts_with('(')) {
    const Signature& signature = signatureOf(descriptor);
    for (const Symbol parameter : signature.parameters) useTypesIn(parameter);
    useTypesIn(signature.result);
  } else {
    stateOf(classInDescriptor(descriptor));
  }
}

void Reachability::initialise(const Class& owner) {
  TypeState& state = stateOf(owner.name);
  if (std::exchange(state.isInitialised, true)) return;
  if (isOpaque(owner)) {
    if (state.initialiser) noteStandIn(*state.initialiser);
    return;
  }
  if (state.initialiser && !isDispensable(*state.initialiser))
    exposeExactly(*state.initialiser, OutsideUser::Platform);
  for (const TypeState* supertype : state.supertypes) {
    if (isInitialisedWith(*supertype->type, owner)) initialise(*supertype->type);
  }
}

void Reachability::instantiate(const Class& owner) {
  if (owner.flags.has(Flag::Abstract) || std::exchange(stateOf(owner.name).isInstantiated, true)) return;
  addReceiver({.type = &owner, .isExtended = false});
}

void Reachability::construct(const Class& owner, OutsideUser user) {
  instantiate(owner);
  for (const Method& method : owner.methods) {
    if (method.isConstructor()) expose(method, user);
  }
}

void Reachability::extend(const Class& owner) {
  if (owner.flags.has(Flag::Final) || std::exchange(stateOf(owner.name).isExtended, true)) return;
  addReceiver({.type = &owner, .isExtended = true});
}

void Reachability::addReceiver(const Receiver& receiver) {
  ++receiverCount_;
  const TypeState& state = stateOf(receiver.type->name);
  for (TypeState* supertype : state.supertypes) {
    if (isInitialisedWithInstances(*supertype->type)) initialise(*supertype->type);
    supertype->receivers.push_back(receiver);
    for (const VirtualCall& call : supertype->calls) dispatch(receiver, call);
  }
  if (isOpaque(*receiver.type)) return;

  // Code that cannot be seen may call what it declares, and a missing supertype may declare anything.
  const auto isCalledBack = [&](const Method& method) {
    return !state.hasWholeHierarchy || std::ranges::any_of(state.supertypes, [&](const TypeState* supertype) {
      return isOpaque(*supertype->type) && supertype->type->findMethod(method.name, method.descriptor);
    });
  };
  const OutsideUser user = state.hasWholeHierarchy ? OutsideUser::Jdk : OutsideUser::Anyone;
  for (const TypeState* supertype : state.supertypes) {
    if (isOpaque(*supertype->type)) continue;
    for (const Method& method : supertype->type->methods) {
      if (!isDispatched(method) || outsideUserOf(method) >= user || !isCalledBack(method)) continue;
      const Method* selected = program_.selectMethod(*receiver.type, method);
      if (selected == &method || (!selected && !state.hasWholeHierarchy)) exposeExactly(method, user);
    }
  }
}

void Reachability::addVirtualCall(TypeState& named, const VirtualCall& call) {
  if (std::ranges::count(named.calls, call) != 0) return;
  named.calls.push_back(call);
  for (const Receiver& receiver : named.receivers) dispatch(receiver, call);
}

void Reachability::dispatch(const Receiver& receiver, const VirtualCall& call) {
  const Method* selected = program_.selectMethod(*receiver.type, *call.resolved);
  if (!selected) return;
  if (call.user != OutsideUser::Nobody) {
    exposeExactly(*selected, call.user);
  } else {
    reach(*selected);
  }
}

void Reachability::name(const Member& member) {
  if (!named_.insert(&member).second) return;
  if (!isOpaque(*use(member.owner)) || !semantics_.runsOnJdk()) useTypesIn(member.descriptor);
}

void Reachability::reach(const Method& method) {
  if (!reached_.insert(&method).second) return;
  name(method);
  if (isOpaque(*use(method.owner))) return noteStandIn(method);
  if (method.code) followed_.push_back(&method);
  if (method.flags.has(Flag::Native) && !semantics_.intrinsic(method.ref()) &&
      !isPlatformClass(semantics_, method.owner))
    unseen_.insert(method.owner);
}

/// Code that stands in for a method of the JDK is no part of the program. But it runs, and makes objects.
void Reachability::noteStandIn(const Method& method) {
  if (method.code && !semantics_.runsOnJdk()) pendingStandIns_.push_back(&method);
}

void Reachability::exposeExactly(const Method& method, OutsideUser user) {
  exposed_[&method] = std::max(outsideUserOf(method), user);
  reach(method);
}

/// A member that does not resolve is in a missing class, or in a missing supertype of it.
void Reachability::noteUnseenCodeOf(Symbol className) {
  if (className.empty() || isArrayClass(className) || isPlatformClass(semantics_, className)) return;
  const TypeState& state = stateOf(className);
  if (!state.type) {
    unseen_.insert(className);
  } else if (!state.hasWholeHierarchy) {
    noteUnseenCodeOf(state.type->superName);
    for (const Symbol parent : state.type->interfaces) noteUnseenCodeOf(parent);
  }
}

void Reachability::expose(const Class& owner) {
  stateOf(owner.name).isExposed = true;
}

void Reachability::expose(const Method& method, OutsideUser user) {
  exposeExactly(method, user);
  TypeState& owner = stateOf(method.owner);
  if (isDispatched(method)) {
    addVirtualCall(owner, {.resolved = &method, .user = user});
  } else {
    initialise(*owner.type);
  }
}

void Reachability::expose(const Field& field) {
  if (exposed_.emplace(&field, OutsideUser::Anyone).second) followField(field.ref());
}

void Reachability::exposeMembers(const Class& owner) {
  expose(owner);
  for (const Method& method : owner.methods) expose(method);
  for (const Field& field : owner.fields) expose(field);
}

void Reachability::followOutsideCode(const Method& method) {
  followCode(method);
  for (const Instruction& instruction : method.code->instructions) {
    if (isInvoke(instruction.opcode)) {
      if (const Method* callee = program_.resolveMethod(instruction.member())) expose(*callee);
    } else if (isFieldAccess(instruction.opcode)) {
      if (const Field* field = program_.resolveField(instruction.member())) expose(*field);
    }
  }
}

void Reachability::followPending() {
  while (nextToFollow_ < followed_.size() || !pendingStandIns_.empty()) {
    while (nextToFollow_ < followed_.size()) followCode(*followed_[nextToFollow_++]);
    for (const Method* standIn : std::exchange(pendingStandIns_, {})) followCode(*standIn);
  }
}

void Reachability::followCode(const Method& method) {
  const Code& code = *method.code;
  for (const Instruction& instruction : code.instructions) follow(method, instruction);
  for (const ExceptionHandler& handler : code.handlers) {
    if (!handler.catchType.empty()) use(handler.catchType);
  }
  for (const FlowBound& fact : code.facts.bounds) {
    for (const FormulaStep& step : fact.limit) {
      if (!step.field.owner.empty()) followField(step.field);
    }
  }
}

void Reachability::follow(const Method& caller, const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  if (isInvoke(opcode)) {
    followInvoke(caller.owner, opcode, instruction.member());
    return;
  }
  if (const Method* handler = semantics_.softwareHandler(program_, instruction))
    exposeExactly(*handler, OutsideUser::Platform);
  if (isFieldAccess(opcode)) {
    followField(instruction.member());
  } else if (opcode == Opcode::invokedynamic) {
    followDynamic(caller, instruction.callSite());
  } else if (isPush(opcode)) {
    followConstant(caller, instruction.constant());
  } else if (const auto* className = std::get_if<Symbol>(&instruction.symbolic)) {
    const Class* type = use(*className);
    if (!type) return;
    // A hardware object is made from an address, and gets its class from a cast.
    const auto isRegister = [&](const Field& field) { return semantics_.isHardwareField(program_, field); };
    const auto hasRegisters = [&](const TypeState* part) {
      return std::ranges::any_of(part->type->fields, isRegister);
    };
    const bool makesDevice =
        opcode == Opcode::checkcast && std::ranges::any_of(stateOf(type->name).supertypes, hasRegisters);
    if (opcode == Opcode::new_ || makesDevice) instantiate(*type);
  }
}

void Reachability::followInvoke(Symbol caller, Opcode invoke, const MemberRef& method) {
  const bool isVirtual = invoke == Opcode::invokevirtual || invoke == Opcode::invokeinterface;
  if (isVirtual && !virtualCallsSeen_.insert(method).second) return;
  if (invoke == Opcode::invokestatic && semantics_.intrinsic(method)) {
    // The processor needs no declaration, but one that is there stays, so that the code resolves.
    if (const Method* declared = program_.resolveMethod(method)) name(*declared);
    const Symbol made = classInDescriptor(signatureOf(method.descriptor).result);
    if (const Class* type = made.empty() ? nullptr : use(made)) instantiate(*type);
    return;
  }
  const Class* named = use(method.owner);
  const Method* resolved = program_.resolveMethod(method);
  if (!resolved) {
    useTypesIn(method.descriptor);
    noteUnseenCodeOf(method.owner);
    return;
  }
  name(*resolved);
  if (isVirtual && named && isDispatched(*resolved)) {
    if (isOpaque(*named) && !resolved->flags.has(Flag::Abstract)) reach(*resolved);
    addVirtualCall(stateOf(method.owner), {.resolved = resolved, .user = OutsideUser::Nobody});
  } else if (const Method* target = directTarget(caller, invoke, method)) {
    if (target->isStatic()) initialise(*use(target->owner));
    reach(*target);
  }
}

void Reachability::followField(const MemberRef& field) {
  if (!fieldsSeen_.insert(field).second) return;
  use(field.owner);
  const Field* resolved = program_.resolveField(field);
  if (!resolved) {
    useTypesIn(field.descriptor);
    noteUnseenCodeOf(field.owner);
    return;
  }
  name(*resolved);
  if (!resolved->isStatic()) return;
  const Class& owner = *use(resolved->owner);
  initialise(owner);
  const Method* initialiser = stateOf(owner.name).initialiser;
  if (initialiser && isDispensable(*initialiser)) exposeExactly(*initialiser, OutsideUser::Platform);
}

void Reachability::followConstant(const Method& user, const Constant& constant) {
  if (const auto* literal = std::get_if<ClassConstant>(&constant)) {
    use(literal->name);
  } else if (const auto* type = std::get_if<MethodTypeConstant>(&constant)) {
    useTypesIn(type->descriptor);
  } else if (const auto* handle = std::get_if<MethodHandleConstant>(&constant)) {
    followHandle(user, *handle);
  } else if (const auto* dynamic = std::get_if<Shared<DynamicRef>>(&constant)) {
    followDynamic(user, **dynamic);
  }
}

void Reachability::followHandle(const Method& user, const MethodHandleConstant& handle) {
  using Kind = MethodHandleConstant::Kind;
  const Class* named = use(handle.member.owner);
  if (handle.kind <= Kind::PutStatic) {
    if (const Field* field = program_.resolveField(handle.member)) expose(*field);
    return;
  }
  useTypesIn(handle.member.descriptor);
  const Method* resolved = program_.resolveMethod(handle.member);
  if (!resolved) return;
  expose(*resolved);
  if (handle.kind == Kind::NewInvokeSpecial && named) instantiate(*named);
  if (handle.kind == Kind::InvokeSpecial) {
    if (const Method* target = directTarget(user.owner, Opcode::invokespecial, handle.member)) {
      exposeExactly(*target, OutsideUser::Anyone);
    }
  }
}

/// A bootstrap method can make a class for any interface that it is told of, as that of a lambda does.
void Reachability::followDynamic(const Method& user, const DynamicRef& site) {
  const auto implement = [&](Symbol className) {
    const Class* type = className.empty() ? nullptr : use(className);
    if (!type || !type->isInterface() || isOpaque(*type)) return;
    extend(*type);
    for (const TypeState* supertype : stateOf(className).supertypes) {
      for (const Method& method : supertype->type->methods) {
        if (method.name == site.name) name(method);
      }
    }
  };
  useTypesIn(site.descriptor);
  const bool isCall = site.descriptor.view().starts_with('(');
  implement(classInDescriptor(isCall ? signatureOf(site.descriptor).result : site.descriptor));
  followHandle(user, site.bootstrap);
  for (const Constant& argument : site.arguments) {
    followConstant(user, argument);
    if (const auto* literal = std::get_if<ClassConstant>(&argument)) implement(literal->name);
  }
}

}  // namespace jopt
