#include "optimizer/program/jopizer_needs.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "analysis/reach/linked_classes.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

class JopizerNeeds {
 public:
  JopizerNeeds(Program& program, const Semantics& semantics, const Usage& usage,
               const std::vector<Member>& removed)
      : program_(program),
        usage_(usage),
        removed_(removed),
        linked_(linkedClasses(program, semantics, usage)) {}

  void restore() {
    for (auto& [name, type] : program_.classes())
      std::erase_if(type.retainedClasses, [&](Symbol retained) { return program_.wasRemoved(retained); });
    for (const Class* type : linked_) {
      for (const Method& method : type->methods) {
        if (!method.code) continue;
        for (const Instruction& instruction : method.code->instructions) note(instruction);
      }
    }
    for (const MemberRef& called : inheritedFromInterfaces_) giveSlot(called);
    for (const Class* type : linked_) {
      if (type->isFromJdk) continue;
      if (!type->isInterface()) giveInterfaceTable(*type);
      if (type->isInterface() && classInitialiserOf(*type)) giveInitialiserAddress(*type);
    }
  }

 private:
  void note(const Instruction& instruction) {
    if (instruction.opcode == Opcode::invokeinterface) askedTypes_.insert(instruction.member().owner);
    if (isBetween(instruction.opcode, Opcode::checkcast, Opcode::instanceof))
      askedTypes_.insert(instruction.className());
    if (instruction.opcode != Opcode::invokevirtual || !isInput(instruction.member().owner)) return;
    const Method* callee = program_.resolveMethod(instruction.member());
    if (callee && program_.findClass(callee->owner)->isInterface())
      inheritedFromInterfaces_.insert(instruction.member());
  }

  /// JOPizer keeps one slot number for a method of an interface, whichever classes inherit it without a
  /// declaration of their own. So the class through which it is called declares it.
  void giveSlot(const MemberRef& called) {
    // A declaration would hide a default method.
    const auto hasDefault = [&](const Class* type) {
      const Method* method = type->isInterface() ? type->findMethod(called.name, called.descriptor) : nullptr;
      return method != nullptr && !method->flags.has(Flag::Abstract);
    };
    if (std::ranges::none_of(linked_, hasDefault)) declare(called);
  }

  /// A class without an interface table takes that of its superclass, which may not have taken its own yet.
  void giveInterfaceTable(const Class& type) {
    const Class* parent = program_.superclassOf(type);
    if (parent == nullptr || type.flags.has(Flag::Abstract) || hasOwnTable(type) || hasOwnTable(*parent))
      return;
    const auto isAsked = [&](const Class* supertype) {
      return supertype->isInterface() && askedTypes_.contains(supertype->name);
    };
    if (std::ranges::none_of(program_.supertypesOf(type), isAsked)) return;
    const Class& holder = isInput(parent->name) ? *parent : type;
    if (!isInput(holder.name) || restoreOverrideIn(holder)) return;
    program_.edit(holder).interfaces.push_back(addEmptyType(holder, "$Table", Flag::Interface).name);
  }

  bool hasOwnTable(const Class& type) const {
    const auto isNew = [&](Symbol name) {
      return type.superName.empty() || !program_.isSubtype(type.superName, name);
    };
    const auto isOverridden = [&](const Method& method) {
      return !method.isClassInitialiser() && type.findMethod(method.name, method.descriptor) != nullptr;
    };
    return std::ranges::any_of(type.interfaces, isNew) ||
           std::ranges::any_of(program_.supertypesOf(type), [&](const Class* supertype) {
             return supertype->isInterface() && std::ranges::any_of(supertype->methods, isOverridden);
           });
  }

  /// Declares again a method of the class that implemented one of an interface, if it had any.
  bool restoreOverrideIn(const Class& type) {
    for (const Member& lost : removed_) {
      if (lost.owner != type.name || lost.isStatic() || lost.isPrivate()) continue;
      for (const Class* supertype : program_.supertypesOf(type)) {
        const MemberRef promised{supertype->name, lost.name, lost.descriptor};
        if (!supertype->isInterface() || (!supertype->findMethod(lost.name, lost.descriptor) &&
                                          std::ranges::count(removed_, promised, &Member::ref) == 0))
          continue;
        declare(promised);
        declare(lost.ref());
        return true;
      }
    }
    return false;
  }

  /// An interface has no method table, so its initialiser gets an address only in that of a class.
  void giveInitialiserAddress(const Class& interface) {
    const Class* mentioning =
        program_.classes().find(isInput(interface.name) ? interface.name : usage_.mainClass);
    if (mentioning == nullptr) return;
    const auto found = std::ranges::find_if(linked_, [&](const Class* type) {
      return !type->isInterface() && ownerOfInitialiserSlot(*type) == &interface;
    });
    const Class* carrier = found == linked_.end() ? nullptr : *found;
    if (carrier == nullptr) {
      Class& added = addEmptyType(interface, "$Initialiser", Flag::Abstract);
      added.interfaces = {interface.name};
      carrier = &added;
    }
    std::vector<Symbol>& retained = program_.edit(*mentioning).retainedClasses;
    if (std::ranges::count(retained, carrier->name) == 0) retained.push_back(carrier->name);
  }

  /// A table has one slot for `<clinit>`. The class's own goes first, then an inherited one, and last that of
  /// an interface which the class itself names.
  const Class* ownerOfInitialiserSlot(const Class& type) const {
    if (classInitialiserOf(type)) return &type;
    const Class* parent = program_.superclassOf(type);
    if (const Class* inherited = parent && !parent->isFromJdk ? ownerOfInitialiserSlot(*parent) : nullptr)
      return inherited;
    for (const Symbol name : type.interfaces) {
      const Class* interface = program_.findClass(name);
      if (interface && classInitialiserOf(*interface)) return interface;
    }
    return nullptr;
  }

  bool isInput(Symbol className) const { return program_.classes().contains(className); }

  void declare(const MemberRef& wanted) {
    const Class& owner = *program_.findClass(wanted.owner);
    if (owner.findMethod(wanted.name, wanted.descriptor)) return;
    Method& method = program_.edit(owner).methods.emplace_back();
    method.owner = wanted.owner;
    method.name = wanted.name;
    method.descriptor = wanted.descriptor;
    for (const Flag flag : {Flag::Public, Flag::Abstract}) method.flags.set(flag);
  }

  Class& addEmptyType(const Class& beside, std::string_view suffix, Flag kind) {
    std::string name = beside.name.str() + std::string(suffix);
    while (program_.findClass(Symbol(name))) name += '$';
    Class& added = program_.classes()[Symbol(name)];
    added = {.name = Symbol(name), .superName = objectClassName(), .majorVersion = beside.majorVersion};
    for (const Flag flag : {kind, Flag::Abstract, Flag::Synthetic}) added.flags.set(flag);
    return added;
  }

  Program& program_;
  const Usage& usage_;
  const std::vector<Member>& removed_;
  const std::vector<const Class*> linked_;
  std::set<Symbol> askedTypes_;  ///< Named by invokeinterface or a type test.
  std::set<MemberRef> inheritedFromInterfaces_;
};

}  // namespace

void restoreWhatJopizerNeeds(Program& program, const Semantics& semantics, const Usage& usage,
                             const std::vector<Member>& removed) {
  JopizerNeeds(program, semantics, usage, removed).restore();
}

}  // namespace jopt
