#pragma once

#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "analysis/reach/reachability.h"
#include "analysis/reach/reflective_calls.h"

namespace jopt {

/// Marks what a JVM, its libraries and reflection use with no instruction that names it.
///
/// Names are not traced to the calls that take them, since programs pass them through tables and helpers.
/// Instead, once a program looks up members by name, each of its string literals counts as such a name.
class Reflection {
 public:
  explicit Reflection(Reachability& reach);

  /// Marks what follows from all that has been found so far.
  void addConsequences();

 private:
  void scanResources();
  void keepModulePackages();
  void followOutsideClass(const Class& type);
  void followLibraryFrom(const Class& used);
  void scanCode(const Method& method);
  void noteLiteral(const Constant& constant);
  void noteClassName(std::string name);
  void addNamedClass(const Class& type);
  void addOnUse(const Class& type);
  void addMembers(const Class& type);
  bool useAttributes(const Attributes& attributes);
  void useTypesInSignature(std::string_view signature);
  bool does(Reflective kind) const { return kinds_.contains(kind); }

  Reachability& reach_;
  const Program& program_;
  const std::vector<Symbol> modulePackages_;
  std::set<Reflective> kinds_;
  std::unordered_set<Symbol> strings_;
  std::unordered_set<Symbol> literalClasses_;  ///< Named by a class literal, a string or a resource.
  std::unordered_set<Symbol> librariesSeen_;
  std::size_t methodsSeen_ = 0;
  std::size_t classesSeen_ = 0;
};

}  // namespace jopt
