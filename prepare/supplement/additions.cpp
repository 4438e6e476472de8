// addMissingTypes and addMissingMethods of supplement.h.

#include <fmt/core.h>

#include <set>

#include "analysis/reach/linked_classes.h"
#include "classfile/model/descriptor.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/supplement/embedded.h"
#include "prepare/supplement/supplement.h"

namespace jopt {
namespace {

/// The method of the supplement that takes the place of `owner`'s.
const Method* namesakeOf(Symbol owner, const Instruction& call) {
  if (!owner.view().starts_with("java/")) return nullptr;
  const std::string_view simpleName = owner.view().substr(owner.view().rfind('/') + 1);
  const Class* methods =
      embeddedClass("methods", Symbol(fmt::format("jopt/supplement/{}Methods", simpleName)));
  if (methods == nullptr) return nullptr;
  const Signature& signature = signatureOf(call.member().descriptor);
  std::vector<Symbol> parameters = signature.parameters;
  if (call.opcode != Opcode::invokestatic) parameters.insert(parameters.begin(), descriptorOfClass(owner));
  const Method* method =
      methods->findMethod(call.member().name, methodDescriptor(parameters, signature.result));
  return method != nullptr && method->flags.has(Flag::Public) ? method : nullptr;
}

/// The JDK stands for JOP's library, where that is not given. But no version of that has these classes.
bool isMissing(const Program& program, Symbol name) {
  const Class* type = program.findClass(name);
  return type == nullptr ||
         (type->isFromJdk && (name.view().starts_with("java/util/function/") || name == "java/lang/Record"));
}

/// A call that may run an override cannot go to a static method.
bool isOverridden(const Program& program, const MemberRef& named) {
  return std::ranges::any_of(program.classes(), [&](const auto& entry) {
    if (!program.isSubtype(entry.first, named.owner)) return false;
    return std::ranges::any_of(program.supertypesOf(entry.second), [&](const Class* type) {
      return !type->isFromJdk && type->findMethod(named.name, named.descriptor) != nullptr;
    });
  });
}

const Method* replacementFor(const Program& program, const Instruction& call) {
  if (!isInvoke(call.opcode) || !lacksCode(program, call.member())) return nullptr;
  const MemberRef& named = call.member();
  const Method* namesake = namesakeOf(named.owner, call);
  if (const Class* owner = program.findClass(named.owner)) {
    for (const Class* supertype : program.supertypesOf(*owner)) {
      if (namesake == nullptr) namesake = namesakeOf(supertype->name, call);
    }
  }
  const bool isDispatched = call.opcode == Opcode::invokevirtual || call.opcode == Opcode::invokeinterface;
  return namesake != nullptr && isDispatched && isOverridden(program, named) ? nullptr : namesake;
}

/// Java has since given a default to a method that is abstract in JOP's library: `Iterator.remove`.
bool addLaterDefaults(Program& program, const Instruction& call) {
  const Method* declared =
      call.opcode == Opcode::invokeinterface ? program.resolveMethod(call.member()) : nullptr;
  const Method* namesake = declared != nullptr ? namesakeOf(declared->owner, call) : nullptr;
  if (namesake == nullptr) return false;
  bool changed = false;
  for (auto& [name, type] : program.classes()) {
    if (type.flags.has(Flag::Abstract) || !program.isSubtype(name, declared->owner)) continue;
    if (const Method* selected = program.selectMethod(type, *declared); selected && selected != declared)
      continue;
    addMethod(type, declared->name, declared->descriptor, {Flag::Public},
              forwardingTo(naming(Opcode::invokestatic, namesake->ref()), parametersOf(*namesake)),
              call.origin);
    changed = true;
  }
  return changed;
}

/// A class of static methods is added method by method, and one with instances whole.
bool addCallee(Program& program, const MemberRef& named) {
  const Class* source =
      named.owner.view().starts_with("jopt/") ? embeddedClass("methods", named.owner) : nullptr;
  const Method* method = source != nullptr ? source->findMethod(named.name, named.descriptor) : nullptr;
  const Class* present = program.findClass(named.owner);
  if (method == nullptr ||
      (present != nullptr &&
       (present->isLibrary || present->findMethod(named.name, named.descriptor) != nullptr)))
    return false;
  Class& type = program.classes()[named.owner];
  if (present == nullptr) {
    type = *source;
    if (!method->isConstructor()) type.methods.clear();
  }
  if (type.findMethod(named.name, named.descriptor) == nullptr) type.methods.push_back(*method);
  return true;
}

}  // namespace

bool addMissingTypes(Program& program) {
  std::vector<const Class*> pending;
  for (const auto& [name, type] : program.classes()) pending.push_back(&type);
  const std::size_t before = pending.size();
  std::set<Symbol> seen;
  while (!pending.empty()) {
    const Class& user = *pending.back();
    pending.pop_back();
    forEachMention(user, [&](Symbol mentioned) {
      const Symbol name = isArrayClass(mentioned) ? classInDescriptor(mentioned) : mentioned;
      if (!name.view().starts_with("java/") || !seen.insert(name).second || !isMissing(program, name)) return;
      if (const Class* type = embeddedClass("types", name))
        pending.push_back(&(program.classes()[name] = *type));
    });
  }
  return program.classes().size() > before;
}

bool addMissingMethods(Program& program) {
  bool changed = false;
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    std::vector<Instruction> calls;
    for (auto& [name, type] : program.classes()) {
      changed |= replaceInstructions(type, [&](const Instruction& call) -> Replacement {
        const Method* namesake = replacementFor(program, call);
        if (isInvoke(call.opcode))
          calls.push_back(namesake != nullptr ? naming(Opcode::invokestatic, namesake->ref()) : call);
        return namesake != nullptr ? Replacement({calls.back()}) : std::nullopt;
      });
    }
    for (const Instruction& call : calls)
      hasGrown |= addCallee(program, call.member()) || addLaterDefaults(program, call);
    hasGrown |= addMissingTypes(program);
    changed |= hasGrown;
  }
  return changed;
}

}  // namespace jopt
