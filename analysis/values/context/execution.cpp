#include "analysis/values/context/execution.h"

#include "analysis/values/context/loop_exits.h"
#include "analysis/values/engine/trip_count.h"

namespace jopt {
namespace {

/// Enough for a loop that shifts a long away, and for a few more.
constexpr unsigned mostUncertainIterations = 130;
/// Loops this short are always worth running.
constexpr std::uint64_t fewIterations = 16;

std::uint64_t saturatedSum(std::uint64_t a, std::uint64_t b) {
  return b > unboundedCount - a ? unboundedCount : a + b;
}

std::uint64_t saturatedProduct(std::uint64_t a, std::uint64_t b) {
  return a != 0 && b > unboundedCount / a ? unboundedCount : a * b;
}

class AbstractExecutor {
 public:
  AbstractExecutor(const Evaluation& invariant, const std::vector<bool>& throwing,
                   std::span<const StepIndex> watched)
      : invariant_(invariant),
        plan_(invariant.plan()),
        tree_(plan_.flow.loops),
        throwing_(throwing),
        state_(invariant),
        exits_(LoopExits::of(plan_)),
        loops_(tree_.loops().size()),
        watched_(plan_.blocks.size()) {
    state_.stayWithin(&invariant);
    const bool assumesNoFaults = invariant.rules().assumesNoFaults;
    // JOP takes the length of null, and the fault that a handler waits for comes only later.
    state_.setRules({.faultsEndPaths = true,
                     .assumesNoFaults = assumesNoFaults,
                     .nullHasLength = !assumesNoFaults && !plan_.faultsAreExceptions()});
    for (const StepIndex step : watched)
      watched_[plan_.slots[plan_.steps[step].result].block].push_back(step);
    counts_.blocks.resize(plan_.blocks.size());
    counts_.isEdgeTaken.resize(plan_.edges.size());
    counts_.operands.assign(plan_.operands.size(), ValueInfo::none());
    counts_.loops.resize(loops_.size());
    for (LoopId loop = loops_.size(); loop-- > 0;) measure(loop);
  }

  ExecutionCounts run(std::uint64_t budget) && {
    runBlocks(noLoop, {1, 1, budget});
    return std::move(counts_);
  }

 private:
  using Inputs = Evaluation::Inputs;

  struct LoopState {
    std::uint64_t steps = 0;           ///< Of one pass.
    bool isWorthRunning = true;        ///< False once running it has told no more than its trip count did.
    bool hasOnlyCounterTests = false;  ///< And no other branch.
    std::vector<std::uint64_t> backEdges;  ///< Like OfLoop::forEachEntry, for the entry under way.
  };

  /// What one pass over the blocks of a loop stands for.
  struct Pass {
    std::uint64_t inCall;
    std::uint64_t inEntry;
    std::uint64_t budget;  ///< For each loop within.
  };

  /// The iterations of one entry, from 0.
  struct Progress {
    std::uint64_t iteration = 0;
    std::optional<std::uint64_t> firstExit;
    std::optional<std::uint64_t> lastExit;
    unsigned uncertain = 0;
  };

  std::uint64_t stepsOf(ssa::BlockId block) const {
    const Plan::Block& planned = plan_.blocks[block];
    const bool hasEdges = planned.edges.begin < planned.edges.end;
    return 2 + (hasEdges ? plan_.edges[planned.edges.end - 1].steps.end : planned.steps.end) -
           planned.steps.begin;
  }

  void measure(LoopId loop) {
    LoopState& own = loops_[loop];
    std::size_t size = 1;
    for (const LoopId child : tree_[loop].children) size += loops_[child].backEdges.size();
    own.backEdges.resize(size);
    counts_.loops[loop].forEachEntry.resize(size);
    own.hasOnlyCounterTests = size == 1;
    const auto& tests = plan_.inductions[loop].counterTests;
    for (const ssa::BlockId block : plan_.blocksOf(loop)) {
      own.steps += stepsOf(block);
      if (plan_.function.blocks[block].exit.edges.size() > 1 &&
          std::ranges::find(tests, block, &CounterTest::block) == tests.end()) {
        own.hasOnlyCounterTests = false;
      }
    }
  }

  void count(ssa::BlockId block, std::uint64_t times) {
    if (!state_.isReached(block)) return;
    counts_.stepsSpent += stepsOf(block);
    counts_.blocks[block] = saturatedSum(counts_.blocks[block], times);
    throwsSeen_ += throwing_[block] ? 1 : 0;
    for (EdgeIndex edge = plan_.blocks[block].edges.begin; edge < plan_.blocks[block].edges.end; ++edge) {
      if (state_.isFeasible(edge)) counts_.isEdgeTaken[edge] = true;
    }
    for (const StepIndex index : watched_[block]) {
      if (!state_.hasRun(index)) continue;
      std::size_t position = plan_.steps[index].firstOperand;
      for (const Slot operand : plan_.operandsOf(plan_.steps[index])) {
        counts_.operands[position] = join(counts_.operands[position], state_[operand]);
        ++position;
      }
    }
  }

