#pragma once

#include <vector>

#include "analysis/call_graph.h"

namespace jopt {

/// A root that runs beside the others: the main program, a thread or an interrupt handler.
struct Thread {
  std::vector<const Method*> methods;  ///< All that it can run.
  bool runsBesideItself = false;       ///< There may be several that run the same code.
};

/// The main program comes first. What only class initialisers run is in none, since they finish before any
/// thread starts.
std::vector<Thread> findThreads(const CallGraph& calls);

}  // namespace jopt
