#pragma once

#include <vector>

#include "analysis/calls/call_graph.h"

namespace jopt {

/// An instruction of the application that gives the runtime, or code that cannot be seen, an object to run as
/// a thread or as an interrupt handler.
struct HandOver {
  const Method* method;
  const Instruction* instruction;
  Symbol className;  ///< The object is of this class or, unless `isExact`, of a subtype.
  bool isExact = false;
  bool mayBeToInterrupt = false;

  /// Whether the object may be one whose thread starts in `body`.
  bool mayStart(const CallGraph& calls, const Method& body) const;
};

std::vector<HandOver> findHandOvers(const CallGraph& calls);

}  // namespace jopt
