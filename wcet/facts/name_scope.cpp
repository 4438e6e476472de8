#include "wcet/facts/name_scope.h"

#include <fmt/format.h>

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "support/error.h"
#include "wcet/facts/formula.h"

namespace jopt {
namespace {

constexpr std::string_view lengthSuffix = ".length";

/// `a.b` and `c` for `a.b.c`, and an empty qualifier for a simple name.
std::pair<std::string_view, std::string_view> splitQualifier(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return {{}, name};
  return {name.substr(0, dot), name.substr(dot + 1)};
}

/// The class or package from which an import brings in `name`, or an empty name.
std::string_view importedFrom(const JavaSource::Import& import, std::string_view name, bool onDemand) {
  const auto [qualifier, last] = splitQualifier(import.name);
  return last == (onDemand ? "*" : name) ? qualifier : std::string_view();
}

void requireCountable(std::string_view name, Symbol descriptor, bool ofLength) {
  if (ofLength && !hasLength(descriptor)) throw BadInput(fmt::format("'{}' is no array or string", name));
  const Type type = typeOfDescriptor(descriptor);
  if (!ofLength && type != Type::Int && type != Type::Long) {
    throw BadInput(fmt::format("'{}' is no integer", name));
  }
}

std::string_view withoutLength(std::string_view name) {
  return name.ends_with(lengthSuffix) ? name.substr(0, name.size() - lengthSuffix.size()) : name;
}

/// Whether the class can inherit or import the field.
bool isVisible(const Field& field, const Class& from) {
  return field.flags.has(Flag::Public) || field.flags.has(Flag::Protected) ||
         (!field.isPrivate() && packageOf(field.owner) == packageOf(from.name));
}

/// Java refuses a name that means two fields.
void keepSoleField(const Field*& known, const Field* found) {
  if (known != nullptr && found != nullptr && known != found) {
    throw BadInput(fmt::format("'{}' could be the field of {} or of {}; name its class", known->name.view(),
                               displayName(known->owner), displayName(found->owner)));
  }
  if (found != nullptr) known = found;
}

}  // namespace

bool hasLength(Symbol descriptor) {
  return descriptor.view().starts_with('[') || descriptor == "Ljava/lang/String;";
}

FactFormula NameScope::formula(const WrittenFormula& written) const {
  FactFormula steps;
  for (const WrittenStep& step : written) steps.push_back(step.name.empty() ? step.step : value(step.name));
  return steps;
}

std::int64_t NameScope::constant(const WrittenFormula& written) const {
  const std::optional<std::int64_t> result = constantOf(formula(written));
  if (!result) throw BadInput("its value must be a constant");
  return *result;
}

FormulaStep NameScope::value(const std::string& name) const {
  const FormulaStep step = variable(name);
  if (step.kind != FormulaStep::Kind::Field && step.kind != FormulaStep::Kind::FieldLength) return step;
  const Field& named = *program_.resolveField(step.field);
  if (named.constantValue && named.flags.has(Flag::Final)) {
    const auto* narrow = std::get_if<std::int32_t>(&*named.constantValue);
    return {.value = narrow ? *narrow : std::get<std::int64_t>(*named.constantValue)};
  }
  // A local variable may hide the field, and a class file need not say so.
  if (source_ == nullptr && !named.flags.has(Flag::Final) &&
      withoutLength(name).find('.') == std::string_view::npos) {
    throw BadInput(fmt::format("'{}' is no constant or parameter; for the field, write '{}.{}'", name,
                               named.isStatic() ? displayName(named.owner) : "this", name));
  }
  return step;
}

FormulaStep NameScope::variable(std::string_view name) const {
  const std::string_view stem = withoutLength(name);
  const std::optional<unsigned> declared = parameterNamed(stem);
  if (!declared) {
    const std::string_view first = name.substr(0, name.find('.'));
    if (parameterNamed(first) || !isLocal(first)) return field(name);
    throw BadInput(fmt::format(
        "'{}' is a local variable there; name a constant, a parameter or a field, or write the number",
        first));
  }
  const bool ofLength = stem != name;
  requireCountable(stem, signatureOf(method_->descriptor).parameters[*declared], ofLength);
  return {ofLength ? FormulaStep::Kind::ArgumentLength : FormulaStep::Kind::Argument,
          *declared + (method_->isStatic() ? 0 : 1)};
}

FormulaStep NameScope::field(std::string_view name) const {
  const Field* named = fieldNamed(name);
  const bool ofLength = named == nullptr;
  if (ofLength) named = fieldNamed(withoutLength(name));
  if (named == nullptr) {
    throw BadInput(
        fmt::format("'{}' is no constant, parameter or field that {} can see among the classes given", name,
                    displayName(owner_.name)));
  }
  requireCountable(named->name.view(), named->descriptor, ofLength);
  return {ofLength ? FormulaStep::Kind::FieldLength : FormulaStep::Kind::Field, 0, named->ref()};
}

std::optional<unsigned> NameScope::parameterNamed(std::string_view name) const {
  if (method_ == nullptr) return std::nullopt;
  const std::vector<Symbol>& parameters = signatureOf(method_->descriptor).parameters;
  unsigned slot = method_->isStatic() ? 0 : 1;
  for (unsigned position = 0; position < parameters.size(); ++position) {
    const auto describes = [&](const LocalVariable& row) { return row.slot == slot && row.name == name; };
    if (name == fmt::format("$arg{}", position) ||
        (method_->code && std::ranges::any_of(method_->code->localVariables, describes))) {
      return position;
    }
    slot += wordsOf(typeOfDescriptor(parameters[position]));
  }
  return declaredParameterNamed(name);
}

/// javac writes the names of parameters only with -g.
std::optional<std::size_t> NameScope::declaredParameterNamed(std::string_view name) const {
  if (source_ == nullptr || !method_->code || !method_->code->localVariables.empty()) return std::nullopt;
  const std::string_view className = owner_.name.view();
  const std::vector<std::string> names = source_->parameterNames(
      method_->isConstructor() ? className.substr(className.find_last_of("/$") + 1) : method_->name.view(),
      method_->code->instructions.front().origin.line());
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  if (names.size() != signatureOf(method_->descriptor).parameters.size()) {
    throw BadInput(fmt::format("javac added parameters beside '{}'; compile with -g to name it", name));
  }
  return found - names.begin();
}

/// A flow-fact file has no place in the method, so there any of its locals counts.
bool NameScope::isLocal(std::string_view name) const {
  if (source_ != nullptr) return source_->isLocalOn(name, line_);
  return method_ != nullptr && method_->code &&
         std::ranges::any_of(method_->code->localVariables,
                             [&](const LocalVariable& row) { return row.name == name && name != "this"; });
}

/// The declared class of `this`, a parameter or a field. Null if the name is none of them.
const Class* NameScope::classOfVariable(std::string_view name) const {
  const auto [qualifier, last] = splitQualifier(name);
  if (last == "this" || last == "$this") return qualifier.empty() ? &owner_ : typeNamed(qualifier);
  if (name == "super") return program_.superclassOf(owner_);
  Symbol descriptor;
  if (const std::optional<unsigned> parameter = parameterNamed(name)) {
    descriptor = signatureOf(method_->descriptor).parameters[*parameter];
  } else if (const Field* named = fieldNamed(name)) {
    descriptor = named->descriptor;
  }
  return descriptor.view().starts_with('L') ? program_.findClass(classInDescriptor(descriptor)) : nullptr;
}

const Field* NameScope::fieldNamed(std::string_view name) const {
  const auto [qualifier, last] = splitQualifier(name);
  if (qualifier.empty()) return unqualifiedField(name);
  // A variable hides a class of its name.
  const Class* declared = classOfVariable(qualifier);
  return fieldOf(declared != nullptr ? declared : typeNamed(qualifier), last);
}

const Field* NameScope::unqualifiedField(std::string_view name) const {
  const Class* incomplete = nullptr;
  const Field* found = nullptr;
  for (const Class* type = &owner_; type != nullptr && found == nullptr; type = enclosingClass(*type)) {
    found = fieldOf(type, name);
    if (found == nullptr && !program_.hasWholeHierarchy(type->name)) incomplete = type;
  }
  for (const bool onDemand : {false, true}) {
    if (found != nullptr || source_ == nullptr) break;
    found = importedField(name, onDemand);
    // A single import hides all others, even if its class is not there.
    const auto namesIt = [&](const JavaSource::Import& import) {
      return import.isStatic && !importedFrom(import, name, false).empty();
    };
    if (std::ranges::any_of(source_->imports(), namesIt)) break;
  }
  if (found == nullptr || incomplete == nullptr) return found;
  throw BadInput(
      fmt::format("{} may inherit '{}' from a class that is missing; add that class, or write '{}.{}'",
                  displayName(incomplete->name), name, displayName(found->owner), name));
}

const Field* NameScope::importedField(std::string_view name, bool onDemand) const {
  const Field* imported = nullptr;
  for (const JavaSource::Import& import : source_->imports()) {
    const std::string_view from = importedFrom(import, name, onDemand);
    const Field* found = import.isStatic && !from.empty() ? fieldOf(qualifiedType(from), name) : nullptr;
    if (found != nullptr && found->isStatic() && isVisible(*found, owner_)) keepSoleField(imported, found);
  }
  return imported;
}

/// A declaration hides those above it, even if it is not inherited itself.
const Field* NameScope::fieldOf(const Class* type, std::string_view name) const {
  if (type == nullptr) return nullptr;
  for (const Field& member : type->fields) {
    if (member.name == name) return &member;
  }
  const Field* inherited = nullptr;
  const auto inheritFrom = [&](const Class* supertype) {
    const Field* found = fieldOf(supertype, name);
    if (found != nullptr && isVisible(*found, *type)) keepSoleField(inherited, found);
  };
  inheritFrom(program_.superclassOf(*type));
  for (const Symbol interface : type->interfaces) inheritFrom(program_.findClass(interface));
  return inherited;
}

const Class* NameScope::typeNamed(std::string_view name) const {
  const auto [qualifier, last] = splitQualifier(name);
  if (qualifier.empty()) return unqualifiedType(name);
  const Class* member = memberType(typeNamed(qualifier), last);
  return member != nullptr ? member : qualifiedType(name);
}

const Class* NameScope::unqualifiedType(std::string_view name) const {
  for (const Class* type = &owner_; type != nullptr; type = enclosingClass(*type)) {
    if (const Class* found = memberType(type, name)) return found;
  }
  static const std::vector<JavaSource::Import> noImports;
  const std::vector<JavaSource::Import>& imports = source_ != nullptr ? source_->imports() : noImports;
  for (const JavaSource::Import& import : imports) {
    if (!importedFrom(import, name, false).empty()) return qualifiedType(import.name);
  }
  const std::string_view package = packageOf(owner_.name);
  const Symbol sibling(package.empty() ? std::string(name) : fmt::format("{}/{}", package, name));
  if (const Class* found = program_.findClass(sibling)) return found;
  for (const JavaSource::Import& import : imports) {
    const std::string_view from = importedFrom(import, name, true);
    if (from.empty()) continue;
    if (const Class* found = qualifiedType(fmt::format("{}.{}", from, name))) return found;
  }
  return program_.findClass(Symbol(fmt::format("java/lang/{}", name)));
}

const Class* NameScope::qualifiedType(std::string_view name) const {
  std::string internal(name);
  std::ranges::replace(internal, '.', '/');
  if (const Class* found = program_.findClass(Symbol(internal))) return found;
  const auto [qualifier, last] = splitQualifier(name);
  return qualifier.empty() ? nullptr : memberType(qualifiedType(qualifier), last);
}

const Class* NameScope::memberType(const Class* type, std::string_view name) const {
  if (type == nullptr) return nullptr;
  for (const Class* supertype : program_.supertypesOf(*type)) {
    const Symbol member(fmt::format("{}${}", supertype->name.view(), name));
    if (const Class* found = program_.findClass(member)) return found;
  }
  return nullptr;
}

const Class* NameScope::enclosingClass(const Class& type) const {
  const std::size_t dollar = type.name.view().rfind('$');
  if (dollar == std::string_view::npos) return nullptr;
  return program_.findClass(Symbol(type.name.view().substr(0, dollar)));
}

}  // namespace jopt
