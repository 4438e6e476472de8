#include "optimizer/goals/worst_case.h"

#include <algorithm>
#include <utility>

#include "optimizer/goals/probabilities.h"
#include "targets/prices.h"

namespace jopt {

WorstCaseSteering::WorstCaseSteering(const MethodTable& table, const Context& context,
                                     std::vector<std::pair<MethodId, double>> entries)
    : table_(table),
      context_(context),
      entries_(std::move(entries)),
      times_(table.size()),
      loads_(table.size() + 256) {
  const MethodCache& cache = context.target.cache();
  for (unsigned opcode = 0; opcode < 256; ++opcode) {
    const StatedHandler* stated = context.target.statedHandler(opcode);
    if (!stated) continue;
    for (const unsigned words : stated->methodWords) {
      loads_[table.size() + opcode].blocks += cache.blocksFor(words);
      loads_[table.size() + opcode].cycles += static_cast<double>(context.target.missCycles(opcode, words));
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
  for (const MethodId id : calleesFirst_) times_[id] = timeOf(id);
}

WorstCaseSteering::Load WorstCaseSteering::loadOf(const Methods& methods) const {
  Load sum;
  for (std::size_t i = methods.find_first(); i != Methods::npos; i = methods.find_next(i)) {
    sum.blocks += loads_[i].blocks;
    sum.cycles += loads_[i].cycles;
  }
  return sum;
}

void WorstCaseSteering::addTargets(const PricedCall& call, Methods& footprint) const {
  if (call.frequency == 0) return;
  if (call.stated) footprint.set(table_.size() + call.opcode);
  table_.forEachTarget(call, [&](MethodId callee) {
    if (!times_[callee].footprint.empty()) footprint |= times_[callee].footprint;
  });
}

PathTime WorstCaseSteering::calleeTime(const PricedCall& call, PathTime MethodTime::* which) const {
  std::optional<PathTime> longest;
  table_.forEachTarget(call, [&](MethodId callee) {
    longest = longest ? longer(*longest, times_[callee].*which) : times_[callee].*which;
  });
  return longest.value_or(
      PathTime::of(which == &MethodTime::cold ? loads_[table_.size() + call.opcode].cycles : 0));
}

WorstCaseSteering::MethodTime WorstCaseSteering::timeOf(MethodId id) {
  const MethodPrice& price = priceOf(id);
  const Target& target = context_.target;
  const std::uint64_t miss =
      price.calls.empty() ? target.missCycles(static_cast<MachineOpcode>(Opcode::invokestatic), price.words())
                          : returnMissCycles(target, Type::Void, price.words());
  loads_[id] = {target.cache().blocksFor(price.words()), static_cast<double>(miss) * chanceOfLoad_[id]};

  MethodTime time{.footprint = Methods(loads_.size())};
  time.footprint.set(id);
  const MethodPrice::Paths& paths = *price.paths;
  std::vector<std::optional<PathTime>> costs = paths.costs;
  for (const PricedCall& call : price.calls) {
    addTargets(call, time.footprint);
    if (costs[call.block]) costs[call.block] = *costs[call.block] + calleeTime(call, &MethodTime::warm);
  }
  time.warm = LongestPaths(paths.graph, paths.loops, paths.order, costs, paths.loopCosts).total();
  const Load load = loadOf(time.footprint);
  time.blocks = load.blocks;
  const bool fits =
      load.blocks <= target.cache().blocks && target.cache().policy != MethodCache::Policy::AlwaysMiss;
  if (target.cache().policy == MethodCache::Policy::AlwaysHit) {
    time.cold = time.warm;
  } else {
    time.cold = fits ? time.warm + PathTime::of(load.cycles) : timeWithoutFitting(id);
  }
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
    Methods footprint(loads_.size());
    for (const PricedCall& call : price.calls) {
      if (paths.loops.contains(loop, call.block)) addTargets(call, footprint);
    }
    if (footprint.any()) footprint.set(id);
    const Load load = loadOf(footprint);
    fits[loop] = load.blocks <= cache.blocks;
    if (fits[loop]) loopCosts[loop].entryCycles = load.cycles;
  }

  // The method is loaded again whenever its callees have filled the rest of the cache.
  const double room = keepsMethods ? std::max(1.0, 1.0 + cache.blocks - loads_[id].blocks) : 1;
  const auto reload = static_cast<double>(returnMissCycles(context_.target, Type::Void, price.words()));
  std::vector<std::optional<PathTime>> costs = paths.costs;
  for (const PricedCall& call : price.calls) {
    if (!costs[call.block]) continue;
    const LoopId loop = paths.loops.loopOf(call.block);
    if (loop != noLoop && fits[loop]) {
      costs[call.block] = *costs[call.block] + calleeTime(call, &MethodTime::warm);
      continue;
    }
    unsigned blocks = std::max(loads_[table_.size() + call.opcode].blocks, 1U);
    table_.forEachTarget(call, [&](MethodId callee) { blocks = std::max(blocks, times_[callee].blocks); });
    costs[call.block] = *costs[call.block] + calleeTime(call, &MethodTime::cold) +
                        PathTime::of(reload * std::min(blocks / room, 1.0));
  }
  return LongestPaths(paths.graph, paths.loops, paths.order, costs, loopCosts).total() + PathTime::of(reload);
}

std::vector<std::pair<MethodId, WorstCaseSteering::MethodTime>> WorstCaseSteering::retime(MethodId changed) {
  std::vector<std::pair<MethodId, MethodTime>> replaced;
  for (const MethodId id : calleesFirst_) {
    if (times_[id].footprint.test(changed)) replaced.emplace_back(id, std::exchange(times_[id], timeOf(id)));
  }
  return replaced;
}

double WorstCaseSteering::worthOfEntries(PathTime MethodTime::* which, double softShare) const {
  double sum = 0;
  for (const auto& [entry, worth] : entries_) {
    const PathTime time = times_[entry].*which;
    sum += worth * (softShare * time.soft + (1 - softShare) * time.hard);
  }
  return sum;
}

double WorstCaseSteering::gainOf(MethodId id, const Trial& trial) {
  constexpr double softShare = 0.75;
  const double before = worthOfEntries(&MethodTime::cold, softShare);
  const double hardBefore = worthOfEntries(&MethodTime::cold, 0);
  const double warmBefore = worthOfEntries(&MethodTime::warm, 0);
  const Load load = loads_[id];
  tried_ = &trial.version->price;
  triedId_ = id;
  auto replaced = retime(id);
  const double gain = before - worthOfEntries(&MethodTime::cold, softShare);
  const double hardGain = hardBefore - worthOfEntries(&MethodTime::cold, 0);
  const bool isSlower = worthOfEntries(&MethodTime::warm, 0) > warmBefore;
  tried_ = nullptr;
  loads_[id] = load;
  for (auto& [changed, time] : replaced) times_[changed] = std::move(time);
  // Fewer paths also lower the smooth maximum, but that is worth nothing if the longest gets longer.
  if (isSlower) return std::min(gain, hardGain);
  return hardGain > 0 ? std::max(gain, hardGain / 2) : gain;
}

void WorstCaseSteering::noteChange(MethodId id) {
  retime(id);
}

void WorstCaseSteering::noteHelper(const NewHelper& helper) {
  const bool counts = table_.version(helper.id)->price.paths.has_value();
  weights_.push_back(counts ? weights_[helper.caller] * helper.calls : 0);
  chanceOfLoad_.push_back(std::min(2 * chanceOfLoad_[helper.caller] * helper.calls, 1.0));
  times_.emplace_back();
  loads_.emplace(loads_.begin() + helper.id);
  // It calls only what its source calls, and only its source and the callers of that call it.
  if (counts) calleesFirst_.insert(std::ranges::find(calleesFirst_, helper.source), helper.id);
  // The bits of the handlers have moved.
  for (MethodTime& time : times_) time.footprint.clear();
  for (const MethodId id : calleesFirst_) times_[id] = timeOf(id);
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
