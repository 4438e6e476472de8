#pragma once

#include <map>
#include <memory>

#include "classfile/class.h"

namespace jopt {

/// The classes to be written, and the libraries that they are read against. A copy shares code and libraries,
/// so it is cheap. Const members may be called from several threads; library classes load on first use.
class Program {
 public:
  /// The input classes, by name.
  const std::map<Symbol, Class>& classes() const { return classes_; }
  std::map<Symbol, Class>& classes() { return classes_; }

  /// An input or library class, or null.
  const Class* findClass(Symbol name) const;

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

 private:
  std::map<Symbol, Class> classes_;
};

}  // namespace jopt
