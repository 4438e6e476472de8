#include "optimizer/enums/numbering.h"

#include "classfile/model/descriptor.h"
#include "prepare/legalize/instructions.h"

namespace jopt {

Numbering::Numbering(const Reachability& reach, std::set<Symbol> enums)
    : program_(reach.program()), enums_(std::move(enums)) {
  const MemberFacts& facts = program_.memberFacts();
  for (const ArgumentRange& fact : facts.arguments)
    staying_.emplace(fact.method.name, fact.method.descriptor);
  for (const StatedCost& fact : facts.costs) staying_.emplace(fact.method.name, fact.method.descriptor);
  std::set<const Class*> classes(reach.usedClasses().begin(), reach.usedClasses().end());
  for (const auto& [name, type] : program_.classes()) classes.insert(&type);
  std::map<std::pair<Symbol, Symbol>, std::vector<const Member*>> byNewForm;
  for (const Class* type : classes) {
    const auto note = [&](const Member& member) {
      byNewForm[{member.name, numbered(member.descriptor)}].push_back(&member);
      if (type->isLibrary || reach.isExposed(member) || member.flags.has(Flag::Native))
        staying_.emplace(member.name, member.descriptor);
    };
    std::ranges::for_each(type->fields, note);
    std::ranges::for_each(type->methods, note);
  }
  for (const auto& [form, members] : byNewForm) {
    for (const Member* member : members) {
      const auto clashes = [&](const Member* other) {
        // A class may inherit one method from its superclass and another from an interface.
        const bool isVirtual =
            member->descriptor.view().starts_with('(') && member->name != "<init>" && !member->isStatic();
        return other->descriptor != member->descriptor &&
               (isVirtual || program_.isSubtype(member->owner, other->owner) ||
                program_.isSubtype(other->owner, member->owner));
      };
      if (member->descriptor != form.second && std::ranges::any_of(members, clashes))
        staying_.emplace(member->name, member->descriptor);
    }
  }
}

const Class* Numbering::enumOf(Symbol descriptor) const {
  const Symbol name = descriptor.view().starts_with('L') ? classOfDescriptor(descriptor) : Symbol();
  return enums_.contains(name) ? program_.findClass(name) : nullptr;
}

Symbol Numbering::numbered(Symbol descriptor) const {
  if (!descriptor.view().starts_with('(')) return enumOf(descriptor) != nullptr ? Symbol("I") : descriptor;
  std::vector<Symbol> parameters = signatureOf(descriptor).parameters;
  for (Symbol& parameter : parameters) parameter = numbered(parameter);
  return methodDescriptor(parameters, numbered(signatureOf(descriptor).result));
}

Symbol Numbering::descriptorOf(const MemberRef& member) const {
  const Symbol descriptor = numbered(member.descriptor);
  if (descriptor == member.descriptor || staying_.contains({member.name, member.descriptor}))
    return member.descriptor;
  // The constants themselves stay objects, for whatever needs one.
  const Field* field = descriptor == "I" ? program_.resolveField(member) : nullptr;
  return field != nullptr && field->flags.has(Flag::Enum) ? member.descriptor : descriptor;
}

}  // namespace jopt
