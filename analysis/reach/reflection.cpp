#include "analysis/reach/reflection.h"

#include <algorithm>

#include "analysis/reach/resource_names.h"
#include "analysis/reach/serialization.h"
#include "classfile/model/descriptor.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

/// Such annotations speak to compilers and checkers, which call nothing.
bool isAdvisory(Symbol annotation) {
  return annotation.view().starts_with("Ljava/lang/") || annotation.view().ends_with("/Nullable;") ||
         annotation.view().ends_with("/Nonnull;") || annotation.view().ends_with("/CheckForNull;");
}

bool isRecordPart(const Class& record, const Member& member) {
  return !member.isStatic() &&
         (member.name == "<init>" ||
          std::ranges::count(*record.recordComponents, member.name, &RecordComponent::name) != 0);
}

}  // namespace

Reflection::Reflection(Reachability& reach)
    : reach_(reach), program_(reach.program()), modulePackages_(packagesOfModules(program_)) {
  scanResources();
  for (const Class& version : program_.surroundings().versionedClasses) followOutsideClass(version);
  for (const auto& [name, type] : program_.classes()) {
    if (name.view().ends_with("package-info")) reach_.use(name);
  }
}

void Reflection::scanResources() {
  for (const Resource& resource : program_.resources()) {
    for (const std::string& name : possibleClassNamesIn(resource)) noteClassName(toModifiedUtf8(name));
  }
}

/// One class, without its members, is enough for a package to exist.
void Reflection::keepModulePackages() {
  if (modulePackages_.empty()) return;
  std::set<std::string> empty;
  for (const Symbol package : modulePackages_) empty.insert(package.str());
  for (const Class* type : reach_.usedClasses()) {
    if (!type->isLibrary) empty.erase(std::string(packageOf(type->name)));
  }
  for (const auto& [name, type] : program_.classes()) {
    if (empty.erase(std::string(packageOf(name))) != 0) reach_.use(name);
  }
}

/// Keeps all that a class uses whose code stays as it is.
void Reflection::followOutsideClass(const Class& type) {
  std::vector<Symbol> parents = type.interfaces;
  parents.push_back(type.superName);
  for (const Symbol name : parents) {
    const Class* parent = name.empty() ? nullptr : reach_.use(name);
    if (!parent || reach_.isOpaque(*parent)) continue;
    reach_.extend(*parent);
    for (const Class* supertype : program_.supertypesOf(*parent)) {
      if (!reach_.isOpaque(*supertype)) reach_.exposeMembers(*supertype);
    }
  }
  if (const Class* declared = reach_.use(type.name)) reach_.instantiate(*declared);
  addOnUse(type);
  for (const Method& method : type.methods) {
    reach_.useTypesIn(method.descriptor);
    if (!method.code) continue;
    reach_.followOutsideCode(method);
    scanCode(method);
  }
}

/// A library that was compiled against the inputs may use them by name, also from a class that they never
/// mention.
void Reflection::followLibraryFrom(const Class& used) {
  for (std::vector<const Class*> pending{&used}; !pending.empty();) {
    const Class& type = *pending.back();
    pending.pop_back();
    if (type.isFromJdk || !librariesSeen_.insert(type.name).second) continue;
    bool namesInput = false;
    for (const Symbol name : type.poolClasses) {
      const Class* named = name.view().starts_with("java/") ? nullptr : program_.findClass(name);
      if (named && named->isLibrary) pending.push_back(named);
      namesInput |= named && !named->isLibrary;
    }
    if (namesInput) followOutsideClass(type);
  }
}

void Reflection::addConsequences() {
  const std::size_t findingsBefore = reach_.findings();
  while (methodsSeen_ < reach_.followedMethods().size()) scanCode(*reach_.followedMethods()[methodsSeen_++]);
  // Classes that are generated while the program runs may use and extend all that is public.
  if (does(Reflective::DefinesClass)) reach_.markOpen();
  for (std::size_t next = 0; next < reach_.usedClasses().size(); ++next) {
    const Class& type = *reach_.usedClasses()[next];
    if (type.isLibrary) {
      followLibraryFrom(type);
      continue;
    }
    if (next >= classesSeen_) addOnUse(type);
    addMembers(type);
    keepSerialForm(reach_, type, does(Reflective::Deserializes));
  }
  classesSeen_ = reach_.usedClasses().size();
  // Only when nothing else turns up is it known which packages would be left empty.
  if (reach_.findings() == findingsBefore) keepModulePackages();
}

void Reflection::scanCode(const Method& method) {
  for (const Instruction& instruction : method.code->instructions) {
    if (instruction.opcode == Opcode::ldc) noteLiteral(instruction.constant());
    if (!isInvoke(instruction.opcode)) continue;
    const Reflective kind = reflectiveKindOf(program_, instruction.member());
    if (kind == Reflective::WalksStack) reach_.markWalksStack(method);
    if (!kinds_.insert(kind).second || kind != Reflective::LoadsBundle) continue;
    // A bundle's class has the locale in its name.
    for (const auto& [name, type] : program_.classes()) {
      if (program_.isSubtype(name, Symbol("java/util/ResourceBundle"))) addNamedClass(type);
    }
  }
}

