#include "schedule/demands/demands.h"

#include <fmt/format.h>

#include "analysis/values/program/summary.h"
#include "support/error.h"
#include "targets/description/description.h"
#include "wcet/contention.h"
#include "wcet/ipet/entry_calls.h"
#include "wcet/ipet/ipet.h"
#include "wcet/model/running_code.h"
#include "wcet/results/assumptions.h"

namespace jopt {
namespace {

/// After a preemption each method can miss once more, but no more than the callers and a whole cache.
std::uint64_t reloadOf(const Target& target, std::span<const Route* const> routes) {
  const MethodCache& cache = target.cache();
  if (cache.policy == MethodCache::Policy::AlwaysHit) return 0;
  const auto missOf = [&](unsigned words) { return returnMissCycles(target, Type::Void, words); };
  std::map<const void*, std::uint64_t> misses;
  std::map<std::uint32_t, std::uint64_t> ofCallers;
  std::uint64_t deepest = 0;
  for (auto route = routes.rbegin(); route != routes.rend(); ++route) {
    const std::uint64_t own = misses[(*route)->shape] = missOf((*route)->shape->linked.words());
    std::uint64_t below = 0;
    for (const Arc& arc : (*route)->arcs) {
      if (arc.callee() != nullptr) below = std::max(below, ofCallers.at(arc.callee()->id));
      if (!arc.call || arc.call->handler == nullptr) continue;
      for (const unsigned& words : arc.call->handler->methodWords) misses[&words] = missOf(words);
    }
    deepest = std::max(deepest, ofCallers[(*route)->id] = (*route)->footprint.fits() ? 0 : own + below);
  }
  std::uint64_t sum = 0;
  for (const auto& [method, cycles] : misses) sum += cycles;
  return std::min(sum, deepest + cache.blocks * missOf(cache.bytes / 4 / cache.blocks));
}

class DemandFinder {
 public:
  DemandFinder(const Target& target, const Analyses& analyses, std::span<const Task> tasks, bool canCollect)
      : target_(target),
        description_(target.description()),
        tasks_(tasks),
        timed_(target, analyses.calls, analyses.effects, analyses.values,
               [&target, &analyses] { return longestLockWait(target, analyses); }),
        findings_(analyses.calls),
        collection_(canCollect ? timed_.collectionCycles() : 0),
        stacks_(timed_, collection_ != 0 ? description_.collector->stackWords : 0) {
    for (const Root& root : target.semantics().roots(timed_.program())) {
      if (root.concurrent && root.method->isStatic()) dispatcher_ = root.method;
    }
  }

  Demands run() && {
    for (std::size_t i = 0; i < tasks_.size(); ++i) build(i);
    buildScheduler();
    findings_.throwIfAny();
    for (std::size_t i = 0; i < tasks_.size(); ++i) result_.byTask.push_back(solve(tasks_[i], built_[i]));
    solveScheduler();
    addWhatLiesOnTop();
    if (std::ranges::any_of(result_.byTask, &Demand::collects)) result_.collection = collection_;
    return std::move(result_);
  }

 private:
  struct Built {
    RouteBuilder* builder;
    std::vector<const Route*> roots;
    RunningCode code;
    std::vector<RunningCode::Stretch> stretches;
  };

  RouteBuilder& addBuilder(const Method& entry, EntryRole role) {
    return builders_.emplace_back(timed_, entry, findings_, spendingOf, std::move(role));
  }

