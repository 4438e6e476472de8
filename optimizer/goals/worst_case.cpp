#include "optimizer/goals/worst_case.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "optimizer/goals/probabilities.h"
#include "targets/prices.h"

namespace jopt {
namespace {

/// The levels of callers through which a change is followed.
constexpr unsigned levelsFollowed = 12;
constexpr std::uint32_t notTimed = UINT32_MAX;

}  // namespace

WorstCaseSteering::WorstCaseSteering(const MethodTable& table, const Context& context,
                                     std::vector<std::pair<MethodId, double>> entries)
    : table_(table),
      context_(context),
      entries_(std::move(entries)),
      times_(table.size(), noTime()),
      loads_(table.size()) {
  for (unsigned opcode = 0; opcode < 256; ++opcode) {
    const StatedHandler* stated = context.target.statedHandler(opcode);
    for (std::size_t i = 0; stated && i < stated->methodWords.size(); ++i) {
      statedLoads_[CacheFootprint::statedMethod(opcode, i)] =
          static_cast<double>(context.target.missCycles(opcode, stated->methodWords[i]));
    }
  }
  std::vector<MethodId> roots;
  roots.reserve(entries_.size());
  for (const auto& [entry, worth] : entries_) roots.push_back(entry);
  // Inlining only shortens chains of calls, so this order stays right.
  for (const MethodId id : table.callersFirst(roots)) {
    if (table.version(id)->price.paths) calleesFirst_.push_back(id);
  }
  std::ranges::reverse(calleesFirst_);
  noteOrder();
  WorstCaseSteering::refresh();
}

void WorstCaseSteering::refresh() {
  weights_ = callFrequencies(table_, entries_);
  std::vector<std::pair<MethodId, double>> once = entries_;
  for (auto& [entry, calls] : once) calls = 1;
  chanceOfLoad_ = callFrequencies(table_, once);
  for (double& chance : chanceOfLoad_) chance = std::min(2 * chance, 1.0);
  for (MethodId id = 0; id < table_.size(); ++id) {
    if (!table_.version(id) || !table_.version(id)->price.paths) weights_[id] = 0;
  }
  callers_.assign(table_.size(), {});
  for (const MethodId id : calleesFirst_) noteCallsOf(id);
  retimeAll();
}

void WorstCaseSteering::noteOrder() {
  positions_.assign(table_.size(), notTimed);
  for (std::uint32_t i = 0; i < calleesFirst_.size(); ++i) positions_[calleesFirst_[i]] = i;
}

void WorstCaseSteering::noteCallsOf(MethodId caller) {
  for (const PricedCall& call : table_.version(caller)->price.calls) {
    if (call.frequency == 0) continue;
    table_.forEachTarget(call, [&](MethodId callee) {
      std::vector<MethodId>& callers = callers_[callee];
      const auto place = std::ranges::lower_bound(callers, caller);
      if (place == callers.end() || *place != caller) callers.insert(place, caller);
    });
  }
}

double WorstCaseSteering::loadOf(const CacheFootprint& footprint) const {
  double cycles = 0;
  for (const auto& [method, blocks] : footprint.methods())
    cycles += method < loads_.size() ? loads_[method] : statedLoads_.at(method);
  return cycles;
}

void WorstCaseSteering::addTargets(const PricedCall& call, CacheFootprint& footprint) const {
  if (call.frequency == 0) return;
  if (call.stated) footprint.add(call.opcode, *call.stated);
  table_.forEachTarget(call, [&](MethodId callee) { footprint.add(times_[callee].footprint); });
}

PathTime WorstCaseSteering::calleeTime(const PricedCall& call, PathTime MethodTime::* which) const {
  std::optional<PathTime> longest;
  table_.forEachTarget(call, [&](MethodId callee) {
    longest = longest ? longer(*longest, times_[callee].*which) : times_[callee].*which;
  });
  if (longest) return *longest;
  double cycles = 0;
  for (std::size_t i = 0; which == &MethodTime::cold && call.stated && i < call.stated->methodWords.size();
       ++i)
    cycles += statedLoads_.at(CacheFootprint::statedMethod(call.opcode, i));
  return PathTime::of(cycles);
}

WorstCaseSteering::MethodTime WorstCaseSteering::timeOf(MethodId id) {
  const MethodPrice& price = priceOf(id);
  const Target& target = context_.target;
  const std::uint64_t miss =
      price.calls.empty() ? target.missCycles(static_cast<MachineOpcode>(Opcode::invokestatic), price.words())
                          : returnMissCycles(target, Type::Void, price.words());
  loads_[id] = static_cast<double>(miss) * chanceOfLoad_[id];

  MethodTime time = noTime();
  time.footprint.add(id, price.words());
  const MethodPrice::Paths& paths = *price.paths;
  std::vector<std::optional<PathTime>> costs = paths.costs;
  for (const PricedCall& call : price.calls) {
    addTargets(call, time.footprint);
    if (costs[call.block]) costs[call.block] = *costs[call.block] + calleeTime(call, &MethodTime::warm);
  }
  time.warm = LongestPaths(paths.graph, paths.loops, paths.order, costs, paths.loopCosts).total();
  time.cold =
      time.footprint.fits() ? time.warm + PathTime::of(loadOf(time.footprint)) : timeWithoutFitting(id);
  return time;
}

PathTime WorstCaseSteering::timeWithoutFitting(MethodId id) const {
  const MethodPrice& price = priceOf(id);
  const MethodPrice::Paths& paths = *price.paths;
  const MethodCache& cache = context_.target.cache();
  const bool keepsMethods = cache.policy != MethodCache::Policy::AlwaysMiss;

  std::vector<LoopRepeats> loopCosts = paths.loopCosts;
  std::vector<bool> fits(loopCosts.size());
  for (LoopId loop = 0; keepsMethods && loop < fits.size(); ++loop) {
    const LoopId parent = paths.loops[loop].parent;
    fits[loop] = parent != noLoop && fits[parent];
    if (fits[loop]) continue;
    CacheFootprint footprint(cache);
    for (const PricedCall& call : price.calls) {
      if (paths.loops.contains(loop, call.block)) addTargets(call, footprint);
    }
    if (footprint.blocks() > 0) footprint.add(id, price.words());
    fits[loop] = footprint.fits();
    if (fits[loop]) loopCosts[loop].entryCycles = loadOf(footprint);
  }

  // The method is loaded again whenever its callees have filled the rest of the cache.
  const double room = keepsMethods ? std::max(1.0, 1.0 + cache.blocks - cache.blocksFor(price.words())) : 1;
  const auto reload = static_cast<double>(returnMissCycles(context_.target, Type::Void, price.words()));
  std::vector<std::optional<PathTime>> costs = paths.costs;
  for (const PricedCall& call : price.calls) {
    if (!costs[call.block]) continue;
    const LoopId loop = paths.loops.loopOf(call.block);
    if (loop != noLoop && fits[loop]) {
      costs[call.block] = *costs[call.block] + calleeTime(call, &MethodTime::warm);
      continue;
    }
    CacheFootprint handler(cache);
    if (call.stated) handler.add(call.opcode, *call.stated);
    unsigned blocks = std::max(handler.blocks(), 1U);
    table_.forEachTarget(
        call, [&](MethodId callee) { blocks = std::max(blocks, times_[callee].footprint.blocks()); });
    costs[call.block] = *costs[call.block] + calleeTime(call, &MethodTime::cold) +
                        PathTime::of(reload * std::min(blocks / room, 1.0));
  }
  return LongestPaths(paths.graph, paths.loops, paths.order, costs, loopCosts).total() + PathTime::of(reload);
}

WorstCaseSteering::Reach WorstCaseSteering::reachOf(MethodId changed) const {
  if (positions_[changed] == notTimed) return {};
  Reach reach;
  std::vector<MethodId> level{changed};
  std::unordered_set<MethodId> seen{changed};
  for (unsigned distance = 0; distance <= levelsFollowed && !level.empty(); ++distance) {
    for (const MethodId callee : std::exchange(level, {})) {
      reach.calleesFirst.push_back(callee);
      for (const MethodId caller : callers_[callee]) {
        if (seen.insert(caller).second) level.push_back(caller);
      }
    }
  }
  std::ranges::sort(reach.calleesFirst, {}, [&](MethodId id) { return positions_[id]; });
  reach.callersBeyond = std::move(level);
  return reach;
}

void WorstCaseSteering::retime(const Reach& reach) {
  for (const MethodId id : reach.calleesFirst) times_[id] = timeOf(id);
}

void WorstCaseSteering::retimeAll() {
  for (const MethodId id : calleesFirst_) times_[id] = timeOf(id);
  hasStaleTimes_ = false;
}

double WorstCaseSteering::estimate(std::size_t entry) {
  if (hasStaleTimes_) retimeAll();
  return times_[entries_[entry].first].cold.hard;
}

WorstCaseSteering::Worths WorstCaseSteering::worthsOf(const Reach& reach) const {
  Worths worths = entries_;
  for (const MethodId caller : reach.callersBeyond) {
    if (!table_.isLive(caller)) continue;
    for (const PricedCall& call : table_.version(caller)->price.calls) {
      const double share =
          call.frequency / static_cast<double>(std::max<std::size_t>(call.targets->methods.size(), 1));
      table_.forEachTarget(call,
                           [&](MethodId callee) { worths.emplace_back(callee, weights_[caller] * share); });
    }
  }
  return worths;
}

double WorstCaseSteering::worthOf(const Worths& worths, PathTime MethodTime::* which,
                                  double softShare) const {
  double sum = 0;
  for (const auto& [id, worth] : worths) {
    const PathTime time = times_[id].*which;
    sum += worth * (softShare * time.soft + (1 - softShare) * time.hard);
  }
  return sum;
}

double WorstCaseSteering::gainOf(MethodId id, const Trial& trial) {
  constexpr double softShare = 0.75;
  const Reach reach = reachOf(id);
  // What earlier steps gained is not to be credited to this trial.
  if (hasStaleTimes_) retime(reach);
  const Worths worths = worthsOf(reach);
  const double before = worthOf(worths, &MethodTime::cold, softShare);
  const double hardBefore = worthOf(worths, &MethodTime::cold, 0);
  const double warmBefore = worthOf(worths, &MethodTime::warm, 0);

  const double load = loads_[id];
  tried_ = &trial.version->price;
  triedId_ = id;
  std::vector<MethodTime> replaced;
  replaced.reserve(reach.calleesFirst.size());
  for (const MethodId next : reach.calleesFirst)
    replaced.push_back(std::exchange(times_[next], timeOf(next)));
  const double gain = before - worthOf(worths, &MethodTime::cold, softShare);
  const double hardGain = hardBefore - worthOf(worths, &MethodTime::cold, 0);
  const bool isSlower = worthOf(worths, &MethodTime::warm, 0) > warmBefore;
  tried_ = nullptr;
  loads_[id] = load;
  for (std::size_t i = 0; i < replaced.size(); ++i) times_[reach.calleesFirst[i]] = std::move(replaced[i]);

  // Fewer paths also lower the smooth maximum, but that is worth nothing if the longest gets longer.
  if (isSlower) return std::min(gain, hardGain);
  return hardGain > 0 ? std::max(gain, hardGain / 2) : gain;
}

void WorstCaseSteering::noteChange(MethodId id) {
  if (positions_[id] != notTimed) noteCallsOf(id);
  const Reach reach = reachOf(id);
  retime(reach);
  hasStaleTimes_ |= !reach.callersBeyond.empty();
}

void WorstCaseSteering::noteHelper(const NewHelper& helper) {
  const bool counts = table_.version(helper.id)->price.paths.has_value();
  weights_.push_back(counts ? weights_[helper.caller] * helper.calls : 0);
  chanceOfLoad_.push_back(std::min(2 * chanceOfLoad_[helper.caller] * helper.calls, 1.0));
  times_.push_back(noTime());
  loads_.emplace_back();
  callers_.emplace_back();
  // It calls only what its source calls, and only its source and the callers of that call it.
  if (counts) calleesFirst_.insert(std::ranges::find(calleesFirst_, helper.source), helper.id);
  noteOrder();
  noteChange(helper.id);
}

void WorstCaseSteering::weigh(ssa::Function& function) const {
  const ssa::ControlFlow flow(function);
  const Symbol owner = function.method->owner;
  std::vector<std::optional<PathTime>> costs(function.blocks.size());
  for (const ssa::BlockId id : flow.order) {
    const ssa::Block& block = function.blocks[id];
    if (block.offPath) continue;
    double cycles =
        static_cast<double>(context_.cyclesOf(function, block.exit.opcode) + block.exit.operands.size());
    for (const ssa::Value value : block.body) {
      const Instruction instruction = function[value].asInstruction();
      double callee = 0;
      if (isInvoke(instruction.opcode)) {
        for (const Method* target : context_.calls.targets(owner, instruction).methods) {
          if (const std::optional<MethodId> known = table_.idOf(*target))
            callee = std::max(callee, times_[*known].warm.hard);
        }
      }
      cycles += static_cast<double>(context_.cyclesOf(owner, instruction) + function[value].operands.size()) +
                callee;
    }
    costs[id] = PathTime::of(cycles);
  }
  std::vector<LoopRepeats> loopCosts;
  for (const Loop& loop : flow.loops.loops()) {
    loopCosts.push_back(
        {static_cast<double>(function.blocks[loop.header].expectedBackEdges.value_or(usualBackEdges))});
  }

  const LongestPaths paths(flow.graph, flow.loops, flow.order, costs, loopCosts);
  reweigh(function, flow, [&](ssa::BlockId from, const ssa::Edge& edge) {
    const std::optional<PathTime> own = paths.onward(from, edge.target);
    if (!own) return 1e-6;
    double longest = own->hard;
    for (const ssa::BlockId other : flow.graph.successors(from))
      longest = std::max(longest, paths.onward(from, other).value_or(*own).hard);
    // A path that is short now may be the longest once the others have been improved.
    const double share = longest > 0 ? own->hard / longest : 1;
    return nearness(longest - own->hard) + 0.1 * share * share + 0.001;
  });
}

}  // namespace jopt