void Reflection::noteLiteral(const Constant& constant) {
  if (const auto* string = std::get_if<StringConstant>(&constant)) {
    if (strings_.insert(string->text).second) noteClassName(string->text.str());
  } else if (const auto* literal = std::get_if<ClassConstant>(&constant)) {
    const Class* type = reach_.use(literal->name);
    if (!type || type->isLibrary) return;
    literalClasses_.insert(type->name);
    reach_.expose(*type);
    if (type->isInterface()) reach_.extend(*type);
  }
}

void Reflection::noteClassName(std::string name) {
  // Whoever reads a class's file may load it, or look at any member.
  for (const Class* type : classesWithFileAt(program_, name)) {
    addNamedClass(*type);
    reach_.exposeMembers(*type);
  }
  // Class.forName takes an array as `[[La.B;`.
  if (const std::size_t start = name.find_first_not_of('[');
      name.starts_with('[') && name.ends_with(';') && name[start] == 'L') {
    name = name.substr(start + 1, name.size() - start - 2);
  }
  std::ranges::replace(name, '.', '/');
  if (const Class* found = program_.classes().find(Symbol(name))) addNamedClass(*found);
}

void Reflection::addNamedClass(const Class& type) {
  literalClasses_.insert(type.name);
  reach_.expose(type);
  reach_.initialise(type);
  reach_.construct(type);
  for (const Method& method : type.methods) {
    const bool isHook = method.name == "provider" || method.name == "premain" || method.name == "agentmain";
    if (isHook && method.isStatic()) reach_.expose(method);
  }
}

/// What the JVM's own reflection on the class needs: its names, annotations and generic types.
void Reflection::addOnUse(const Class& type) {
  for (const InnerClass& row : type.innerClasses) {
    if (row.name == type.name && !row.outer.empty()) reach_.use(row.outer);
  }
  if (!type.nestHost.empty()) reach_.use(type.nestHost);
  if (type.enclosingMethod) {
    const Class* outer = reach_.use(type.enclosingMethod->owner);
    const Method* method =
        outer ? outer->findMethod(type.enclosingMethod->name, type.enclosingMethod->descriptor) : nullptr;
    if (method) reach_.name(*method);
  }
  for (const Symbol permitted : type.permittedSubclasses) reach_.use(permitted);
  useAttributes(type.attributes);
  if (type.isLibrary) return;

  const bool isEnum = type.superName == "java/lang/Enum";
  const bool isAnnotation = type.flags.has(Flag::Annotation);
  if (isAnnotation) reach_.extend(type);
  const auto isVisible = [&](const Member& member) {
    return useAttributes(member.attributes) || isAnnotation ||
           (type.recordComponents && isRecordPart(type, member));
  };
  for (const Method& method : type.methods) {
    const bool listsConstants =
        isEnum && method.isStatic() && (method.name == "values" || method.name == "valueOf");
    if (isVisible(method) || listsConstants) reach_.expose(method);
  }
  for (const Field& field : type.fields) {
    if (isVisible(field) || field.flags.has(Flag::Enum)) reach_.expose(field);
  }
}

void Reflection::addMembers(const Class& type) {
  const bool isLiteral = literalClasses_.contains(type.name);
  if (isLiteral && does(Reflective::ListsMembers)) {
    for (const Class* supertype : program_.supertypesOf(type)) {
      if (!supertype->isLibrary) reach_.exposeMembers(*supertype);
    }
    for (const InnerClass& row : type.innerClasses) {
      if (row.outer == type.name) reach_.use(row.name);
    }
  }
  if (does(Reflective::Constructs) && (isLiteral || reach_.isInstantiated(type.name))) reach_.construct(type);
  if (does(Reflective::MakesProxy) && type.isInterface()) {
    reach_.extend(type);
    reach_.exposeMembers(type);
  }
  const bool usesNames = does(Reflective::FindsMember) || does(Reflective::ListsMembers);
  for (const Method& method : type.methods) {
    if (usesNames && !method.name.view().starts_with('<') && strings_.contains(method.name))
      reach_.expose(method);
    if (!reach_.isNamed(method)) continue;
    for (const Symbol thrown : method.exceptions) reach_.use(thrown);
  }
  for (const Field& field : type.fields) {
    if (usesNames && strings_.contains(field.name)) reach_.expose(field);
  }
}

/// Returns whether there is an annotation that a framework may act on.
bool Reflection::useAttributes(const Attributes& attributes) {
  bool isAnnotated = false;
  for (const Shared<Attribute>& attribute : attributes) {
    const std::string_view name = attribute->name.view();
    if (name == "Signature") {
      for (const Attribute::Reference& reference : attribute->references) {
        if (const auto* text = std::get_if<Symbol>(&reference.entry)) useTypesInSignature(text->view());
      }
    }
    if (!name.starts_with("RuntimeVisible") && name != "AnnotationDefault") continue;
    for (const Symbol descriptor : attribute->annotationTypes) {
      isAnnotated |= name == "RuntimeVisibleAnnotations" && !isAdvisory(descriptor);
      if (const Class* found = program_.classes().find(classInDescriptor(descriptor))) addNamedClass(*found);
    }
  }
  return isAnnotated;
}

void Reflection::useTypesInSignature(std::string_view signature) {
  for (std::size_t start = signature.find('L'); start != std::string_view::npos;
       start = signature.find('L', start + 1)) {
    const Symbol name(signature.substr(start + 1, signature.find_first_of(";<", start) - start - 1));
    if (program_.classes().contains(name)) reach_.use(name);
  }
}

}  // namespace jopt
