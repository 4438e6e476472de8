#pragma once

#include <deque>
#include <map>
#include <set>

#include "wcet/model/timed_program.h"
#include "wcet/model/walk.h"

namespace jopt {

/// What is known of an entry beyond its code.
struct EntryRole {
  std::optional<CallState> start;  ///< In the place of the state after the set-up.
  /// Where the runtime can call this among other methods, it calls only this.
  const Method* body = nullptr;
  /// Of the scheduler: the threads that it looks at. The words that it copies are then left out.
  std::optional<std::uint64_t> threadsPassed;
  bool isThread = false;  ///< It may run for ever, and a path on which it ends the program does not count.
};

/// Builds and owns the routes below one entry.
class RouteBuilder {
 public:
  /// Solves a route that has a bound.
  using Meter = Spending (*)(const Target&, const Route&);

  RouteBuilder(TimedProgram& timed, const Method& entry, BoundFindings& findings, Meter meter,
               EntryRole role = {});

  /// Follows all calls, and asks for no bound.
  const Walk& walkEntry();
  /// The entry's paths, however they end: one route, or one for each place where a job can start. Adds to the
  /// findings all that keeps them from having a bound.
  std::vector<const Route*> buildEntry();
  /// Once it is walked.
  const Walk& entry() const { return *entry_; }
  /// Whether the entry is a `run` that waits for its next release, so that its routes are those of its jobs.
  bool hasJobs() const { return !entry_->arcs.waiting.empty(); }
  /// All that are built for jobs, of which an entry's routes have some only as sums.
  std::span<const Route* const> partsOfJobs() const { return partsOfJobs_; }
  const std::map<PathContext, Walk>& walks() const { return walks_; }
  const Walk& walkOf(const Route& route) const { return *walksOfRoutes_[route.id]; }

  /// The paths among the arcs, from the first on. Null if there is none.
  const Route* addRoute(const Walk& walk, const std::vector<Arc>& arcs);
  /// Adds to the findings what keeps the route or its callees from having a bound.
  void diagnose(const Route& root);

  // For the walk through one context.
  TimedProgram& timed() const { return timed_; }
  const ContextValues& contexts() const { return contexts_; }
  const EntryRole& role() const { return role_; }
  /// Whether a call of the method ends a job.
  bool endsJob(const Method& method) const;
  /// Null if the context is on the stack already, which is recursion without a bound. `call` is in the
  /// context that is being walked.
  const Walk* walkCallee(const PathContext& path, InstructionIndex call);
  const Unwinding& unwindingFrom(ContextId context);
  /// That of the method which the hardware calls for a fault. Empty without the runtime.
  std::optional<ContextId> faultContext() const { return faultContext_; }
  /// What the entry, its callees or its known callers catch anywhere.
  Faults caughtAnywhere() const { return caughtAnywhere_; }

 private:
  void walk(Walk& walk);
  void addWaysToEnd(Walk& walk);
  std::vector<const Route*> routesOfJobs(const Walk& walk, const std::vector<Arc>& arcs);
  std::optional<Spending> spendingOf(const Route& route) const;
  void limitClearing(Route& route) const;
  Digraph callsThatUnwind() const;
  std::vector<BoundObstacle> obstaclesOf(const Route& route) const;
  void checkStatedLoops(const Route& route);

  TimedProgram& timed_;
  BoundFindings& findings_;
  Meter meter_;
  EntryRole role_;
  ContextValues contexts_;
  std::vector<Unwinding> unwindings_;  ///< By context. Found when the first throw is met.
  std::deque<Route> routes_;
  std::vector<const Walk*> walksOfRoutes_;
  std::vector<const Route*> partsOfJobs_;
  std::map<PathContext, Walk> walks_;
  const Walk* entry_ = nullptr;
  CallPaths::Visit visit_ = 0;  ///< The one that is being walked.
  std::vector<std::pair<const Walk*, InstructionIndex>> endlessLoops_;
  HandlersAbove above_;
  Faults caughtAnywhere_;
  std::optional<ContextId> faultContext_;
};

}  // namespace jopt
