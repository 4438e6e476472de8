#pragma once

#include <set>

#include "wcet/model/findings.h"
#include "wcet/model/path_context.h"
#include "wcet/model/route.h"

namespace jopt {

struct Walk;

/// The arcs that can be reached in one context, whether or not they lead anywhere.
struct WalkedArcs {
  struct Call {
    InstructionIndex instruction;
    const Walk* callee;  ///< Null for a recursion without a bound.
  };

  std::vector<Arc> inner;  ///< The start first.
  std::vector<Arc> returning;
  std::vector<Arc> throwing;  ///< An exception leaves the method.
  std::vector<Arc> waiting;   ///< The job ends in their calls.
  /// Starts of jobs, each with what the job has spent in the call that it comes out of. One that leads
  /// nowhere stands for an exception that leaves the method.
  std::vector<Arc> resuming;
  std::set<Symbol> thrown;  ///< Exact classes. The empty name stands for any.
  std::vector<BoundObstacle> obstacles;
  std::vector<Call> calls;
  std::vector<InstructionIndex> collections;  ///< Where the garbage collector would start.
  std::set<InstructionIndex> endless;         ///< The beginnings of arcs from which it may never go on.

  /// But for `resuming`.
  std::vector<Arc> all() const {
    std::vector<Arc> arcs = inner;
    for (const std::vector<Arc>* more : {&returning, &throwing, &waiting})
      arcs.insert(arcs.end(), more->begin(), more->end());
    return arcs;
  }
};

/// One method in one context, and the ways in which a call of it can end. A route is null if it cannot end in
/// that way.
struct Walk {
  PathContext path;
  const MethodShape* shape = nullptr;
  CallPaths::Visit visit = 0;
  bool isDone = false;
  WalkedArcs arcs;

  const Route* returning = nullptr;
  const Route* throwing = nullptr;
  std::vector<const Route*> waiting;  ///< Up to the end of a job, from the call or from the start of a job.
  /// From the start of a job in it until it returns or throws. Empty if none can start.
  std::optional<Spending> afterWaiting;
};

}  // namespace jopt