  /// The thread's own object, so that threads of one class each get what their constructor stored.
  CallState startOf(const Task& task) const {
    const CallState* afterSetUp = timed_.stateAfterSetUp(*task.root);
    CallState start{{ValueInfo::object(task.className)},
                    afterSetUp != nullptr ? afterSetUp->fields : KnownFields()};
    const ProgramSummary& summary = timed_.values().summary();
    const ProgramSummary::MethodEntry* maker = task.maker != nullptr ? summary.find(*task.maker) : nullptr;
    if (maker == nullptr || !maker->planned) return start;
    const Plan& plan = maker->planned->plan;
    for (const Step& step : plan.steps) {
      if (step.opcode != Opcode::invokespecial ||
          plan.function[step.node].instruction != task.constructorCall)
        continue;
      const auto made = maker->allocations.find(plan.function[step.node].operands[0]);
      const IdSet sites =
          made != maker->allocations.end() ? summary.sites().allOf(made->second.front()) : IdSet();
      if (!sites.empty()) start.arguments[0] = summary.sites().valueAt(sites);
    }
    return start;
  }

  RouteBuilder& builderFor(const Task& task) {
    if (task.kind == Task::Kind::Interrupt && dispatcher_ != nullptr)
      return addBuilder(*dispatcher_, {.body = task.method});
    EntryRole role{.body = task.isWrapped ? task.method : nullptr, .isThread = true};
    if (!task.className.empty()) role.start = startOf(task);
    return addBuilder(*task.root, std::move(role));
  }

  void build(std::size_t position) {
    const Task& task = tasks_[position];
    RouteBuilder& builder = builderFor(task);
    std::vector<const Route*> roots;
    if (task.hasJobs()) {
      roots = builder.buildEntry();
    } else {
      builder.walkEntry();
    }
    Built& built = built_.emplace_back(Built{&builder, std::move(roots), RunningCode(builder, stacks_)});
    const auto canBeBlocked = [](const Task& other) {
      return other.hasJobs() && other.kind != Task::Kind::MainLoop;
    };
    if (task.kind != Task::Kind::Interrupt && std::ranges::none_of(tasks_.first(position), canBeBlocked))
      return;
    built.stretches = built.code.stretches();
    for (const auto& [walk, start, route] : built.stretches) {
      if (route != nullptr) builder.diagnose(*route);
      if (route != nullptr || task.hasJobs()) continue;
      findings_.noBound(
          walk->visit,
          {start,
           fmt::format("interrupts may stay off from here on, and {} has no job that would end that",
                       displayName(task.method->ref())),
           "Turn them on again in the same method. If it does not get there, put `// @WCA never` on the "
           "line."});
    }
  }

  void buildScheduler() {
    const auto threads = static_cast<std::size_t>(
        std::ranges::count_if(tasks_, [](const Task& task) { return task.priority.has_value(); }));
    if (threads == 0) return;
    const Method* scheduler =
        timed_.program().resolveMethod({description_.threads->schedulerClass, Symbol("run"), Symbol("()V")});
    if (scheduler == nullptr || dispatcher_ == nullptr)
      throw NoBound("the runtime has no scheduler that the target describes");
    schedulerOperands_ = scheduler->code->maxStack;
    for (std::size_t passed = 0; passed <= threads; ++passed) {
      RouteBuilder& builder = addBuilder(*dispatcher_, {.body = scheduler, .threadsPassed = passed});
      for (const Route* route : builder.buildEntry()) schedulers_.push_back(route);
    }
  }

  std::uint64_t cyclesOf(const Route& route, EntryCall call) const {
    const std::optional<std::uint64_t> cycles =
        Ipet(target_, route, Ipet::Measure::Cycles, call).optimum().count();
    if (cycles.value_or(INT64_MAX) > INT64_MAX >> 12)
      throw NoBound(
          fmt::format("the bound of {} is too large for a schedule", displayName(route.shape->method.ref())));
    return *cycles;
  }

  EntryCall callOf(const MethodShape& entry) const {
    if (&entry.method != dispatcher_) return dearestCallOf(timed_, entry);
    return {target_.cycles(jop::interrupt).value_or(0),
            target_.missCycles(jop::interrupt, entry.linked.words())};
  }

