#include "optimizer/enums/unboxing.h"

#include "analysis/calls/unknowns.h"
#include "analysis/reach/linked_classes.h"
#include "classfile/model/descriptor.h"
#include "optimizer/enums/numbered_code.h"
#include "prepare/desugar/enum_parts.h"

namespace jopt {
namespace {

/// A constant is a number before its object is made. That shows nowhere if making them runs and reads nothing
/// else.
bool keepsToItself(const Class& type, const Method& method, std::set<const Method*>& seen) {
  const auto staysInside = [&](const Instruction& instruction) {
    const auto* member = std::get_if<MemberRef>(&instruction.symbolic);
    if (member == nullptr) return instruction.opcode != Opcode::invokedynamic;
    if (member->owner != type.name) return member->owner == type.superName && member->name == "<init>";
    if (!isInvoke(instruction.opcode)) return true;
    const Method* callee = type.findMethod(member->name, member->descriptor);
    return callee != nullptr && (callee->isConstructor() || callee->flags.has(Flag::Synthetic)) &&
           keepsToItself(type, *callee, seen);
  };
  return !seen.insert(&method).second ||
         (method.code && std::ranges::all_of(method.code->instructions, staysInside));
}

/// For each enum that may be unboxed, the methods that make its constants.
std::map<Symbol, std::set<const Method*>> plainEnumsOf(const Program& program) {
  std::map<Symbol, std::set<const Method*>> enums;
  for (const auto& [name, type] : program.classes()) {
    const Method* initialiser =
        isEnum(type) && type.flags.has(Flag::Final) ? classInitialiserOf(type) : nullptr;
    std::set<const Method*> makers;
    if (initialiser != nullptr && allConstantsOf(type) != nullptr &&
        keepsToItself(type, *initialiser, makers))
      enums[name] = std::move(makers);
  }
  return enums;
}

std::set<Symbol> enumsNamedBy(const Method& method, const Numbering& numbering) {
  std::set<Symbol> named;
  const auto note = [&](Symbol descriptor) {
    for (const Symbol name : numbering.enums()) {
      if (descriptor.view().find(descriptorOfClass(name).view()) != std::string_view::npos)
        named.insert(name);
    }
  };
  note(method.descriptor);
  for (const Instruction& instruction : method.code->instructions) {
    if (const auto* member = std::get_if<MemberRef>(&instruction.symbolic)) note(member->descriptor);
  }
  return named;
}

struct UnboxingPlan {
  std::map<const Method*, Code> codes;
  std::set<Symbol> used;
  std::set<Symbol> boxed;
  std::set<Symbol> refused;
};

UnboxingPlan planFor(const Context& context, const Numbering& numbering,
                     const std::map<Symbol, std::set<const Method*>>& makers,
                     const EnumUnboxing::Veto& isRefused) {
  UnboxingPlan plan;
  const auto visit = [&](const Method& method, bool isLibrary) {
    std::set<Symbol> named = method.code ? enumsNamedBy(method, numbering) : std::set<Symbol>();
    if (named.empty()) return;
    if (isLibrary || !context.calls.functions()->of(method) || dependsOnMissingClass(context.calls, method))
      return plan.refused.merge(named);
    NumberedCode numbered = numberedCodeOf(context.program, method, numbering);
    const auto isMadeHere = [&](Symbol name) { return makers.at(name).contains(&method); };
    // JOPizer leaves a long initialiser to an interpreter that knows few instructions.
    if (!numbered.isPossible || std::ranges::any_of(numbered.boxed, isMadeHere) ||
        (numbered.converts && method.isClassInitialiser() && !std::ranges::any_of(named, isMadeHere)) ||
        (!numbered.enums.empty() && (context.keptTimes.contains(&method) ||
                                     context.calls.semantics().keepsItsCode(context.program, method))) ||
        (!numbered.enums.empty() && isRefused(method, std::make_shared<const Code>(numbered.code))))
      return plan.refused.merge(numbered.enums);
    plan.used.merge(numbered.enums);
    plan.boxed.merge(numbered.boxed);
    plan.codes[&method] = std::move(numbered.code);
  };
  for (const Class* type : linkedClasses(context.program, context.calls.semantics(), context.calls.usage())) {
    for (const Method& method : type->methods) {
      if (type->isLibrary) visit(method, true);
    }
  }
  for (const auto& [name, type] : context.program.classes()) {
    for (const Method& method : type.methods) visit(method, false);
  }
  return plan;
}

/// A class as it will be. It is made beside the old one, which the numbering still asks.
Class numberedClass(const Class& original, const Numbering& numbering, UnboxingPlan& plan) {
  Class type = original;
  const auto redeclare = [&](Member& member) {
    const Symbol descriptor = numbering.descriptorOf(member.ref());
    // Generic signatures and annotations would speak of the old types.
    if (descriptor != std::exchange(member.descriptor, descriptor)) member.attributes.clear();
  };
  auto old = original.methods.begin();
  for (Method& method : type.methods) {
    redeclare(method);
    const auto planned = plan.codes.find(&*old++);
    if (planned == plan.codes.end()) continue;
    for (Instruction& instruction : planned->second.instructions) {
      if (auto* member = std::get_if<MemberRef>(&instruction.symbolic))
        member->descriptor = numbering.descriptorOf(*member);
    }
    if (planned->second != *method.code)
      method.code = std::make_shared<const Code>(std::move(planned->second));
  }
  for (Field& field : type.fields) {
    redeclare(field);
    if (!plan.boxed.contains(type.name) || &field != allConstantsOf(type)) continue;
    field.flags.clear(Flag::Private);
    field.flags.set(Flag::Public);
  }
  if (plan.used.contains(type.name)) type.flags.set(Flag::Public);
  return type;
}

}  // namespace

bool mayUnboxEnums(const Program& program, const Target& target, const Usage& usage) {
  return target.traits().runsOnlyJava5 && usage.isClosed() && !plainEnumsOf(program).empty();
}

EnumUnboxing::EnumUnboxing(Program& program, const Context& context, const Veto& isRefused)
    : program_(program) {
  const std::map<Symbol, std::set<const Method*>> makers = plainEnumsOf(program);
  for (const auto& [name, methods] : makers) enums_.insert(name);
  while (!enums_.empty()) {
    const Numbering numbering(context.calls.reachability(), enums_);
    UnboxingPlan plan = planFor(context, numbering, makers, isRefused);
    const auto isOut = [&](Symbol name) {
      return plan.refused.empty() ? !plan.used.contains(name) : plan.refused.contains(name);
    };
    if (std::erase_if(enums_, isOut) > 0) continue;
    for (const auto& [name, type] : program.classes())
      otherVersions_.push_back(numberedClass(type, numbering, plan));
    toggle();
    return;
  }
}

/// It exchanges the two versions member by member, so that each keeps its address.
void EnumUnboxing::toggle() {
  for (Class& other : otherVersions_) {
    Class& type = program_.classes()[other.name];
    std::swap(type.flags, other.flags);
    std::ranges::swap_ranges(type.fields, other.fields);
    std::ranges::swap_ranges(type.methods, other.methods);
  }
}

}  // namespace jopt
