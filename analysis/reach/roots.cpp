#include "analysis/reach/roots.h"

#include <algorithm>
#include <utility>

#include "analysis/reach/linked_classes.h"
#include "classfile/model/descriptor.h"
#include "classfile/model/names.h"

namespace jopt {
namespace {

/// The public input classes and their supertypes, whose members they pass on.
void collectExported(const Program& program, Symbol className, std::set<Symbol>& exported) {
  const Class* found = program.classes().find(className);
  if (!found || !exported.insert(className).second) return;
  collectExported(program, found->superName, exported);
  for (const Symbol parent : found->interfaces) collectExported(program, parent, exported);
}

}  // namespace

const Method* mainOf(const Program& program, const Class& type) {
  for (const char* descriptor : {"([Ljava/lang/String;)V", "()V"}) {
    const Method* main = program.resolveMethod({type.name, Symbol("main"), Symbol(descriptor)});
    if (main && !main->isPrivate()) return main;
  }
  return nullptr;
}

Roots::Roots(Reachability& reach) : reach_(reach), program_(reach.program()) {
  // Arrays and literals are instances too.
  for (const char* name : {"java/lang/Object", "java/lang/String"}) {
    if (const Class* type = program_.findClass(Symbol(name))) reach_.instantiate(*type);
  }
  if (!reach_.usage().isClosed()) {
    reach_.markOpen();
    for (const auto& [name, type] : program_.classes()) {
      if (mainOf(program_, type)) addMainOf(type);
    }
  } else if (const Class* mainClass = reach_.use(reach_.usage().mainClass)) {
    addMainOf(*mainClass);
  }
  for (const MemberRef& entry : reach_.usage().entries) {
    if (const Method* method = program_.resolveMethod(entry)) addEntry(*method);
  }
  addKept();
  addRuntime();
  if (reach_.semantics().hasReflection()) reflection_.emplace(reach_);
}

void Roots::addMainOf(const Class& type) {
  reach_.initialise(type);
  const Method* main = mainOf(program_, type);
  if (!main) return;
  reach_.expose(*main, OutsideUser::Platform);
  if (!main->isStatic()) reach_.construct(type, OutsideUser::Platform);
}

void Roots::addEntry(const Method& entry) {
  reach_.expose(entry, OutsideUser::Platform);
  if (!entry.isStatic()) addArgumentType(entry.owner);
  for (const Symbol parameter : signatureOf(entry.descriptor).parameters) {
    addArgumentType(classInDescriptor(parameter));
  }
}

void Roots::addArgumentType(Symbol className) {
  if (className.empty() || className == "java/lang/Object") return;
  if (const Class* type = reach_.use(className)) argumentClasses_.push_back(type);
  for (const auto& [name, type] : program_.classes()) {
    if (name != className && !reach_.semantics().isRuntimeClass(name) &&
        program_.isSubtype(name, className)) {
      argumentClasses_.push_back(&type);
    }
  }
}

void Roots::addApi() {
  std::set<Symbol> exported;
  for (const auto& [name, type] : program_.classes()) {
    if (type.flags.has(Flag::Public)) collectExported(program_, name, exported);
  }
  for (const Symbol name : exported) addApiOf(*reach_.use(name));
}

void Roots::addApiOf(const Class& type) {
  const bool isUnsealed = unsealedPackages_.contains(packageOf(type.name));
  const auto isVisible = [&](const Member& member) {
    return member.flags.has(Flag::Public) || member.flags.has(Flag::Protected) ||
           (isUnsealed && !member.flags.has(Flag::Private));
  };
  reach_.expose(type);
  reach_.initialise(type);
  bool isConstructible = false;
  for (const Method& method : type.methods) {
    if (!isVisible(method) || method.isClassInitialiser()) continue;
    // A main method is the launcher's alone.
    const bool isMain =
        method.isStatic() && method.name == "main" && method.descriptor == "([Ljava/lang/String;)V";
    reach_.expose(method, isMain ? OutsideUser::Platform : OutsideUser::Anyone);
    isConstructible |= method.isConstructor();
  }
  for (const Field& field : type.fields) {
    if (isVisible(field)) reach_.expose(field);
  }
  if (!type.flags.has(Flag::Public) && !isUnsealed) return;
  if (isConstructible) reach_.instantiate(type);
  if (isConstructible || type.isInterface()) reach_.extend(type);
}

/// A missing class may use all that Java lets it. Native code may also use whatever its own class has.
void Roots::addUnseenCode() {
  for (const Symbol unseen : std::set(reach_.unseenClasses())) {
    if (!unseenClasses_.insert(unseen).second) continue;
    reach_.markOpen();
    if (const Class* type = program_.findClass(unseen)) {
      reach_.exposeMembers(*type);
      addApiOf(*type);
    }
    if (!unsealedPackages_.insert(packageOf(unseen)).second) continue;
    for (const auto& [name, type] : program_.classes()) {
      if (packageOf(name) == packageOf(unseen)) addApiOf(type);
    }
  }
}

void Roots::addKept() {
  for (const std::string& text : reach_.usage().keepPatterns) {
    const NamePattern pattern(text);
    for (const auto& [name, type] : program_.classes()) {
      const auto keep = [&, &type = type](const auto& member) {
        if (!pattern.matches(member.ref())) return;
        reach_.expose(type);
        reach_.expose(member);
        if (!member.isStatic()) argumentClasses_.push_back(&type);
      };
      std::ranges::for_each(type.methods, keep);
      std::ranges::for_each(type.fields, keep);
      if (!pattern.matchesClass(name)) continue;
      reach_.expose(type);
      reach_.instantiate(type);
      if (reach_.semantics().runsOnJdk()) reach_.extend(type);
    }
  }
}

void Roots::addRuntime() {
  const Semantics& semantics = reach_.semantics();
  for (const Root& root : semantics.roots(program_)) reach_.expose(*root.method, OutsideUser::Platform);
  if (!semantics.initialisesEagerly()) return;
  for (const Class* linked : linkedClasses(program_, semantics, reach_.usage())) {
    const Method* initialiser = classInitialiserOf(*linked);
    if (initialiser && !reach_.isDispensable(*initialiser)) reach_.initialise(*linked);
  }
}

void Roots::addPinned(const Class& type) {
  for (const Method& method : type.methods) {
    if (!reach_.semantics().isPinned(program_, method)) continue;
    reach_.name(method);
    if (!reach_.isDispensable(method)) reach_.expose(method, OutsideUser::Platform);
  }
  for (const Field& field : type.fields) {
    if (reach_.semantics().isPinned(program_, field)) reach_.name(field);
  }
}

void Roots::addConsequences() {
  while (classesSeen_ < reach_.usedClasses().size()) {
    const Class& type = *reach_.usedClasses()[classesSeen_++];
    if (reach_.isOpaque(type)) continue;
    if (reach_.semantics().initialisesEagerly()) reach_.initialise(type);
    if (!type.nestHost.empty()) reach_.use(type.nestHost);
    addPinned(type);
  }
  if (reflection_) reflection_->addConsequences();
  addUnseenCode();
  if (!reach_.isOpen()) return;
  if (!std::exchange(hasApi_, true)) addApi();
  // Whoever uses the inputs as a library can use their libraries too.
  while (librariesOpened_ < reach_.usedClasses().size()) {
    const Class& type = *reach_.usedClasses()[librariesOpened_++];
    if (type.isLibrary && !reach_.isOpaque(type)) addApiOf(type);
  }
}

bool Roots::addArguments() {
  std::erase_if(argumentClasses_, [&](const Class* type) {
    return type->flags.has(Flag::Abstract) || reach_.isInstantiated(type->name);
  });
  for (const Class* type : argumentClasses_) reach_.construct(*type, OutsideUser::Platform);
  return !argumentClasses_.empty();
}

}  // namespace jopt
