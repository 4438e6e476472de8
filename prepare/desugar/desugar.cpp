#include "prepare/desugar/desugar.h"

#include "analysis/reach/linked_classes.h"
#include "classfile/model/names.h"
#include "prepare/desugar/sugars.h"
#include "prepare/supplement/supplement.h"

namespace jopt {
namespace {

/// JOP's runtime is written for JOP.
bool mayHaveSugar(const Class& type, const Target& target) {
  return !type.isFromJdk && !type.name.view().starts_with("java/") &&
         !target.semantics().isRuntimeClass(type.name);
}

/// A step comes before those that take care of what it writes.
bool desugarInputs(Program& program, const Target& target, const Usage& usage) {
  bool changed = addStaticMain(program, usage.mainClass);
  const auto forEachClass = [&](const std::function<bool(Class&)>& step) {
    std::vector<Class*> classes;
    for (auto& [name, type] : program.classes()) {
      if (mayHaveSugar(type, target)) classes.push_back(&type);
    }
    for (Class* type : classes) changed |= step(*type);
  };
  // The hierarchy must be whole to tell which casts a lambda needs.
  changed |= addMissingTypes(program);
  forEachClass([&](Class& type) { return desugarLambdas(program, type); });
  forEachClass([&](Class& type) { return desugarRecordMethods(program, type); });
  forEachClass([&](Class& type) { return desugarConcatenation(type, target.limits().argumentWords); });
  forEachClass(desugarPatternSwitches);
  forEachClass([&](Class& type) { return switchOnOrdinals(program, type); });
  forEachClass([&](Class& type) { return dropUnusedSwitchMaps(program, type); });
  forEachClass([&](Class& type) { return desugarEnumCalls(program, type); });
  forEachClass([&](Class& type) { return desugarArrayCopies(program, type); });
  forEachClass([&](Class& type) { return desugarWideCopies(program, type); });
  forEachClass(desugarDimensions);
  forEachClass(inlineNullChecks);
  forEachClass([&](Class& type) { return foldAssertionStatus(type, usage.enablesAssertions); });
  forEachClass([&](Class& type) { return desugarGetClass(program, type, usage.isClosed()); });
  forEachClass([&](Class& type) { return moveInterfaceMethods(program, type); });
  forEachClass([&](Class& type) { return addDefaultMethods(program, type); });
  forEachClass([&](Class& type) { return callMovedMethods(program, type); });
  changed |= addMissingMethods(program);
  changed |= addMissingTypes(program);
  forEachClass([&](Class& type) { return addEnumComparison(program, type); });
  forEachClass([&](Class& type) { return nameDeclaringClasses(program, type); });
  return changed;
}

}  // namespace

bool desugar(Program& program, const Target& target, const Usage& usage) {
  standInForJdk(program);
  std::vector<const Class*> libraries = linkedClasses(program, target.semantics(), usage);
  std::erase_if(libraries,
                [&](const Class* type) { return !type->isLibrary || !mayHaveSugar(*type, target); });
  // A library's code goes into the image too. It counts as an input for now, and so does what is made of it.
  std::set<Symbol> borrowed;
  for (const Class* library : libraries) {
    (program.classes()[library->name] = *library).isLibrary = false;
    borrowed.insert(library->name);
  }
  const bool changed = desugarInputs(program, target, usage);
  program.turnIntoLibrary([&](const Class& type) {
    for (std::string_view name = type.name.view(); !type.file; name = name.substr(0, name.rfind('$'))) {
      if (borrowed.contains(Symbol(name))) return true;
      if (name.find('$') == std::string_view::npos) break;
    }
    return false;
  });
  return changed;
}

Usage afterDesugaring(const Program& program, Usage usage) {
  for (MemberRef& entry : usage.entries) entry = afterDesugaring(program, entry);
  const NamePatterns kept(usage.keepPatterns);
  for (const auto& [name, type] : program.classes()) {
    if (!type.flags.has(Flag::Synthetic) || !name.view().ends_with("$Methods") || type.isJoptOutput) continue;
    for (const Method& method : type.methods) {
      const Origin origin = method.code->instructions.back().origin;
      if (origin.known() && kept.matches(origin.method()) && !kept.matches(method.ref()))
        usage.keepPatterns.push_back(fullName(method.ref()));
    }
  }
  return usage;
}

}  // namespace jopt
