#pragma once

#include <string>
#include <vector>

#include "analysis/call_graph.h"

namespace jopt {

/// What must change before code may move into another class.
struct AccessPlan {
  std::string refusal;  ///< Why it may not; empty if it may.
  std::vector<const Class*> publicClasses;
  std::vector<const Field*> publicFields;
  std::vector<const Method*> publicMethods;  ///< A private one among them is static already.
  /// Private instance methods that the code calls. They stay private, so the move must wait until they are
  /// static.
  std::vector<const Method*> privateCallees;
};

/// Checks that `code`, written for class `from`, means the same and passes the JVM's access checks in class
/// `to`. It refuses super calls, caller-sensitive calls, stores to final fields and whatever else is tied to
/// its class.
AccessPlan planMove(const CallGraph& calls, const Code& code, const Class& from, const Class& to);

void widen(Program& program, const AccessPlan& plan);

/// Makes each private instance method static at all its call sites where that keeps the program's meaning,
/// null receivers included, so that callers can be inlined into other classes. Analyses are stale afterwards.
void makePrivateMethodsStatic(Program& program, const Semantics& semantics, const Usage& usage);

}  // namespace jopt
