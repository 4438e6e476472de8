#include "ir/ssa/frequency.h"

#include <algorithm>

namespace jopt::ssa {
namespace {

constexpr double guessedBackEdges = 10;
constexpr double endlessLoopRounds = 1000;
constexpr double greatestFrequency = 1e100;

// The weights of edges, after Ball and Larus, "Branch prediction for free" (1993).
constexpr double exceptionWeight = 1e-6;
constexpr double throwWeight = 1e-3;
constexpr double nullWeight = 0.25;
constexpr double equalityWeight = 0.5;
constexpr double negativeWeight = 0.5;

class ProbabilityEstimator {
 public:
  ProbabilityEstimator(Function& function, const ControlFlow& flow)
      : function_(function),
        flow_(flow),
        loops_(flow.loops),
        doomed_(function.blocks.size()),
        repeats_(loops_.loops().size()) {}

  void run() {
    for (auto block = flow_.order.rbegin(); block != flow_.order.rend(); ++block)
      doomed_[*block] = mustThrow(*block);
    for (LoopId loop = 0; loop < repeats_.size(); ++loop) repeats_[loop].rounds = expectedBackEdges(loop) + 1;
    for (const BlockId block : flow_.order) {
      if (isLoopTest(block)) ++repeats_[loops_.loopOf(block)].tests;
    }
    for (const BlockId block : flow_.order) estimate(block);
  }

 private:
  struct Repeat {
    double rounds = 1;  ///< How often the header runs for each entry.
    unsigned tests = 0;
    unsigned testsDone = 0;
  };

  bool mustThrow(BlockId block) const {
    const Exit& exit = function_.blocks[block].exit;
    return !isReturn(exit.opcode) &&
           std::ranges::all_of(exit.edges, [&](const Edge& edge) { return isRare(edge); });
  }

  bool isRare(const Edge& edge) const { return edge.exceptional || doomed_[edge.target]; }

  double expectedBackEdges(LoopId loop) const {
    const Block& header = function_.blocks[loops_[loop].header];
    std::optional<double> least = header.expectedBackEdges;
    for (const FactId id : header.backEdgeMarks) {
      const Fact& fact = function_.facts.bounds[id];
      const std::optional<std::uint64_t> limit = plainCountOf(fact.limit);
      if (!limit) continue;
      auto count = static_cast<double>(*limit);
      for (LoopId at = loop; loops_[at].header != fact.scope && loops_[at].parent != noLoop;) {
        at = loops_[at].parent;
        if (!fact.perIteration || loops_[at].header != fact.scope)
          count /= std::max(repeats_[at].rounds - 1, 1.0);
      }
      least = std::min(least.value_or(count), count);
    }
    return least.value_or(guessedBackEdges);
  }

  /// Whether the block can leave its innermost loop, and no other, in the ordinary way.
  bool isLoopTest(BlockId block) const {
    const LoopId loop = loops_.loopOf(block);
    return std::ranges::any_of(function_.blocks[block].exit.edges, [&](const Edge& edge) {
      return !isRare(edge) && !loops_.contains(loop, edge.target) &&
             loops_.contains(loops_[loop].parent, edge.target);
    });
  }

  double weightOf(const Exit& exit, std::size_t index) const {
    const Edge& edge = exit.edges[index];
    if (isRare(edge)) return edge.exceptional ? exceptionWeight : throwWeight;
    if (!isConditionalBranch(exit.opcode)) return 1;
    const Opcode holds = index == 0 ? exit.opcode : negated(exit.opcode);
    if (holds == Opcode::if_acmpeq) return nullWeight;
    const bool againstZero = function_.intConstant(exit.operands[1]) == 0;
    if (holds == Opcode::if_icmpeq && !againstZero) return equalityWeight;
    return holds == Opcode::if_icmplt && againstZero ? negativeWeight : 1;
  }

