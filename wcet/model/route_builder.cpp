#include "wcet/model/route_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "wcet/model/arc_walk.h"
#include "wcet/model/flow_limits.h"
#include "wcet/model/loop_times.h"
#include "wcet/model/remedies.h"

namespace jopt {
namespace {

/// Only recursion that is unrolled comes near it.
constexpr std::size_t mostPathContexts = 200'000;

std::vector<Arc> joinedArcs(std::vector<Arc> arcs, const std::vector<Arc>& more) {
  arcs.insert(arcs.end(), more.begin(), more.end());
  return arcs;
}

}  // namespace

RouteBuilder::RouteBuilder(TimedProgram& timed, const Method& entry, BoundFindings& findings)
    : timed_(timed),
      findings_(findings),
      contexts_(timed.values(), entry, timed.stateAfterSetUp(entry)),
      above_(timed.calls(), entry),
      caughtAnywhere_(above_.caught) {
  for (ContextId context = 0; context < contexts_.size(); ++context)
    caughtAnywhere_ |= faultsCaughtIn(*contexts_.method(context).code);
  const Method* handler = (caughtAnywhere_ & fault::ofHardware) != 0 ? timed.faultHandler() : nullptr;
  if (handler != nullptr) faultContext_ = contexts_.addRoot(*handler);
}

const Route* RouteBuilder::buildEntry() {
  const MethodShape& shape = timed_.shapeOf(contexts_.method(0));
  PathContext path{.caught = above_.caught};
  if (shape.code.facts.recursion) path.depths[shape.id] = 1;
  visit_ = findings_.paths().addEntry(shape);
  const WalkedArcs walked = walkArcs(*this, path);
  const std::vector<Arc> arcs = joinedArcs(joinedArcs(walked.inner, walked.returning), walked.throwing);
  findEndlessLoops(shape, arcs);
  entryCanThrow_ = !walked.throwing.empty();

  const Route* root = addRoute(path, arcs, walked.obstacles);
  if (root != nullptr) {
    for (const Route* route : routesBelow(*root)) diagnose(*route);
  } else if (findings_.empty()) {
    findings_.noBound(
        visit_,
        {0, fmt::format("no path through {} comes to an end", fullName(shape.method.ref())),
         "Each one faults, calls a method of a class that is never instantiated, or is ruled out by a "
         "flow fact."});
  }
  return root;
}

const CallOutcomes* RouteBuilder::outcomesOf(const PathContext& path, InstructionIndex call) {
  const MethodShape& shape = timed_.shapeOf(contexts_.method(path.context));
  const auto [known, isNew] = walked_.try_emplace(path);
  auto& [visit, built] = known->second;
  if (isNew) visit = findings_.paths().addVisit(shape);
  findings_.paths().addCall(visit_, call, visit);
  if (!isNew) return built ? &*built : nullptr;
  if (walked_.size() > mostPathContexts) {
    throw NoBound(fmt::format("{}: the recursion of {} is too deep to be unrolled", shape.placeOf(0),
                              fullName(shape.method.ref())));
  }

  const CallPaths::Visit caller = std::exchange(visit_, visit);
  const WalkedArcs walked = walkArcs(*this, path);
  const std::vector<Arc> returning = joinedArcs(walked.inner, walked.returning);
  if (!path.inHandler && !shape.loops.loops().empty()) {
    findEndlessLoops(shape, joinedArcs(returning, walked.throwing));
  }
  CallOutcomes outcomes{addRoute(path, returning, walked.obstacles), nullptr, walked.thrown};
  if (!walked.throwing.empty()) {
    outcomes.throwing = addRoute(path, joinedArcs(walked.inner, walked.throwing), walked.obstacles);
  }
  visit_ = caller;
  return &built.emplace(std::move(outcomes));
}

const Route* RouteBuilder::addRoute(const PathContext& path, const std::vector<Arc>& arcs,
                                    const std::vector<BoundObstacle>& obstacles) {
  const MethodShape& shape = timed_.shapeOf(contexts_.method(path.context));
  Route paths{0,
              &shape,
              path.context,
              arcsOnPaths(arcs, shape.code.instructions.size()),
              flowLimitsOf(timed_, contexts_, shape, path),
              CacheFootprint(timed_.target().cache())};
  addLoopTimes(paths, timed_.target().clocks());
  const Route* route = addRoute(std::move(paths));
  if (route != nullptr) doubts_[route->id] = {visit_, obstacles};
  return route;
}

const Route* RouteBuilder::addRoute(Route route) {
  if (route.arcs.empty()) return nullptr;
  route.id = static_cast<std::uint32_t>(routes_.size());
  route.footprint.add(route.shape->id, route.shape->linked.words());
  for (const Arc& arc : route.arcs) route.addLoads(arc, route.footprint);
  route.allocates = route.allocatesIn(noLoop);
  doubts_.emplace_back();
  return &routes_.emplace_back(std::move(route));
}

const Route* RouteBuilder::buildLockedRegion(const Route& route, InstructionIndex start) {
  const MethodShape& shape = *route.shape;
  const auto is = [&](InstructionIndex index, Opcode opcode) {
    return shape.opcode(index) == machineOpcode(opcode);
  };
  std::vector<Arc> arcs = {{start, start, start}};
  std::map<InstructionIndex, int> depths = {{start, 0}};
  for (std::vector<InstructionIndex> pending = {start}; !pending.empty();) {
    const InstructionIndex at = pending.back();
    pending.pop_back();
    for (Arc arc : route.arcs) {
      if (arc.isStart() || arc.begin != at) continue;
      const int depth =
          depths[at] + (is(at, Opcode::monitorenter) ? 1 : 0) - (is(arc.last(), Opcode::monitorexit) ? 1 : 0);
      if (depth == 0) arc.next = noInstruction;
      if (depth > 0 && isReturn(shape.instruction(arc.last()).opcode)) return nullptr;
      arcs.push_back(arc);
      if (arc.next == noInstruction) continue;
      const auto [known, isNew] = depths.emplace(arc.next, depth);
      if (known->second != depth) return nullptr;
      if (isNew) pending.push_back(arc.next);
    }
  }
  return addRoute(
      {0, &shape, route.context, std::move(arcs), route.limits, CacheFootprint(timed_.target().cache())});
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

/// A cycle that no arc leaves is on no path, so it would drop out unnoticed.
void RouteBuilder::findEndlessLoops(const MethodShape& shape, const std::vector<Arc>& arcs) {
  const auto exit = static_cast<Vertex>(shape.code.instructions.size());
  Digraph graph(exit + 1);
  for (const Arc& arc : arcs) {
    if (!arc.isStart()) graph.addEdge(arc.begin, std::min(arc.next, exit));
  }
  for (std::vector<Vertex>& cycle : stronglyConnectedComponents(graph)) {
    std::ranges::sort(cycle);
    const auto staysInside = [&](Vertex from) {
      return !graph.successors(from).empty() && std::ranges::all_of(graph.successors(from), [&](Vertex to) {
        return std::ranges::binary_search(cycle, to);
      });
    };
    if (!std::ranges::all_of(cycle, staysInside)) continue;
    findings_.noBound(
        visit_,
        {cycle.front(),
         fmt::format("the loop in {} never ends, unless by a fault", fullName(shape.method.ref())),
         "If the entry does not get there, put `// @WCA never` on a line that leads to it. If a device "
         "or a thread ends it, name the field with --volatile and bound the loop."});
  }
}

void RouteBuilder::diagnose(const Route& route) {
  const MethodShape& shape = *route.shape;
  for (const FactDefect& defect : shape.code.facts.defects) {
    findings_.badFact(defect.source, "bad annotation: " + defect.problem);
  }
  const auto& [visit, obstacles] = doubts_[route.id];
  for (const BoundObstacle& obstacle : obstacles) {
    if (std::ranges::none_of(route.arcs, [&](const Arc& arc) { return arc.runs(obstacle.instruction); }))
      continue;
    findings_.noBound(visit, obstacle);
  }
  const MethodCache& cache = timed_.target().cache();
  if (cache.policy != MethodCache::Policy::AlwaysHit &&
      cache.blocksFor(shape.linked.words()) > cache.blocks) {
    findings_.noBound(visit,
                      {0, fmt::format("{} is larger than the method cache", fullName(shape.method.ref())),
                       "Split the method."});
  }
  std::set<LoopId> loops;
  for (const Arc& arc : route.arcs) loops.insert(route.loopClosedBy(arc));
  loops.erase(noLoop);
  for (const LoopId loop : loops) diagnoseLoop(route, loop);
}

void RouteBuilder::diagnoseLoop(const Route& route, LoopId loop) {
  const MethodShape& shape = *route.shape;
  const InstructionIndex header = shape.headerOf(loop);
  if (const FlowLimit* limit = route.limitOf(loop)) {
    const std::uint64_t proved = contexts_.minBackEdges(route.context, header);
    if (limit->source.derived || limit->waitingCycles || proved <= limit->count) return;
    findings_.badFact(limit->source,
                      fmt::format("the bound {} is too low: the loop in {} repeats at least {} times",
                                  limit->count, fullName(shape.method.ref()), proved));
    return;
  }
  findings_.noBound(doubts_[route.id].visit, loopWithoutBound(timed_.program(), shape, loop));
}

}  // namespace jopt
