#include "wcet/ipet/formulation.h"

#include <algorithm>

#include "wcet/cache/stated_misses.h"
#include "wcet/ipet/cache_scope.h"
#include "wcet/ipet/flow_rows.h"

namespace jopt {
namespace {

/// Stands for the subproblem that is being formulated, until its number is known.
constexpr SubproblemId thisSubproblem = UINT32_MAX;

std::uint64_t costOf(const Arc& arc, Ipet::Measure measure) {
  switch (measure) {
    case Ipet::Measure::Cycles: return arc.cycles;
    case Ipet::Measure::AllocatedWords: return arc.allocatedWords.value();
    case Ipet::Measure::AllocatedObjects: return arc.allocatedObjects;
    default: return arc.yields;
  }
}

class Formulation {
 public:
  Formulation(Ipet& ipet, const Route& root)
      : ipet_(ipet),
        target_(ipet.target()),
        cache_(target_.cache()),
        root_(root),
        canMiss_(ipet.measure() == Ipet::Measure::Cycles && cache_.policy != MethodCache::Policy::AlwaysHit) {
  }

  Subproblem run(EntryCall call);

 private:
  /// A scope of the cache, with the one copy of each route that is called in it.
  struct Scope {
    CacheScope cache;
    unsigned foreignBlocks = 0;  ///< Of the methods that it calls.
    std::map<std::uint32_t, std::uint32_t> copies;
    std::map<std::uint32_t, std::vector<LinearTerm>> callers;  ///< By copy.
  };

  std::uint32_t addCopy(const Route& route);
  void formulateFitting(EntryCall call);
  void formulateOverflowing(EntryCall call);
  std::map<LoopId, Scope> fittingLoops() const;
  void addCallInScope(Scope& scope, std::uint32_t copy, std::size_t index);
  void addCallAlone(std::size_t index);
  std::vector<LinearTerm> close(const Scope& scope);
  void limitOwnMisses(std::vector<LinearTerm> misses,
                      const std::vector<std::pair<VariableId, unsigned>>& loads);

  bool callsIn(LoopId loop) const {
    return std::ranges::any_of(
        root_.arcs, [&](const Arc& arc) { return arc.call && root_.shape->contains(loop, arc.begin); });
  }
  unsigned blocksLoadedBy(const Arc& arc) const;
  /// How many blocks must be loaded after the root's method before it can be evicted.
  unsigned blocksToEvictRoot() const {
    return cache_.blocks - cache_.blocksFor(root_.shape->linked.words()) + 1;
  }
  std::uint64_t invokeMiss(const Route& caller, const Arc& arc) const {
    const MachineOpcode opcode =
        arc.call->isOfFault ? MachineOpcode{jop::fault} : caller.shape->opcode(arc.last());
    return canMiss_ ? target_.missCycles(opcode, arc.callee()->shape->linked.words()) : 0;
  }
  std::uint64_t returnMiss(const Route& caller, const Arc& arc) const {
    if (!canMiss_ || !arc.call->comesBack) return 0;
    return returnMissCycles(target_, arc.call->result, caller.shape->linked.words());
  }

