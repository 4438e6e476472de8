#include "optimizer/interfaces/merging.h"

#include "analysis/reach/linked_classes.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"
#include "classfile/model/names.h"
#include "classfile/verify/verifier.h"

namespace jopt {
namespace {

/// Null unless all its instances are of one class of the inputs.
const Class* soleImplementationOf(const Class& interface, const Reachability& reach) {
  if (reach.isExposed(interface) || reach.isExtended(interface.name)) return nullptr;
  const Class* sole = nullptr;
  for (const Class* type : reach.usedClasses()) {
    if (!reach.isInstantiated(type->name) || !reach.program().isSubtype(type->name, interface.name)) continue;
    if (sole != nullptr || type->isLibrary) return nullptr;
    sole = type;
  }
  return sole;
}

/// The descriptors and operands of one interface, as those of a class. Arrays of it keep their class.
class Renaming {
 public:
  Renaming(Symbol interface, Symbol sole)
      : interface_(interface),
        sole_(sole),
        from_(descriptorOfClass(interface).str()),
        to_(descriptorOfClass(sole).str()) {}

  Symbol of(Symbol descriptor) const {
    if (descriptor.view().find(from_) == std::string_view::npos) return descriptor;
    std::string renamed;
    const auto add = [&](Symbol type) { renamed += type == from_ ? to_ : type.str(); };
    if (!descriptor.view().starts_with('(')) return descriptor == from_ ? Symbol(to_) : descriptor;
    renamed = "(";
    std::ranges::for_each(signatureOf(descriptor).parameters, add);
    renamed += ")";
    add(signatureOf(descriptor).result);
    return Symbol(renamed);
  }

  Code of(Code code) const {
    for (Instruction& instruction : code.instructions) {
      if (auto* member = std::get_if<MemberRef>(&instruction.symbolic)) {
        member->descriptor = of(member->descriptor);
        if (instruction.opcode != Opcode::invokeinterface || member->owner != interface_) continue;
        instruction.opcode = Opcode::invokevirtual;
        *member = {sole_, member->name, member->descriptor};
      } else if (isBetween(instruction.opcode, Opcode::checkcast, Opcode::instanceof) &&
                 instruction.className() == interface_) {
        instruction.symbolic = sole_;
      }
    }
    return code;
  }

 private:
  Symbol interface_;
  Symbol sole_;
  std::string from_;
  std::string to_;
};

class InterfaceMerger {
 public:
  InterfaceMerger(Program& program, const Context& context, const OptimizerOptions& options)
      : program_(program) {
    const NamePatterns untouched(options.untouchedPatterns);
    const Semantics& semantics = context.calls.semantics();
    for (const Class* type : linkedClasses(program, semantics, context.calls.usage())) {
      if (type->isLibrary) forEachMention(*type, [&](Symbol name) { namedByLibraries_.insert(name); });
    }
    for (const auto& [name, type] : program.classes()) {
      for (const Field& field : type.fields) {
        if (context.calls.isUsedFromOutside(field) || context.effects.changesUnseen(field))
          fixedDescriptors_.insert(&field);
      }
      for (const Method& method : type.methods) {
        const MemberFacts& facts = program.memberFacts();
        if (context.calls.isUsedFromOutside(method) ||
            std::ranges::count(facts.arguments, method.ref(), &ArgumentRange::method) != 0 ||
            std::ranges::count(facts.costs, method.ref(), &StatedCost::method) != 0)
          fixedDescriptors_.insert(&method);
        if (untouched.matches(method.ref()) || context.keptTimes.contains(&method) ||
            semantics.keepsItsCode(program, method) || context.initialisation.decidesOrder(method))
          fixedCode_.insert(&method);
      }
    }
  }