  /// The tests of a loop share the chance of leaving it, so that it repeats as often as expected.
  double chanceOfLeaving(BlockId block) {
    if (isLoopTest(block)) {
      Repeat& repeat = repeats_[loops_.loopOf(block)];
      return 1 / (repeat.tests * repeat.rounds - repeat.testsDone++);
    }
    double rounds = 2;
    for (LoopId loop = loops_.loopOf(block); loop != noLoop; loop = loops_[loop].parent)
      rounds *= repeats_[loop].rounds;
    return 1 / rounds;
  }

  void estimate(BlockId block) {
    Exit& exit = function_.blocks[block].exit;
    const auto leaves = [&](const Edge& edge) {
      return !isRare(edge) && !loops_.contains(loops_.loopOf(block), edge.target);
    };
    double leaving = 0;
    double staying = 0;
    for (std::size_t i = 0; i < exit.edges.size(); ++i)
      (leaves(exit.edges[i]) ? leaving : staying) += weightOf(exit, i);
    const double chance = leaving == 0 ? 0 : chanceOfLeaving(block);
    for (std::size_t i = 0; i < exit.edges.size(); ++i) {
      const double share = leaves(exit.edges[i]) ? chance / leaving : (1 - chance) / staying;
      exit.edges[i].probability = std::max<Probability>(1, weightOf(exit, i) * share * certain);
    }
    normalizeProbabilities(exit);
  }

  Function& function_;
  const ControlFlow& flow_;
  const LoopTree& loops_;
  std::vector<bool> doomed_;
  std::vector<Repeat> repeats_;
};

/// Wu and Larus, "Static branch frequency and program profile analysis" (1994). What enters an irreducible
/// loop from the side is taken to enter at its header.
class FrequencyPropagator {
 public:
  FrequencyPropagator(const Function& function, const ControlFlow& flow)
      : function_(function),
        flow_(flow),
        frequencies_(function.blocks.size()),
        rounds_(flow.loops.loops().size(), 1) {}

  std::vector<double> run() && {
    for (LoopId loop = rounds_.size(); loop-- > 0;) {
      const double leaving = 1 - propagate(flow_.loops[loop].vertices, loop);
      rounds_[loop] = leaving < 1e-12 ? endlessLoopRounds : 1 / leaving;
    }
    propagate(flow_.order, noLoop);
    return std::move(frequencies_);
  }

 private:
  BlockId entryOf(BlockId from, BlockId to) const {
    for (LoopId loop = flow_.loops.loopOf(to); !flow_.loops.contains(loop, from);
         loop = flow_.loops[loop].parent) {
      to = flow_.loops[loop].header;
    }
    return to;
  }

  /// Runs the first block once, and returns how much of that comes back to it.
  double propagate(const std::vector<BlockId>& blocks, LoopId region) {
    for (const BlockId block : blocks) frequencies_[block] = 0;
    frequencies_[blocks.front()] = 1;
    double returning = 0;
    for (const BlockId block : blocks) {
      if (const LoopId loop = flow_.loops.loopHeadedBy(block); loop != noLoop) {
        frequencies_[block] = std::min(frequencies_[block] * rounds_[loop], greatestFrequency);
      }
      for (const Edge& edge : function_.blocks[block].exit.edges) {
        const double taken = frequencies_[block] * edge.probability / certain;
        if (edge.target == blocks.front()) {
          returning += taken;
        } else if (flow_.loops.contains(region, edge.target) && !flow_.loops.isBackEdge(block, edge.target)) {
          frequencies_[entryOf(block, edge.target)] += taken;
        }
      }
    }
    return returning;
  }

  const Function& function_;
  const ControlFlow& flow_;
  std::vector<double> frequencies_;
  std::vector<double> rounds_;
};

}  // namespace

void estimateProbabilities(Function& function, const ControlFlow& flow) {
  ProbabilityEstimator(function, flow).run();
}

std::vector<double> blockFrequencies(const Function& function, const ControlFlow& flow) {
  return FrequencyPropagator(function, flow).run();
}

}  // namespace jopt::ssa
