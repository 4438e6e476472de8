#pragma once

#include <deque>
#include <map>
#include <set>

#include "wcet/model/findings.h"
#include "wcet/model/path_context.h"
#include "wcet/model/route.h"
#include "wcet/model/timed_program.h"

namespace jopt {

/// The ways in which a call can end. A route is null if it cannot end in that way.
struct CallOutcomes {
  const Route* returning = nullptr;
  const Route* throwing = nullptr;
  std::set<Symbol> thrown;  ///< Exact classes. The empty name stands for any.
};

/// Builds and owns the routes below one entry.
class RouteBuilder {
 public:
  RouteBuilder(TimedProgram& timed, const Method& entry, BoundFindings& findings);

  /// The entry's paths, however they end, or null if there is none. Adds to the findings all that keeps them
  /// from having a bound.
  const Route* buildEntry();
  bool entryCanThrow() const { return entryCanThrow_; }
  /// The paths from the monitorenter that `start` begins with to its monitorexit, or to where an exception
  /// leaves the method. Null if the method can return with the lock.
  const Route* buildLockedRegion(const Route& route, InstructionIndex start);

  // For the walk through one context.
  TimedProgram& timed() const { return timed_; }
  const ContextValues& contexts() const { return contexts_; }
  /// Null if the context is on the stack already, which is recursion without a bound. `call` is in the
  /// context that is being walked.
  const CallOutcomes* outcomesOf(const PathContext& path, InstructionIndex call);
  const Unwinding& unwindingFrom(ContextId context);
  /// That of the method which the hardware calls for a fault. Empty without the runtime.
  std::optional<ContextId> faultContext() const { return faultContext_; }
  /// What the entry, its callees or its known callers catch anywhere.
  Faults caughtAnywhere() const { return caughtAnywhere_; }

 private:
  struct Walked {
    CallPaths::Visit visit;
    std::optional<CallOutcomes> outcomes;  ///< Empty while it is being built.
  };

  /// What is needed to say why a route has no bound.
  struct Doubts {
    CallPaths::Visit visit = 0;
    std::vector<BoundObstacle> obstacles;
  };

  const Route* addRoute(const PathContext& path, const std::vector<Arc>& arcs,
                        const std::vector<BoundObstacle>& obstacles);
  const Route* addRoute(Route route);
  Digraph callsThatUnwind() const;
  void findEndlessLoops(const MethodShape& shape, const std::vector<Arc>& arcs);
  void diagnose(const Route& route);
  void diagnoseLoop(const Route& route, LoopId loop);

  TimedProgram& timed_;
  BoundFindings& findings_;
  ContextValues contexts_;
  std::vector<Unwinding> unwindings_;  ///< By context. Found when the first throw is met.
  std::deque<Route> routes_;
  std::vector<Doubts> doubts_;  ///< By route.
  std::map<PathContext, Walked> walked_;
  CallPaths::Visit visit_ = 0;  ///< The one that is being walked.
  bool entryCanThrow_ = false;
  HandlersAbove above_;
  Faults caughtAnywhere_;
  std::optional<ContextId> faultContext_;
};

}  // namespace jopt
