#include "classfile/model/program.h"

#include <algorithm>
#include <unordered_set>

#include "classfile/model/descriptor.h"
#include "support/error.h"

namespace jopt {
namespace {

template <class MemberType>
MemberType& editableIn(std::list<MemberType>& members, const MemberType& member) {
  // By name, so that a member of the program that this one was copied from will do.
  const auto found = std::ranges::find_if(members, [&](const MemberType& candidate) {
    return candidate.name == member.name && candidate.descriptor == member.descriptor;
  });
  ensure(found != members.end(), "the member to edit is in the program");
  return *found;
}

Class& editableClass(ClassTable& classes, Symbol name) {
  ensure(classes.contains(name), "only input classes are edited");
  return classes[name];
}

/// Diamonds of interfaces are walked once. Most hierarchies are so small that a search beats hashing.
class SupertypeList {
 public:
  static constexpr std::size_t fewTypes = 32;

  SupertypeList() { types_.reserve(fewTypes); }

  void add(const Class* type) {
    if (!type) return;
    if (types_.size() == fewTypes) index_.insert(types_.begin(), types_.end());
    const bool isNew =
        index_.empty() ? std::ranges::find(types_, type) == types_.end() : index_.insert(type).second;
    if (isNew) types_.push_back(type);
  }
  std::vector<const Class*>& types() { return types_; }

 private:
  std::vector<const Class*> types_;
  std::unordered_set<const Class*> index_;
};

}  // namespace

Program::Program(std::map<Symbol, Class> classes, Surroundings surroundings)
    : classes_(std::move(classes)),
      surroundings_(std::make_shared<const Surroundings>(std::move(surroundings))) {
  if (surroundings_->libraries)
    findLibraryClass_ = [libraries = surroundings_->libraries](Symbol name) { return libraries->find(name); };
}

const Class* Program::findClass(Symbol name) const {
  if (const Class* input = classes_.find(name)) return input;
  return wasRemoved(name) ? nullptr : findLibraryClass_(name);
}

void Program::filterLibraryClasses(LibraryFilter filter) {
  findLibraryClass_ = [find = std::move(findLibraryClass_), filter = std::move(filter)](Symbol name) {
    const Class* const found = find(name);
    return found ? filter(*found) : nullptr;
  };
}

void Program::turnIntoLibrary(const std::function<bool(const Class&)>& isOfLibrary) {
  const auto turned = std::make_shared<ClassTable>(classes_.extractIf(isOfLibrary));
  if (turned->empty()) return;
  for (auto& [name, type] : *turned) type.isLibrary = true;
  findLibraryClass_ = [find = std::move(findLibraryClass_), turned](Symbol name) {
    const Class* const found = turned->find(name);
    return found ? found : find(name);
  };
}

Method& Program::edit(const Method& method) {
  return editableIn(editableClass(classes_, method.owner).methods, method);
}

Field& Program::edit(const Field& field) {
  return editableIn(editableClass(classes_, field.owner).fields, field);
}

Class& Program::edit(const Class& owner) {
  return editableClass(classes_, owner.name);
}

const Class* Program::superclassOf(const Class& type) const {
  return type.superName.empty() ? nullptr : findClass(type.superName);
}

std::vector<const Class*> Program::supertypesOf(const Class& type) const {
  SupertypeList list;
  for (const Class* ancestor = &type; ancestor; ancestor = superclassOf(*ancestor)) list.add(ancestor);
  for (std::size_t next = 0; next < list.types().size(); ++next) {
    for (const Symbol name : list.types()[next]->interfaces) list.add(findClass(name));
  }
  return std::move(list.types());
}

bool Program::isSubtype(Symbol type, Symbol supertype) const {
  if (type == supertype || supertype == objectClassName()) return true;
  if (isArrayClass(type)) {
    if (!isArrayClass(supertype))
      return supertype == "java/lang/Cloneable" || supertype == "java/io/Serializable";
    const Symbol element = classOfDescriptor(Symbol(type.view().substr(1)));
    const Symbol superElement = classOfDescriptor(Symbol(supertype.view().substr(1)));
    return !element.empty() && !superElement.empty() && isSubtype(element, superElement);
  }
  const Class* const start = findClass(type);
  bool hasInterfaces = false;
  for (const Class* ancestor = start; ancestor; ancestor = superclassOf(*ancestor)) {
    if (ancestor->superName == supertype) return true;
    hasInterfaces |= !ancestor->interfaces.empty();
  }
  return hasInterfaces && std::ranges::any_of(supertypesOf(*start), [&](const Class* ancestor) {
           return std::ranges::find(ancestor->interfaces, supertype) != ancestor->interfaces.end();
         });
}

bool Program::hasWholeHierarchy(Symbol type) const {
  const Symbol name = isArrayClass(type) ? classInDescriptor(type) : type;
  if (name.empty()) return true;
  const Class* const start = findClass(name);
  return start && std::ranges::all_of(supertypesOf(*start), [&](const Class* ancestor) {
           return (ancestor->superName.empty() || superclassOf(*ancestor)) &&
                  std::ranges::all_of(ancestor->interfaces,
                                      [&](Symbol interface) { return findClass(interface); });
         });
}

}  // namespace jopt
