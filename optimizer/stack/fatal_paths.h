#pragma once

#include <set>
#include <vector>

#include "optimizer/context/context.h"

namespace jopt {

/// The code with which the runtime and its library end the program: a handler that gives up, and the making
/// of an exception that nothing catches. It builds and prints messages, so it would make nearly each chain of
/// calls too deep for the stack.
class FatalPaths {
 public:
  explicit FatalPaths(const Context& context);

  /// By instruction, whether it can run on a path that is not fatal. All of the application's can.
  std::vector<bool> findSurvivable(const Method& method, const Code& code) const;

 private:
  bool startsUncaughtThrow(const Code& code, InstructionIndex at) const;

  const Context& context_;
  std::set<Symbol> caughtClasses_;
};

}  // namespace jopt
