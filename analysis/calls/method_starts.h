#pragma once

#include "analysis/calls/call_graph.h"

namespace jopt {

/// What must have run before a method of a closed program can start. That is its callers in the application
/// or, if the runtime calls it as a thread or a handler, the start of its object's constructor.
class MethodStarts {
 public:
  explicit MethodStarts(const CallGraph& calls);

  /// Null if other code than the launcher may start the program.
  const Method* main() const { return main_; }
  bool isEntry(const Method& method) const;
  bool isInRuntime(const Method& method) const { return calls_.semantics().isRuntimeClass(method.owner); }
  bool isCalledByRuntime(const Method& method) const;
  /// Whether it may run without a call by the application, and in any state.
  bool startsUnseen(const Method& method) const;
  /// Those of the objects on which the runtime may call the method. Empty if they are not all known.
  std::vector<const Method*> constructorsFor(const Method& body) const;

 private:
  const CallGraph& calls_;
  const Method* main_ = nullptr;
};

}  // namespace jopt
