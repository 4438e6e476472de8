#include "wcet/model/route_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "targets/description/description.h"
#include "targets/linker/image.h"
#include "wcet/model/arc_walk.h"
#include "wcet/model/flow_limits.h"
#include "wcet/model/loop_times.h"
#include "wcet/model/phases.h"
#include "wcet/model/remedies.h"

namespace jopt {
namespace {

/// Only recursion that is unrolled comes near it.
constexpr std::size_t mostPathContexts = 200'000;

std::vector<Arc> joinedArcs(std::vector<Arc> arcs, const std::vector<Arc>& more) {
  arcs.insert(arcs.end(), more.begin(), more.end());
  return arcs;
}

bool isThreadBody(const Method& method) {
  return !method.isStatic() && method.name == "run" && method.descriptor == "()V";
}

/// The first instructions of the cycles that no arc leaves. They are on no path, so they would drop out
/// unnoticed.
std::vector<InstructionIndex> endlessLoopsIn(const MethodShape& shape, const std::vector<Arc>& arcs) {
  const auto exit = static_cast<Vertex>(shape.code.instructions.size());
  Digraph graph(exit + 1);
  for (const Arc& arc : arcs) {
    if (!arc.isStart()) graph.addEdge(arc.begin, std::min(arc.next, exit));
  }
  std::vector<InstructionIndex> loops;
  for (std::vector<Vertex>& cycle : stronglyConnectedComponents(graph)) {
    std::ranges::sort(cycle);
    const auto staysInside = [&](Vertex from) {
      return !graph.successors(from).empty() && std::ranges::all_of(graph.successors(from), [&](Vertex to) {
        return std::ranges::binary_search(cycle, to);
      });
    };
    if (std::ranges::all_of(cycle, staysInside)) loops.push_back(cycle.front());
  }
  return loops;
}

std::set<LoopId> loopsClosedIn(const Route& route) {
  std::set<LoopId> loops;
  for (const Arc& arc : route.arcs) loops.insert(route.loopClosedBy(arc));
  loops.erase(noLoop);
  return loops;
}

/// A job or a stretch may start within a loop whose every round ends it. It then takes a back edge only once.
void limitBrokenLoops(Route& route) {
  const MethodShape& shape = *route.shape;
  for (const LoopId loop : loopsClosedIn(route)) {
    const InstructionIndex header = shape.headerOf(loop);
    Digraph inside(shape.code.instructions.size());
    for (const Arc& arc : route.arcs) {
      if (!arc.isStart() && shape.contains(loop, arc.begin) && shape.contains(loop, arc.next))
        inside.addEdge(arc.begin, arc.next);
    }
    const auto leadsBack = [&](Vertex from) {
      return std::ranges::count(inside.successors(from), header) != 0;
    };
    if (std::ranges::none_of(reversePostorder(inside, header), leadsBack))
      route.limits.push_back(derivedLoopLimit(shape, loop, 1));
  }
}

}  // namespace

RouteBuilder::RouteBuilder(TimedProgram& timed, const Method& entry, BoundFindings& findings, Meter meter,
                           EntryRole role)
    : timed_(timed),
      findings_(findings),
      meter_(meter),
      role_(std::move(role)),
      contexts_(timed.values(), entry, role_.start ? &*role_.start : timed.stateAfterSetUp(entry)),
      above_(timed.calls(), entry),
      caughtAnywhere_(above_.caught) {
  for (ContextId context = 0; context < contexts_.size(); ++context)
    caughtAnywhere_ |= faultsCaughtIn(*contexts_.method(context).code);
  const Method* handler = (caughtAnywhere_ & fault::ofHardware) != 0 ? timed.faultHandler() : nullptr;
  if (handler != nullptr) faultContext_ = contexts_.addRoot(*handler);
  for (ContextId context = 0; context < contexts_.size(); ++context)
    role_.isThread |= endsJob(contexts_.method(context));
}

bool RouteBuilder::endsJob(const Method& method) const {
  const std::optional<ThreadContract>& threads = timed_.target().description().threads;
  return threads && threads->isWait(method.ref()) && isThreadBody(contexts_.method(0));
}

const Walk& RouteBuilder::walkEntry() {
  const MethodShape& shape = timed_.shapeOf(contexts_.method(0));
  PathContext path{.caught = above_.caught};
  if (shape.code.facts.recursion) path.depths[shape.id] = 1;
  Walk& root = walks_[path] = {path, &shape, findings_.paths().addEntry(shape)};
  entry_ = &root;
  walk(root);
  return root;
}

std::vector<const Route*> RouteBuilder::buildEntry() {
  const Walk& root = walkEntry();
  for (const auto& [where, loop] : endlessLoops_) {
    findings_.noBound(
        where->visit,
        {loop,
         fmt::format("the loop in {} never ends, unless by a fault", fullName(where->shape->method.ref())),
         "If the entry does not get there, put `// @WCA never` on a line that leads to it. If a device "
         "or a thread ends it, name the field with --volatile and bound the loop."});
  }
  std::vector<const Route*> roots = routesOfJobs(root, root.arcs.all());
  if (const Route* first = addRoute(root, root.arcs.all())) roots.push_back(first);
  for (const Route* route : roots) diagnose(*route);
  for (const Route* route : partsOfJobs_) diagnose(*route);
  if (roots.empty() && findings_.empty()) {
    findings_.noBound(
        root.visit,
        {0, fmt::format("no path through {} comes to an end", fullName(root.shape->method.ref())),
         "Each one faults, calls a method of a class that is never instantiated, or is ruled out by a "
         "flow fact."});
  }
  return roots;
}

const Walk* RouteBuilder::walkCallee(const PathContext& path, InstructionIndex call) {
  const MethodShape& shape = timed_.shapeOf(contexts_.method(path.context));
  const auto [known, isNew] = walks_.try_emplace(path);
  Walk& callee = known->second;
  if (isNew) callee = {path, &shape, findings_.paths().addVisit(shape)};
  findings_.paths().addCall(visit_, call, callee.visit);
  if (!isNew) return callee.isDone ? &callee : nullptr;
  if (walks_.size() > mostPathContexts) {
    throw NoBound(fmt::format("{}: the recursion of {} is too deep to be unrolled", shape.placeOf(0),
                              fullName(shape.method.ref())));
  }
  walk(callee);
  addWaysToEnd(callee);
  callee.isDone = true;
  return &callee;
}

void RouteBuilder::walk(Walk& walk) {
  const CallPaths::Visit caller = std::exchange(visit_, walk.visit);
  walk.arcs = walkArcs(*this, walk.path);
  visit_ = caller;
  if (walk.path.inHandler || walk.shape->loops.loops().empty()) return;
  for (const InstructionIndex loop : endlessLoopsIn(*walk.shape, walk.arcs.all())) {
    endlessLoops_.emplace_back(&walk, loop);
    walk.arcs.endless.insert(loop);
  }
}

void RouteBuilder::addWaysToEnd(Walk& walk) {
  const WalkedArcs& arcs = walk.arcs;
  walk.returning = addRoute(walk, joinedArcs(arcs.inner, arcs.returning));
  if (!arcs.throwing.empty()) walk.throwing = addRoute(walk, joinedArcs(arcs.inner, arcs.throwing));
  if (endsJob(walk.shape->method) && walk.returning != nullptr) {
    // The whole call counts for the job that ends. The next one may have to load the method again.
    walk.waiting = {std::exchange(walk.returning, nullptr)};
    walk.afterWaiting = {returnMissCycles(timed_.target(), Type::Void, walk.shape->linked.words())};
  }
  if (arcs.waiting.empty()) return;
  walk.waiting = routesOfJobs(walk, joinedArcs(arcs.inner, arcs.waiting));
  if (const Route* first = addRoute(walk, joinedArcs(arcs.inner, arcs.waiting)))
    walk.waiting.push_back(first);

  const auto leaves = [&](const Spending& spent) {
    (walk.afterWaiting ? *walk.afterWaiting : walk.afterWaiting.emplace()).raiseTo(spent);
  };
  for (const Route* rest :
       routesOfJobs(walk, joinedArcs(joinedArcs(arcs.inner, arcs.returning), arcs.throwing)))
    leaves(spendingOf(*rest).value_or(Spending()));
  for (const Arc& start : arcs.resuming) {
    if (start.next == noInstruction)
      leaves({start.cycles, start.allocatedWords, start.allocatedObjects, start.yields});
  }
}

/// The paths among the arcs from each place where a job starts.
std::vector<const Route*> RouteBuilder::routesOfJobs(const Walk& walk, const std::vector<Arc>& arcs) {
  std::vector<const Route*> routes;
  for (const Arc& start : walk.arcs.resuming) {
    if (start.next == noInstruction) continue;
    std::vector<Arc> resumed = arcs;
    resumed.front() = start;
    if (const Route* route = addRoute(walk, resumed)) routes.push_back(partsOfJobs_.emplace_back(route));
  }
  return routes;
}

const Route* RouteBuilder::addRoute(const Walk& walk, const std::vector<Arc>& arcs) {
  const MethodShape& shape = *walk.shape;
  Route route{static_cast<std::uint32_t>(routes_.size()),
              &shape,
              walk.path.context,
              arcsOnPaths(arcs, shape.code.instructions.size()),
              flowLimitsOf(timed_, contexts_, shape, walk.path),
              CacheFootprint(timed_.target().cache())};
  if (route.arcs.empty()) return nullptr;
  if (route.arcs.front().next != 0) limitBrokenLoops(route);
  limitClearing(route);
  addLoopTimes(route, timed_.target().clocks());
  followPhases(timed_.target(), route);
  route.footprint.add(shape.id, shape.linked.words());
  for (const Arc& arc : route.arcs) route.addLoads(arc, route.footprint);
  route.allocates = route.allocatesIn(noLoop);
  walksOfRoutes_.push_back(&walk);
  return &routes_.emplace_back(std::move(route));
}

/// Empty if it has no bound.
std::optional<Spending> RouteBuilder::spendingOf(const Route& route) const {
  const auto isBounded = [&](const Route* part) { return obstaclesOf(*part).empty(); };
  if (!std::ranges::all_of(routesBelow(route), isBounded)) return std::nullopt;
  return meter_(timed_.target(), route);
}

/// On its way out of a scope, the runtime clears each word that was allocated in it.
void RouteBuilder::limitClearing(Route& route) const {
  if (!timed_.clearsScope(route.shape->method)) return;
  Spending most;
  for (const Arc& arc : route.arcs) {
    if (arc.callee() == nullptr || arc.next == noInstruction) continue;
    // A callee without a bound is reported for itself.
    const std::optional<Spending> spent = spendingOf(*arc.callee());
    most.raiseTo(spent.value_or(Spending()));
  }
  if (!most.words) return;
  for (const LoopId loop : loopsClosedIn(route))
    route.limits.push_back(
        derivedLoopLimit(*route.shape, loop, *most.words + most.objects * layout::scopedHandleWords));
}

/// Between contexts. It leaves out what the runtime calls while it unwinds or gives up, which would seem to
/// be a recursion.
Digraph RouteBuilder::callsThatUnwind() const {
  Digraph calls(contexts_.size());
  using Place = std::pair<ContextId, bool>;  // With whether it runs on behalf of a bytecode or a fault.
  std::set<Place> met = {{0, false}};
  if (faultContext_) met.emplace(*faultContext_, true);
  for (std::vector<Place> pending(met.begin(), met.end()); !pending.empty();) {
    const auto [caller, inHandler] = pending.back();
    pending.pop_back();
    const Method& method = contexts_.method(caller);
    if (timed_.bytecodeHandledBy(method) == Opcode::athrow) continue;
    for (InstructionIndex index = 0; index < method.code->instructions.size(); ++index) {
      for (const ContextId callee : contexts_.callees(caller, index)) {
        if (inHandler && timed_.isFailure(contexts_.method(callee).ref())) continue;
        calls.addEdge(caller, callee);
        const Place next(callee, inHandler || !isInvoke(method.code->instructions[index].opcode));
        if (met.insert(next).second) pending.push_back(next);
      }
    }
  }
  return calls;
}

const Unwinding& RouteBuilder::unwindingFrom(ContextId context) {
  if (!unwindings_.empty()) return unwindings_[context];
  const Digraph calls = callsThatUnwind();
  const Limits& limits = timed_.target().limits();
  const std::uint64_t framesThatFit = limits.stackWords / std::max(limits.frameWords, 1U);
  unwindings_.resize(contexts_.size());
  const std::vector<std::vector<Vertex>> components = stronglyConnectedComponents(calls);
  for (std::size_t i = components.size(); i-- > 0;) {
    Unwinding most{1, 0};
    if (std::ranges::count(components[i], 0) != 0)
      most = {1 + above_.frames.value_or(framesThatFit), above_.tableRows};
    for (const Vertex callee : components[i]) {
      most.tableRows =
          std::max<std::uint64_t>(most.tableRows, contexts_.method(callee).code->handlers.size());
      for (const Vertex caller : calls.predecessors(callee)) {
        const Unwinding& above = unwindings_[caller];
        // A caller that has no count yet closes a recursion.
        most = {std::max(most.frames, above.frames == 0 ? framesThatFit : above.frames + 1),
                std::max(most.tableRows, above.tableRows)};
      }
    }
    for (const Vertex callee : components[i]) unwindings_[callee] = most;
  }
  return unwindings_[context];
}

void RouteBuilder::diagnose(const Route& root) {
  for (const Route* route : routesBelow(root)) {
    for (const FactDefect& defect : route->shape->code.facts.defects)
      findings_.badFact(defect.source, "bad annotation: " + defect.problem);
    checkStatedLoops(*route);
    for (const BoundObstacle& obstacle : obstaclesOf(*route))
      findings_.noBound(walkOf(*route).visit, obstacle);
  }
}

std::vector<BoundObstacle> RouteBuilder::obstaclesOf(const Route& route) const {
  const MethodShape& shape = *route.shape;
  std::vector<BoundObstacle> obstacles;
  for (const BoundObstacle& obstacle : walkOf(route).arcs.obstacles) {
    if (std::ranges::any_of(route.arcs, [&](const Arc& arc) { return arc.runs(obstacle.instruction); }))
      obstacles.push_back(obstacle);
  }
  const MethodCache& cache = timed_.target().cache();
  if (cache.policy != MethodCache::Policy::AlwaysHit &&
      cache.blocksFor(shape.linked.words()) > cache.blocks) {
    obstacles.push_back({0, fmt::format("{} is larger than the method cache", fullName(shape.method.ref())),
                         "Split the method."});
  }
  for (const LoopId loop : loopsClosedIn(route)) {
    if (route.limitOf(loop) == nullptr) obstacles.push_back(loopWithoutBound(timed_.program(), shape, loop));
  }
  return obstacles;
}

void RouteBuilder::checkStatedLoops(const Route& route) {
  const MethodShape& shape = *route.shape;
  for (const LoopId loop : loopsClosedIn(route)) {
    const FlowLimit* limit = route.limitOf(loop);
    if (limit == nullptr || limit->source.derived || limit->waitingCycles) continue;
    const std::uint64_t proved = contexts_.minBackEdges(route.context, shape.headerOf(loop));
    if (proved <= limit->count) continue;
    findings_.badFact(limit->source,
                      fmt::format("the bound {} is too low: the loop in {} repeats at least {} times",
                                  limit->count, fullName(shape.method.ref()), proved));
  }
}

}  // namespace jopt
