#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "analysis/reach/reachability.h"
#include "analysis/reach/reflection.h"

namespace jopt {

/// What a launcher would start, or null. Since Java 25, main may take no arguments and need not be static.
const Method* mainOf(const Program& program, const Class& type);

/// Marks what is used with no instruction that says so: main, the entries and their arguments, a library's
/// API, what the user keeps, and what the runtime calls.
class Roots {
 public:
  explicit Roots(Reachability& reach);

  /// Marks what follows from all that has been found since the last call.
  void addConsequences();
  /// Has the outside construct those classes of arguments that the program does not make itself. Returns
  /// whether there were any.
  bool addArguments();

 private:
  void addMainOf(const Class& type);
  void addEntry(const Method& entry);
  void addArgumentType(Symbol className);
  void addApi();
  void addApiOf(const Class& type);
  void addUnseenCode();
  void addKept();
  void addRuntime();
  void addPinned(const Class& type);

  Reachability& reach_;
  const Program& program_;
  std::vector<const Class*> argumentClasses_;
  std::optional<Reflection> reflection_;
  std::size_t classesSeen_ = 0;
  std::size_t librariesOpened_ = 0;
  bool hasApi_ = false;
  std::set<Symbol> unseenClasses_;
  std::set<std::string_view> unsealedPackages_;  ///< Those with a class that cannot be seen.
};

}  // namespace jopt
