#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/calls/call_graph.h"

namespace jopt {

/// What must change before code may move into another class.
struct AccessPlan {
  std::string refusal;  ///< Why it may not; empty if it may.
  std::vector<const Class*> publicClasses;
  std::vector<const Field*> publicFields;
  std::vector<const Method*> publicMethods;  ///< A private one among them is static, or a constructor.
  /// Private members that their package must see. That is no change to a library's API.
  std::vector<const Field*> packageFields;
  std::vector<const Method*> packageMethods;

  /// Takes on the needs of another move, and its refusal.
  void add(const AccessPlan& other);
};

/// Checks that `code`, written for class `from`, means the same and passes the JVM's access checks in class
/// `to`. It refuses super calls, caller-sensitive calls, stores to final fields and whatever else is tied to
/// its class. A private instance method is never widened: see makePrivateMethodsStatic.
AccessPlan planMove(const CallGraph& calls, const Code& code, const Class& from, const Class& to);

/// The same for one instruction that a rewrite makes up in class `user`, such as a cast or a direct call.
AccessPlan planUse(const CallGraph& calls, const Instruction& instruction, const Class& user);

void widen(Program& program, const AccessPlan& plan);

/// Makes each private instance method static at all its call sites where that keeps the program's meaning,
/// null receivers included, so that callers can be inlined into other classes. It changes no method for which
/// `isUntouchable` holds. Analyses are stale afterwards.
void makePrivateMethodsStatic(Program& program, const Semantics& semantics, const Usage& usage,
                              const std::function<bool(const Method&)>& isUntouchable = {});

}  // namespace jopt