  /// The header's phis are set.
  void runBlocks(LoopId region, const Pass& pass) {
    const auto blocks = plan_.blocksOf(region);
    for (std::size_t i = 0; i < blocks.size();) {
      const LoopId loop = tree_.loopOf(blocks[i]);
      if (loop != region) {
        runLoop(loop, pass);
        i += plan_.blocksOf(loop).size();
        continue;
      }
      i == 0 ? state_.evaluateBody(blocks[i], nullptr) : state_.evaluate(blocks[i], nullptr);
      count(blocks[i++], pass.inCall);
    }
  }

  /// Evaluates the loop once for all iterations, and counts nothing.
  void survey(LoopId loop) {
    counts_.stepsSpent += loops_[loop].steps;
    for (const ssa::BlockId block : plan_.blocksOf(loop)) {
      if (tree_.loopHeadedBy(block) == noLoop) {
        state_.evaluate(block, nullptr);
      } else if (isEntered(block)) {
        for (const ssa::Value phi : plan_.function.blocks[block].phis) state_[phi] = invariant_[phi];
        state_.evaluateBody(block, nullptr);
      } else {
        state_.skip(block);
      }
    }
  }

  bool isEntered(ssa::BlockId header) const {
    return invariant_.isReached(header) && state_.hasInput(header, Inputs::Entries);
  }

  PhiValues inputs(ssa::BlockId header, Inputs from) const {
    PhiValues values;
    for (const ssa::Value phi : plan_.function.blocks[header].phis) {
      values.push_back(meet(state_.input(header, values.size(), from), invariant_[phi]));
    }
    return values;
  }

  /// After a survey.
  PhiValues phisOfAllIterations(LoopId loop, const std::optional<TripCount>& trips) const {
    PhiValues values;
    for (const ssa::Value phi : plan_.function.blocks[tree_[loop].header].phis) {
      ValueInfo value = invariant_[phi];
      if (trips)
        value.range = meet(value.range, rangeAfterTrips(state_, loop, values.size(), trips->backEdges));
      values.push_back(value);
    }
    return values;
  }

  /// Returns how many ways out of the loop there were.
  unsigned runIteration(LoopId loop, const PhiValues& phis, const Pass& pass) {
    const auto throwsBefore = throwsSeen_;
    state_.setPhis(tree_[loop].header, phis);
    runBlocks(loop, pass);
    return exits_[loop].collect(state_) + (throwsSeen_ == throwsBefore ? 0 : 1);
  }

  static bool isPossible(const PhiValues& phis) { return std::ranges::none_of(phis, &ValueInfo::isNone); }

  static bool covers(const PhiValues& wider, const PhiValues& narrower) {
    return std::ranges::equal(wider, narrower,
                              [](const ValueInfo& a, const ValueInfo& b) { return join(a, b) == a; });
  }

  /// Runs single iterations, and returns whether that got to the end. `bound` is on the back edges.
  bool iterate(LoopId loop, PhiValues phis, std::uint64_t bound, const Pass& outer, Progress& progress) {
    const ssa::BlockId header = tree_[loop].header;
    const std::uint64_t rounds = saturatedSum(bound, 1);
    const std::uint64_t passes = tree_[loop].children.empty() ? 1 : 3;
    const bool fits = saturatedProduct(rounds, loops_[loop].steps * passes) <= outer.budget;
    const Pass pass{outer.inCall, 1, outer.budget / (fits ? rounds : fewIterations)};
    const std::uint64_t spentAtLast = counts_.stepsSpent + outer.budget;
    while (true) {
      if (runIteration(loop, phis, pass) != 0) {
        progress.firstExit = progress.firstExit.value_or(progress.iteration);
        progress.lastExit = progress.iteration;
        ++progress.uncertain;
      }
      if (progress.iteration == bound || !state_.hasInput(header, Inputs::BackEdges)) return true;
      PhiValues next = inputs(header, Inputs::BackEdges);
      if (!isPossible(next)) return true;
      ++progress.iteration;
      // An iteration that can do all that the one before did is followed by another such.
      if (covers(next, phis)) return false;
      if (!fits && (counts_.stepsSpent > spentAtLast || progress.uncertain > mostUncertainIterations))
        return false;
      phis = std::move(next);
    }
  }

  /// Whether each block that can run at all did so in each iteration but the last.
  bool ranThroughout(LoopId loop, const std::vector<std::uint64_t>& before, std::uint64_t times) const {
    return std::ranges::equal(plan_.blocksOf(loop), before, [&](ssa::BlockId block, std::uint64_t earlier) {
      return !invariant_.isReached(block) || counts_.blocks[block] - earlier >= times;
    });
  }