  /// Returns why it cannot be done, or nothing.
  std::string merge(const Class& interface, const Class& sole) {
    if (namedByLibraries_.contains(interface.name)) return "a library names it";
    const Renaming renaming(interface.name, sole.name);
    std::vector<std::pair<Member*, Symbol>> descriptors;
    std::vector<std::pair<Method*, std::shared_ptr<const Code>>> codes;
    for (auto& [name, type] : program_.classes()) {
      const auto redeclare = [&](Member& member) {
        const Symbol descriptor = renaming.of(member.descriptor);
        if (descriptor != member.descriptor) descriptors.emplace_back(&member, descriptor);
      };
      std::ranges::for_each(type.fields, redeclare);
      std::ranges::for_each(type.methods, redeclare);
      for (Method& method : type.methods) {
        if (!method.code) continue;
        Code code = renaming.of(*method.code);
        if (code != *method.code || renaming.of(method.descriptor) != method.descriptor)
          codes.emplace_back(&method, std::make_shared<const Code>(std::move(code)));
      }
    }
    if (std::ranges::any_of(descriptors,
                            [&](const auto& change) { return fixedDescriptors_.contains(change.first); }))
      return "a member that is used from outside, or that a flow fact names, has its type";
    if (std::ranges::any_of(codes, [&](const auto& change) { return fixedCode_.contains(change.first); }))
      return "a method that keeps its code uses it";
    if (std::ranges::any_of(
            descriptors, [&](const auto& change) { return isDeclared(change.first->name, change.second); }))
      return "two members would have one name";

    const auto exchange = [&] {
      for (auto& [member, descriptor] : descriptors) std::swap(member->descriptor, descriptor);
      for (auto& [method, code] : codes) std::swap(program_.edit(*method).code, code);
    };
    exchange();
    if (std::ranges::any_of(codes, [&](const auto& change) {
          return verify(program_, *change.first, *change.first->code).has_value();
        })) {
      exchange();
      return "some code knows only the interface, as that with an array of it does";
    }
    // Generic signatures and annotations would speak of the old types.
    for (const auto& [member, descriptor] : descriptors) member->attributes.clear();
    program_.edit(sole).flags.set(Flag::Public);
    return {};
  }

 private:
  /// Anywhere, since a method must not come to override another.
  bool isDeclared(Symbol name, Symbol descriptor) const {
    return std::ranges::any_of(program_.classes(), [&](const auto& entry) {
      return entry.second.findMethod(name, descriptor) != nullptr ||
             entry.second.findField(name, descriptor) != nullptr;
    });
  }

  Program& program_;
  std::set<Symbol> namedByLibraries_;
  std::unordered_set<const Member*> fixedDescriptors_;
  std::unordered_set<const Method*> fixedCode_;
};

bool isOwnInterface(const Class& type, const Target& target) {
  return type.isInterface() && !target.semantics().isInRuntimePackage(type.name);
}

}  // namespace

bool mayMergeInterfaces(const Program& program, const Target& target, const Usage& usage) {
  return target.isSoftware(machineOpcode(Opcode::checkcast)) && usage.isClosed() &&
         std::ranges::any_of(program.classes(),
                             [&](const auto& entry) { return isOwnInterface(entry.second, target); });
}

bool mergeSoleImplementations(Program& program, const Context& context, const OptimizerOptions& options,
                              std::vector<Decision>& decisions) {
  const Reachability& reach = context.calls.reachability();
  if (reach.isOpen()) return false;
  std::vector<std::pair<const Class*, const Class*>> pairs;
  for (const auto& [name, type] : program.classes()) {
    const Class* sole = isOwnInterface(type, context.target) ? soleImplementationOf(type, reach) : nullptr;
    if (sole != nullptr && std::ranges::any_of(sole->methods, &Method::isConstructor))
      pairs.emplace_back(&type, sole);
  }
  // A value of an interface may go where one above it is wanted, so the lower must be merged first.
  std::ranges::stable_sort(pairs, std::greater(),
                           [&](const auto& pair) { return program.supertypesOf(*pair.first).size(); });
  InterfaceMerger merger(program, context, options);
  bool changed = false;
  for (const auto& [interface, sole] : pairs) {
    const std::string refusal = merger.merge(*interface, *sole);
    const Method& constructor = *std::ranges::find_if(sole->methods, &Method::isConstructor);
    decisions.push_back({std::string(mergingKind), constructor.ref(),
                         constructor.code->instructions.front().origin, displayName(interface->name),
                         refusal.empty(), refusal.empty() ? "only this class implements it" : refusal});
    changed |= refusal.empty();
  }
  return changed;
}

}  // namespace jopt
