#pragma once

#include <cstdint>
#include <vector>

#include "analysis/calls/call_graph.h"

namespace jopt {

/// Code that runs beside other code.
struct Thread {
  enum class Kind : std::uint8_t {
    Main,
    Started,    ///< By the runtime, on this core or another.
    Interrupt,  ///< The runtime's dispatcher, or a body that may be given to it.
    Uncalled,   ///< An entry that no other thread calls.
    Unseen,     ///< Whatever threads and handlers the code has that cannot be seen.
  };

  Kind kind;
  const Method* body = nullptr;        ///< Where it starts, if that is one method.
  std::vector<const Method*> methods;  ///< All that it can run.
  bool runsBesideItself = false;       ///< There may be several that run the same code.
};

/// The main program comes first. What only class initialisers run is in none, unless one of them may start a
/// thread.
std::vector<Thread> findThreads(const CallGraph& calls);

}  // namespace jopt