  Ipet& ipet_;
  const Target& target_;
  const MethodCache& cache_;
  const Route& root_;
  bool canMiss_;
  Subproblem problem_;
};

Subproblem Formulation::run(EntryCall call) {
  addCopy(root_);
  problem_.program.costs[Subproblem::calls] += call.cycles;
  if (!canMiss_) call.missCycles = 0;
  if (!canMiss_ || root_.footprint.fits()) {
    formulateFitting(call);
  } else {
    formulateOverflowing(call);
  }
  for (RouteCopy& copy : problem_.copies) {
    for (CopyId& callee : copy.callees) {
      if (callee.subproblem == thisSubproblem) callee.subproblem = ipet_.subproblems().size();
    }
  }
  return std::move(problem_);
}

std::uint32_t Formulation::addCopy(const Route& route) {
  const std::uint32_t copy = addRouteCopy(problem_, route);
  for (std::size_t index = 0; index < route.arcs.size(); ++index) {
    problem_.program.costs[problem_.copies[copy].variables[index]] +=
        costOf(route.arcs[index], ipet_.measure());
  }
  return copy;
}

void Formulation::formulateFitting(EntryCall call) {
  Scope scope{CacheScope({"persistence", root_.shape, 0}, {Subproblem::calls})};
  scope.cache.accessesTo(root_.shape->id).add(call.missCycles, {Subproblem::calls, 0});
  for (std::size_t index = 0; index < root_.arcs.size(); ++index) addCallInScope(scope, 0, index);
  close(scope);
}

void Formulation::formulateOverflowing(EntryCall call) {
  std::map<LoopId, Scope> loops = fittingLoops();
  MethodAccesses own;
  own.add(call.missCycles, {Subproblem::calls, 0});
  std::vector<std::pair<VariableId, unsigned>> loads;
  for (std::size_t index = 0; index < root_.arcs.size(); ++index) {
    const Arc& arc = root_.arcs[index];
    const auto scope = std::ranges::find_if(
        loops, [&](const auto& loop) { return root_.shape->contains(loop.first, arc.begin); });
    // The rounds that a time stands for may have moved the FIFO pointer anywhere.
    if (arc.waitingCycles != 0 && scope == loops.end() && callsIn(root_.loopClosedBy(arc)))
      loads.emplace_back(problem_.copies[0].variables[index], blocksToEvictRoot());
    if (!arc.call) continue;
    if (scope != loops.end()) {
      addCallInScope(scope->second, 0, index);
      continue;
    }
    addCallAlone(index);
    const VariableId variable = problem_.copies[0].variables[index];
    const unsigned blocks = blocksLoadedBy(arc);
    loads.emplace_back(variable, blocks);
    if (cache_.policy != MethodCache::Policy::Lru || blocks >= blocksToEvictRoot()) {
      own.add(returnMiss(root_, arc), {variable, 0});
    }
  }

  std::vector<LinearTerm> ownMisses = own.addMisses(problem_, {"", root_.shape, 0});
  for (const auto& [loop, scope] : loops) {
    std::ranges::copy(close(scope), std::back_inserter(ownMisses));
    for (const VariableId entry : scope.cache.entries()) loads.emplace_back(entry, scope.foreignBlocks);
  }
  if (cache_.policy == MethodCache::Policy::Fifo) limitOwnMisses(std::move(ownMisses), loads);
}

/// The outermost loops that fit together with the root's method.
std::map<LoopId, Formulation::Scope> Formulation::fittingLoops() const {
  const MethodShape& shape = *root_.shape;
  std::map<LoopId, Scope> scopes;
  for (LoopId loop = 0; loop < shape.loops.loops().size(); ++loop) {
    const auto encloses = [&](const auto& outer) {
      return shape.contains(outer.first, shape.headerOf(loop));
    };
    if (std::ranges::any_of(scopes, encloses)) continue;
    CacheFootprint footprint(cache_);
    for (const Arc& arc : root_.arcs) {
      if (arc.call && shape.contains(loop, arc.begin)) root_.addLoads(arc, footprint);
    }
    const unsigned foreignBlocks = footprint.blocks();
    footprint.add(shape.id, shape.linked.words());
    if (!footprint.fits() || foreignBlocks == 0) continue;
    const LinearLabel label{"persistence", &shape, shape.headerOf(loop)};
    scopes.emplace(loop, Scope{CacheScope(label, entriesOf(problem_.copies[0], loop)), foreignBlocks});
  }
  return scopes;
}

void Formulation::addCallInScope(Scope& scope, std::uint32_t copy, std::size_t index) {
  const Route& route = *problem_.copies[copy].route;
  const Arc& arc = route.arcs[index];
  if (!arc.call) return;
  const VariableId variable = problem_.copies[copy].variables[index];
  // With LRU the caller has just been used, so callees that fit beside it cannot evict it.
  if (cache_.policy != MethodCache::Policy::Lru) {
    scope.cache.accessesTo(route.shape->id).add(returnMiss(route, arc), {variable, copy});
  }

  if (const StatedHandler* handler = canMiss_ ? arc.call->handler : nullptr) {
    const MachineOpcode opcode = route.shape->opcode(arc.last());
    for (std::size_t position = 0; position < handler->methodWords.size(); ++position) {
      scope.cache.accessesTo(CacheFootprint::statedMethod(opcode, position))
          .add(statedMissCycles(target_, opcode, *handler, position), {variable, copy});
    }
  }
  const Route* callee = arc.callee();
  if (callee == nullptr) return;
  if (!scope.copies.contains(callee->id)) {
    const std::uint32_t added = addCopy(*callee);
    scope.copies.emplace(callee->id, added);
    for (std::size_t inner = 0; inner < callee->arcs.size(); ++inner) addCallInScope(scope, added, inner);
  }
  const std::uint32_t calleeCopy = scope.copies.at(callee->id);
  problem_.copies[copy].callees[index] = {thisSubproblem, calleeCopy};
  scope.callers[calleeCopy].push_back({variable, -1});
  scope.cache.accessesTo(callee->shape->id).add(invokeMiss(route, arc), {variable, calleeCopy});
}

void Formulation::addCallAlone(std::size_t index) {
  const Arc& arc = root_.arcs[index];
  const VariableId variable = problem_.copies[0].variables[index];
  if (const Route* callee = arc.callee()) {
    const SubproblemId subproblem = ipet_.subproblemOf(*callee, invokeMiss(root_, arc));
    problem_.callees.emplace_back(variable, subproblem);
    problem_.copies[0].callees[index] = {subproblem, 0};
  } else if (const StatedHandler* handler = arc.call->handler) {
    const std::uint64_t cycles = statedMissCycles(target_, root_.shape->opcode(arc.last()), *handler);
    problem_.program.costs[variable] += cycles;
    problem_.misses.push_back({variable, cycles, {{variable, 0}}});
  }
}

std::vector<LinearTerm> Formulation::close(const Scope& scope) {
  for (auto [copy, terms] : scope.callers) {
    terms.push_back({problem_.copies[copy].variables[0], 1});
    problem_.addRow({"callers", problem_.copies[copy].route->shape, 0}, std::move(terms),
                    LinearProgram::Relation::Equal);
  }
  return scope.cache.addMisses(problem_, root_.shape->id);
}

unsigned Formulation::blocksLoadedBy(const Arc& arc) const {
  CacheFootprint footprint(cache_);
  root_.addLoads(arc, footprint);
  return std::min(footprint.blocks(), blocksToEvictRoot());
}

/// The first miss can come at once. Before each further one, the FIFO pointer must go round to the method's
/// first block again, and it moves only by what the callees load.
void Formulation::limitOwnMisses(std::vector<LinearTerm> misses,
                                 const std::vector<std::pair<VariableId, unsigned>>& loads) {
  if (misses.empty()) return;
  const std::int64_t round = blocksToEvictRoot();
  for (LinearTerm& term : misses) term.factor = round;
  misses.push_back({Subproblem::calls, -round});
  for (const auto& [variable, blocks] : loads)
    misses.push_back({variable, -static_cast<std::int64_t>(blocks)});
  problem_.addRow({"rounds", root_.shape, 0}, std::move(misses));
}

}  // namespace

Subproblem formulate(Ipet& ipet, const Route& route, EntryCall call) {
  return Formulation(ipet, route).run(call);
}

}  // namespace jopt