  Demand solve(const Task& task, Built& built) {
    Demand demand{.blocking = {built.code.longestBytecode()},
                  .stack = built.code.stack(),
                  .collects = built.code.collects()};
    for (const Route* root : built.roots) {
      Spending spent = countsOf(target_, *root);
      spent.cycles = cyclesOf(*root, callOf(*root->shape));
      demand.job.raiseTo(spent);
    }
    if (task.kind == Task::Kind::MainLoop)
      demand.job.cycles += knownCallerReloadOf(timed_, *built.builder->entry().shape);
    std::vector<const Route*> used = built.roots;
    std::ranges::copy(built.builder->partsOfJobs(), std::back_inserter(used));
    demand.reload = reloadOf(target_, routesBelow(used));
    for (const auto& [walk, start, route] : built.stretches) {
      if (route != nullptr) used.push_back(route);
      const std::uint64_t cycles = route != nullptr ? cyclesOf(*route, {}) : demand.job.cycles;
      if (cycles > demand.blocking.cycles)
        demand.blocking = {cycles, &walk->shape->method, walk->shape->placeOf(start)};
    }
    demand.enablesInterrupts = !built.stretches.empty();
    EntryBound rests;
    addAssumptions(*built.builder, routesBelow(used), rests);
    demand.facts = std::move(rests.facts);
    if (task.kind != Task::Kind::Interrupt) demand.stack = stacks_.above(*task.root) + demand.stack;
    if (demand.stack.recursion) {
      throw NoBound(
          fmt::format("the stack of {} has no bound, since {} is recursive. State its depth, as in `// @WCA "
                      "recursion <= 10`.",
                      displayName(task.method->ref()), displayName(*demand.stack.recursion)));
    }
    return demand;
  }

  void solveScheduler() {
    for (const Route* route : schedulers_)
      result_.switches.byThreadsPassed.push_back(cyclesOf(*route, callOf(*route->shape)));
    for (const MachineOpcode copy : {jop::saveStack, jop::restoreStack}) {
      if (description_.timings[copy])
        result_.switches.perWord =
            std::max(result_.switches.perWord, description_.timings[copy]->cyclesPerWord);
    }
  }

  /// Each handler turns the interrupts on before it returns, so all of them can lie on one another. The
  /// scheduler can lie on itself, if the timer fires while it runs.
  void addWhatLiesOnTop() {
    StackChain top;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (tasks_[i].kind == Task::Kind::Interrupt) top = top + result_.byTask[i].stack;
    }
    std::uint64_t forRestoring = 0;
    if (!schedulers_.empty()) {
      const StackChain& scheduler = stacks_.below(builders_.back().entry());
      top = top + scheduler;
      top.words += scheduler.words - 2 * schedulerOperands_;
      forRestoring = description_.threads->restoreWords + schedulerOperands_;
      StackChain& main = result_.byTask.back().stack;
      main.words = std::max(main.words, description_.threads->idleWords);
    }
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      Demand& demand = result_.byTask[i];
      if (tasks_[i].kind == Task::Kind::Interrupt) continue;
      demand.stack = demand.stack + top;
      demand.savedWords = demand.stack.words + ImageFormat::stackRegisters + 1;
      demand.stack.words += forRestoring;
    }
    // Nothing lies on the set-up, and the heap is not full yet.
    StackChains ofSetUp(timed_, 0);
    result_.byTask.back().stack.raiseTo(ofSetUp.above(*tasks_.back().root) +
                                        ofSetUp.below(built_.back().builder->entry()));
  }

  const Target& target_;
  const Description& description_;
  std::span<const Task> tasks_;
  TimedProgram timed_;
  BoundFindings findings_;
  std::uint64_t collection_;
  StackChains stacks_;
  const Method* dispatcher_ = nullptr;
  std::deque<RouteBuilder> builders_;
  std::deque<Built> built_;
  std::vector<const Route*> schedulers_;  ///< By the threads that it passes.
  std::uint64_t schedulerOperands_ = 0;
  Demands result_;
};

}  // namespace

Demands boundDemands(const Target& target, const Analyses& analyses, std::span<const Task> tasks,
                     bool canCollect) {
  return DemandFinder(target, analyses, tasks, canCollect).run();
}

}  // namespace jopt
