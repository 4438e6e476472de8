#pragma once

#include <vector>

#include "analysis/reach/reachability.h"

namespace jopt {

/// Marks what is used with no instruction that says so: main, the entries and their arguments, a library's
/// API, what the user keeps, and what the runtime calls.
class Roots {
 public:
  explicit Roots(Reachability& reach);

  /// Marks what follows from all that has been found since the last call. Returns whether there was any.
  bool addConsequences();

 private:
  void addMain();
  void addEntry(const Method& entry);
  void addArgumentType(Symbol className);
  void addApi();
  void addKept();
  void addRuntime();
  void addLinkedClass(const Class& linked);
  void construct(const Class& type);

  Reachability& reach_;
  const Program& program_;
  std::vector<const Class*> argumentClasses_;
  std::size_t classesSeen_ = 0;
};

}  // namespace jopt
