// The members of Program that resolve and select, after JVMS 5.4.3 to 5.4.6.

#include <algorithm>
#include <unordered_set>

#include "classfile/model/descriptor.h"
#include "classfile/model/program.h"

namespace jopt {
namespace {

/// `MethodHandle.invoke` and its like take any descriptor.
const Method* findSignaturePolymorphic(const Class& owner, Symbol name) {
  if (owner.name != "java/lang/invoke/MethodHandle" && owner.name != "java/lang/invoke/VarHandle")
    return nullptr;
  for (const Method& method : owner.methods) {
    if (method.name == name && method.flags.has(Flag::Native) && method.flags.has(Flag::Varargs))
      return &method;
  }
  return nullptr;
}

/// The declarations in the interfaces of `type` that no other of them overrides.
std::vector<const Method*> maximallySpecific(const Program& program, const Class& type, Symbol name,
                                             Symbol descriptor) {
  std::vector<const Method*> declared;
  for (const Class* supertype : program.supertypesOf(type)) {
    const Method* method = supertype->isInterface() ? supertype->findMethod(name, descriptor) : nullptr;
    if (method && !method->isPrivate() && !method->isStatic()) declared.push_back(method);
  }
  std::vector<const Method*> specific;
  for (const Method* method : declared) {
    const auto overridesIt = [&](const Method* other) {
      return other != method && program.isSubtype(other->owner, method->owner);
    };
    if (std::ranges::none_of(declared, overridesIt)) specific.push_back(method);
  }
  return specific;
}

const Method* soleDefaultAmong(std::vector<const Method*> methods) {
  std::erase_if(methods, [](const Method* method) { return method->flags.has(Flag::Abstract); });
  return methods.size() == 1 ? methods.front() : nullptr;
}

const Method* selectDefault(const Program& program, const Class& type, Symbol name, Symbol descriptor) {
  const Method* sole = soleDefaultAmong(maximallySpecific(program, type, name, descriptor));
  return sole && program.hasWholeHierarchy(type.name) ? sole : nullptr;
}

bool overridesDirectly(const Method& method, const Method& inherited) {
  return inherited.flags.has(Flag::Public) || inherited.flags.has(Flag::Protected) ||
         packageOf(method.owner) == packageOf(inherited.owner);
}

/// A package-private method is also overridden from another package, through a method between the two that
/// widens it.
bool overridesThroughAnother(const Program& program, const Class& owner, const Method& resolved) {
  for (const Class* between = program.superclassOf(owner); between && between->name != resolved.owner;
       between = program.superclassOf(*between)) {
    const Method* method = between->findMethod(resolved.name, resolved.descriptor);
    if (method && !method->isStatic() && overridesDirectly(*method, resolved) &&
        (method->flags.has(Flag::Public) || method->flags.has(Flag::Protected))) {
      return true;
    }
  }
  return false;
}

}  // namespace

const Field* Program::resolveField(const MemberRef& field) const {
  std::vector<Symbol> pending;
  std::unordered_set<Symbol> seen;
  for (Symbol name = field.owner;; pending.pop_back()) {
    const Class* const type = findClass(name);
    if (!type) return nullptr;
    if (const Field* found = type->findField(field.name, field.descriptor)) return found;
    if (seen.insert(name).second) {
      if (!type->isInterface() && !type->superName.empty()) pending.push_back(type->superName);
      pending.insert(pending.end(), type->interfaces.rbegin(), type->interfaces.rend());
    }
    if (pending.empty()) return nullptr;
    name = pending.back();
  }
}

const Method* Program::resolveMethod(const MemberRef& method) const {
  const Class* const start = findClass(isArrayClass(method.owner) ? objectClassName() : method.owner);
  if (!start) return nullptr;
  for (const Class* type = start;;) {
    const Method* found = type->findMethod(method.name, method.descriptor);
    if (!found) found = findSignaturePolymorphic(*type, method.name);
    // An interface inherits only the public instance methods of Object.
    const bool isHidden = found && start->isInterface() && type != start &&
                          (found->isStatic() || !found->flags.has(Flag::Public));
    if (found && !isHidden) return found;
    if (type->superName.empty()) break;
    type = superclassOf(*type);
    if (!type) return nullptr;
  }
  const std::vector<const Method*> candidates =
      maximallySpecific(*this, *start, method.name, method.descriptor);
  if (const Method* sole = soleDefaultAmong(candidates)) return sole;
  return candidates.empty() ? nullptr : candidates.front();
}

const Method* Program::selectMethod(const Class& receiver, const Method& resolved) const {
  if (resolved.isPrivate()) return &resolved;
  for (const Class* type = &receiver; type; type = superclassOf(*type)) {
    const Method* method = type->findMethod(resolved.name, resolved.descriptor);
    if (!method || method->isStatic() || method->isPrivate()) continue;
    if (overridesDirectly(*method, resolved) || overridesThroughAnother(*this, *type, resolved)) {
      return method->flags.has(Flag::Abstract) ? nullptr : method;
    }
  }
  return selectDefault(*this, receiver, resolved.name, resolved.descriptor);
}

const Method* Program::selectSpecial(const Class& caller, const MemberRef& method) const {
  const Class* start = findClass(method.owner);
  if (!start) return nullptr;
  if (method.name == "<init>") return start->findMethod(method.name, method.descriptor);
  if (!start->isInterface() && start->name != caller.name && isSubtype(caller.name, start->name)) {
    start = superclassOf(caller);
  }
  for (const Class* type = start; type; type = superclassOf(*type)) {
    const Method* found = type->findMethod(method.name, method.descriptor);
    if (!found || found->isStatic()) continue;
    if (start->isInterface() && type != start && !found->flags.has(Flag::Public)) continue;
    return found->flags.has(Flag::Abstract) ? nullptr : found;
  }
  return start ? selectDefault(*this, *start, method.name, method.descriptor) : nullptr;
}

}  // namespace jopt