  void runLoop(LoopId loop, const Pass& outer) {
    const ssa::BlockId header = tree_[loop].header;
    const PhiValues first = inputs(header, Inputs::Entries);
    if (!isEntered(header) || !isPossible(first)) {
      for (const ssa::BlockId block : plan_.blocksOf(loop)) state_.skip(block);
      return;
    }
    survey(loop);
    const auto trips = deriveTripCount(state_, loop);
    const std::uint64_t bound = trips && !trips->isVague ? trips->backEdges : unboundedCount;
    const PhiValues all = phisOfAllIterations(loop, trips);
    LoopState& own = loops_[loop];
    std::ranges::fill(own.backEdges, 0);
    exits_[loop].reset();

    Progress progress;
    bool isDone = false;
    const bool isPlain = own.hasOnlyCounterTests && bound > fewIterations && bound != unboundedCount;
    if (own.isWorthRunning && !isPlain) {
      std::vector<std::uint64_t> before;
      for (const ssa::BlockId block : plan_.blocksOf(loop)) before.push_back(counts_.blocks[block]);
      isDone = iterate(loop, first, bound, outer, progress);
      const bool toldNothing = bound > fewIterations && own.backEdges.size() == 1 &&
                               progress.lastExit == bound &&
                               ranThroughout(loop, before, saturatedProduct(bound, outer.inCall));
      own.isWorthRunning = isDone && !toldNothing;
    }
    if (!isDone && isPossible(all)) {
      const std::uint64_t rest = bound == unboundedCount ? bound : bound - progress.iteration + 1;
      const unsigned exits =
          runIteration(loop, all, {saturatedProduct(outer.inCall, rest), rest, outer.budget});
      const bool isExact = trips && trips->isExact && exits == 1;
      progress.firstExit = progress.firstExit.value_or(isExact ? bound : progress.iteration);
      progress.lastExit = bound;
    }
    exits_[loop].deliver(state_);
    // Iterations after the last chance to leave can only end in a fault.
    own.backEdges[0] = progress.lastExit.value_or(progress.iteration);
    counts_.loops[loop].least = std::min(counts_.loops[loop].least, progress.firstExit.value_or(0));
    recordEntry(loop, outer);
  }

  void recordEntry(LoopId loop, const Pass& outer) {
    const LoopId parent = tree_[loop].parent;
    const auto& backEdges = loops_[loop].backEdges;
    for (std::size_t i = 0; i < backEdges.size(); ++i) {
      std::uint64_t& most = counts_.loops[loop].forEachEntry[i];
      most = std::max(most, backEdges[i]);
      std::uint64_t& total = parent == noLoop ? counts_.loops[loop + i].forEachCall
                                              : loops_[parent].backEdges[loop - parent + i];
      total = saturatedSum(total, saturatedProduct(backEdges[i], outer.inEntry));
    }
  }

  const Evaluation& invariant_;
  const Plan& plan_;
  const LoopTree& tree_;
  const std::vector<bool>& throwing_;
  Evaluation state_;
  std::vector<LoopExits> exits_;
  std::vector<LoopState> loops_;
  std::vector<std::vector<StepIndex>> watched_;
  ExecutionCounts counts_;
  std::uint64_t throwsSeen_ = 0;
};

/// What the invariant says by itself.
ExecutionCounts countsOfInvariant(const Evaluation& invariant) {
  const Plan& plan = invariant.plan();
  ExecutionCounts counts;
  for (ssa::BlockId block = 0; block < plan.blocks.size(); ++block)
    counts.blocks.push_back(invariant.isReached(block) ? unboundedCount : 0);
  for (EdgeIndex edge = 0; edge < plan.edges.size(); ++edge)
    counts.isEdgeTaken.push_back(invariant.isFeasible(edge));
  for (LoopId loop = 0; loop < plan.flow.loops.loops().size(); ++loop) {
    const auto trips = deriveTripCount(invariant, loop);
    counts.loops.push_back(
        {{trips && !trips->isVague ? trips->backEdges : unboundedCount}, unboundedCount, 0});
  }
  return counts;
}

}  // namespace

ExecutionCounts executeAbstractly(const Evaluation& invariant, const std::vector<bool>& throwing,
                                  std::span<const StepIndex> watched, std::uint64_t budget) {
  const Plan& plan = invariant.plan();
  if (plan.flow.loops.loops().empty() || !plan.flow.loops.isReducible()) return countsOfInvariant(invariant);
  ExecutionCounts counts = AbstractExecutor(invariant, throwing, watched).run(budget);
  for (LoopId loop = 0; loop < counts.loops.size(); ++loop) {
    const LoopId parent = plan.flow.loops[loop].parent;
    if (parent == noLoop) continue;
    std::uint64_t& total = counts.loops[parent].forEachEntry[loop - parent];
    total = std::min(total, deriveTripsWithinParent(invariant, loop).value_or(total));
  }
  // If every path faults, then the assumption that none does is worth nothing.
  const bool canEnd = std::ranges::any_of(plan.order, [&](ssa::BlockId block) {
    return counts.blocks[block] != 0 && plan.function.blocks[block].exit.edges.empty();
  });
  return canEnd ? counts : countsOfInvariant(invariant);
}

}  // namespace jopt
