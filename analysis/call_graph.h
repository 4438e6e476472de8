#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/semantics.h"

namespace jopt {

/// How the world outside uses the program.
struct Usage {
  Symbol mainClass;                ///< Empty for a library, whose public and protected members stay usable.
  std::vector<MemberRef> entries;  ///< Each names the class that declares it.
  std::vector<std::string> keepPatterns;      ///< Classes and members that are used from outside.
  std::vector<std::string> volatilePatterns;  ///< Fields that are read or written from outside.

  bool isClosed() const { return !mainClass.empty(); }
};

struct CallTargets {
  std::vector<const Method*> methods;  ///< Sorted by name.
  bool complete = true;                ///< False if code that cannot be seen may run instead.
};

/// What can run, found from the roots and the classes that are instantiated. Software bytecodes count as
/// calls. Queries go by what an instruction names and not by its place, so they also serve code that was
/// rewritten since. Const members may be called from several threads.
class CallGraph {
 public:
  CallGraph(const Program& program, const Semantics& semantics, const Usage& usage);

  const Program& program() const;
  const Semantics& semantics() const;
  const Usage& usage() const;

  /// The reachable methods in a fixed order, callees first but for recursion.
  const std::vector<const Method*>& methods() const;
  bool isReachable(const Method& method) const;
  bool isInstantiated(Symbol className) const;
  /// Whether it is used other than by an instruction that names it: a root, an entry, kept, or reached by
  /// reflection.
  bool isUsedFromOutside(const Member& member) const;
  bool isRecursive(const Method& method) const;

  /// What an invoke or a software bytecode in class `caller` can run. Empty for intrinsics and other
  /// instructions.
  const CallTargets& targets(Symbol caller, const Instruction& instruction) const;
  std::span<const Method* const> callees(const Method& method) const;
  std::span<const Method* const> callers(const Method& method) const;
};

}  // namespace jopt
