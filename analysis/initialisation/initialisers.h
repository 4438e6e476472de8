#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/calls/call_graph.h"

namespace jopt {

/// Whether the class initialiser only fills its own class's fields with constants and new arrays, and cannot
/// fail. Nobody can tell when such a one runs.
bool isSelfContained(const Program& program, const Method& initialiser);

/// Whether the class initialiser, with all that it calls, changes only its own class's fields and objects
/// that it made. Nobody can tell whether such a one ran, but by those fields.
bool isConfined(const CallGraph& calls, const Method& initialiser);

/// Which uses of a class can start an initialiser that has an effect (JVMS 5.5).
class InitialiserTriggers {
 public:
  explicit InitialiserTriggers(const CallGraph& calls);

  bool mayInitialise(Symbol user, Symbol className) const;

 private:
  const Program& program_;
  bool isEager_;
  /// For each used class, those among it and its supertypes that it initialises with an effect.
  std::unordered_map<Symbol, std::vector<const Class*>> triggered_;
};

}  // namespace jopt
