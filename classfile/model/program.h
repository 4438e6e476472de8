#pragma once

#include <functional>
#include <map>
#include <memory>

#include "classfile/model/class_table.h"

namespace jopt {

/// Where a program finds the classes that are not its own.
class ClassSource {
 public:
  virtual ~ClassSource() = default;
  /// Null if it has no such class. It may be called from several threads.
  virtual const Class* find(Symbol name) const = 0;
};

/// A file of the input that is passed on as it is.
struct Resource {
  std::string name;  ///< Its path in a jar. That of a folder ends in `/`.
  std::string bytes;
};

/// What a program is read with, and no transformation changes.
struct Surroundings {
  std::shared_ptr<const ClassSource> libraries;
  std::vector<Resource> resources;  ///< Sorted by name.
  /// Every version of each class that a multi-release jar has several of. The JVM picks one, so they are
  /// passed on as resources, findClass gives a library class without code, and all that they use must stay.
  std::vector<Class> versionedClasses;
};

/// The classes to be written, and the libraries that they are read against. A copy shares code and libraries,
/// so it is cheap. Const members may be called from several threads; library classes load on first use.
class Program {
 public:
  Program() = default;
  Program(std::map<Symbol, Class> classes, Surroundings surroundings);

  /// The input classes, by name.
  const ClassTable& classes() const { return classes_; }
  ClassTable& classes() { return classes_; }

  /// An input or library class, or null.
  const Class* findClass(Symbol name) const;

  const std::vector<Resource>& resources() const { return surroundings_->resources; }
  const Surroundings& surroundings() const { return *surroundings_; }
  /// Whether the class was among the inputs and no longer is.
  bool wasRemoved(Symbol name) const { return classes_.removed().contains(name); }

  const MemberFacts& memberFacts() const { return memberFacts_; }
  MemberFacts& memberFacts() { return memberFacts_; }

  /// From now on findClass gives what `filter` makes of each library class, after the earlier filters.
  /// It is called outside any lock.
  using LibraryFilter = std::function<const Class*(const Class&)>;
  void filterLibraryClasses(LibraryFilter filter);
  /// These input classes become library classes, which hide any others of their names.
  void turnIntoLibrary(const std::function<bool(const Class&)>& isOfLibrary);

  /// Write access to a member or class of the input.
  Method& edit(const Method& method);
  Field& edit(const Field& field);
  Class& edit(const Class& owner);

  /// Resolution as in JVMS 5.4.3. Null if the member or a class on the way is missing.
  const Field* resolveField(const MemberRef& field) const;
  const Method* resolveMethod(const MemberRef& method) const;

  /// What a virtual or interface call of `resolved` runs on an instance of `receiver` (JVMS 5.4.6), or null.
  const Method* selectMethod(const Class& receiver, const Method& resolved) const;
  /// What an invokespecial in `caller` runs, or null.
  const Method* selectSpecial(const Class& caller, const MemberRef& method) const;

  /// Whether `type` is known to be `supertype`, or to extend or implement it. Arrays are named by descriptor.
  bool isSubtype(Symbol type, Symbol supertype) const;
  /// Whether the class and all its supertypes can be found, so that a "no" from isSubtype is certain.
  bool hasWholeHierarchy(Symbol type) const;
  /// The class itself, then its superclasses from the nearest, then all its interfaces, as far as they are
  /// found.
  std::vector<const Class*> supertypesOf(const Class& type) const;
  /// Null for java.lang.Object, and if it is missing.
  const Class* superclassOf(const Class& type) const;

 private:
  ClassTable classes_;
  std::shared_ptr<const Surroundings> surroundings_ = std::make_shared<const Surroundings>();
  MemberFacts memberFacts_;
  std::function<const Class*(Symbol)> findLibraryClass_ = [](Symbol) { return nullptr; };
};

}  // namespace jopt
