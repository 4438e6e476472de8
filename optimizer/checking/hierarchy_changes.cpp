#include "optimizer/checking/hierarchy_changes.h"

#include <fmt/core.h>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

template <class Key>
std::optional<std::string> lookUp(const std::map<Key, std::string>& changes, const Key& key) {
  const auto found = changes.find(key);
  return found == changes.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

HierarchyChanges::HierarchyChanges(const Program& before, const Program& after) {
  for (const auto& [name, type] : before.classes()) {
    const Class* other = after.findClass(name);
    if (other == nullptr) continue;
    compareSupertypes(before, after, type);
    compareSupertypes(after, before, *other);
    if (!type.isInterface() && !type.flags.has(Flag::Abstract)) compareOverriding(before, after, type);
  }
}

void HierarchyChanges::compareSupertypes(const Program& own, const Program& other, const Class& type) {
  for (const Class* supertype : own.supertypesOf(type)) {
    if (other.findClass(supertype->name) == nullptr || other.isSubtype(type.name, supertype->name)) continue;
    const std::string change =
        fmt::format("{} is a {} in only one build", displayName(type.name), displayName(supertype->name));
    ofTests_.try_emplace(supertype->name, change);
    // Whoever catches an exception may be outside both builds.
    if (own.isSubtype(supertype->name, Symbol("java/lang/Throwable")))
      ofCreation_.try_emplace(type.name, change);
  }
}

void HierarchyChanges::compareOverriding(const Program& before, const Program& after, const Class& type) {
  for (const Class* supertype : before.supertypesOf(type)) {
    for (const Method& declared : supertype->methods) {
      if (declared.isStatic() || declared.isPrivate() || declared.isConstructor()) continue;
      const Method* redeclared = after.resolveMethod({type.name, declared.name, declared.descriptor});
      const Method* first = before.selectMethod(type, declared);
      const Method* second =
          redeclared != nullptr ? after.selectMethod(*after.findClass(type.name), *redeclared) : nullptr;
      if (first == nullptr || second == nullptr || first->owner == second->owner) continue;
      ofCalls_.try_emplace(
          {declared.name, declared.descriptor},
          fmt::format("a {} runs {} in the first build and {} in the second", displayName(type.name),
                      displayName(first->ref()), displayName(second->ref())));
    }
  }
}

std::optional<std::string> HierarchyChanges::concerning(const Code& code) const {
  using enum Opcode;
  std::optional<std::string> change;
  for (const ExceptionHandler& handler : code.handlers) {
    if (!change) change = lookUp(ofTests_, handler.catchType);
  }
  for (const Instruction& instruction : code.instructions) {
    const Opcode opcode = instruction.opcode;
    if (change) break;
    if (opcode == new_) change = lookUp(ofCreation_, instruction.className());
    if (opcode == invokevirtual || opcode == invokeinterface || opcode == invokespecial)
      change = lookUp(ofCalls_, {instruction.member().name, instruction.member().descriptor});
    // An array tests what is stored in it.
    if (opcode == instanceof || opcode == checkcast || opcode == anewarray || opcode == multianewarray) {
      const Symbol tested = instruction.className();
      change = lookUp(ofTests_, isArrayClass(tested) ? classInDescriptor(tested) : tested);
    }
  }
  return change;
}

}  // namespace jopt
