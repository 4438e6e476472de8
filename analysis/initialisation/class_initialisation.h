#pragma once

#include <unordered_map>
#include <unordered_set>

#include "analysis/calls/call_graph.h"
#include "support/diagnostics.h"
#include "support/lazy.h"

namespace jopt {

/// The one model of when class initialisers run, and of who can tell. On a JVM, the first use of a class
/// starts its initialiser (JVMS 5.5). On JOP all run at boot, each after those that it would have started on
/// a JVM.
///
/// JOPizer finds that order by reading the code, so it cannot be handed on as data: code that decides it must
/// stay. Each answer is worked out when it is first asked for. Members may be called from several threads.
class ClassInitialisation {
 public:
  using MethodSet = std::unordered_set<const Method*>;

  /// `calls` must outlive it.
  explicit ClassInitialisation(const CallGraph& calls);

  /// Whether using `className` from code of `user` may start an initialiser that has an effect.
  bool mayStart(Symbol user, Symbol className) const;
  /// Whether the method may run before all initialisers have, where they run at boot.
  bool mayRunAtBoot(const Method& method) const { return bootMethods_->contains(&method); }
  /// Whether a linker reads the method to order initialisers, because one of them calls or names it.
  bool isScannedForOrder(const Method& method) const { return ordering_->scanned.contains(&method); }
  /// Whether the method names a class whose initialiser must then precede another one of the application, in
  /// a case where the program can tell. So `A.<clinit>` has `int unused = B.x;`, and B's initialiser prints.
  bool decidesOrder(const Method& method) const { return ordering_->deciding.contains(&method); }

  /// The order at boot of classes that have initialisers, which is otherwise that in which they are given.
  /// Where there is a cycle, reads and writes of static fields count for more than calls, and what is certain
  /// for more than what is possible.
  std::vector<const Class*> order(const std::vector<const Class*>& classes, Diagnostics& diagnostics) const;

 private:
  using ClassesByClass = std::unordered_map<Symbol, std::vector<const Class*>>;
  struct Ordering {
    MethodSet scanned;
    MethodSet deciding;
  };

  const CallGraph& calls_;
  const bool isEager_;
  /// For each used class, those among it and its supertypes that it initialises with an effect.
  Lazy<ClassesByClass> started_;
  Lazy<MethodSet> bootMethods_;
  Lazy<Ordering> ordering_;
};

/// The initialisers that nobody misses while the static fields of their class are not used.
ClassInitialisation::MethodSet dispensableInitialisers(const Program& program, const Semantics& semantics,
                                                       const Usage& usage);

}  // namespace jopt
