// A switch as comparisons. The keys split all ints into runs that go the same way. Runs are weighed by the
// probabilities of their edges, which for the worst case say how near each way is to the longest.
//
//     switch (k) { case 1: case 2: a; break;    becomes    if (k < 3) { if (k < 1) b; else a; }
//                  default: b; }                           else b;

#include <algorithm>
#include <cmath>

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"

namespace jopt {
namespace {

enum class SwitchShape { Tree, Chain };

struct KeyRun {
  std::int64_t low;
  std::int64_t high;
  ssa::Edge edge;
  double weight;

  bool goesLike(const KeyRun& other) const {
    return edge.target == other.edge.target && edge.arguments == other.edge.arguments;
  }
};

using KeyRuns = std::vector<KeyRun>;

void appendRun(KeyRuns& runs, const KeyRun& run) {
  if (run.low > run.high) return;
  if (runs.empty() || !runs.back().goesLike(run)) return runs.push_back(run);
  runs.back().high = run.high;
  runs.back().weight += run.weight;
}

/// Only the keys in `possible`, so that no test is made for the others.
KeyRuns runsOf(const ssa::Exit& exit, Range possible) {
  const ssa::Edge& fallback = exit.edges[0];
  const double gapWeight =
      static_cast<double>(fallback.probability) / static_cast<double>(exit.edges.size()) + 1;
  KeyRuns runs;
  std::int64_t next = std::max<std::int64_t>(possible.low, INT32_MIN);
  const std::int64_t last = std::min<std::int64_t>(possible.high, INT32_MAX);
  for (const ssa::Edge& edge : std::span(exit.edges).subspan(1)) {
    if (edge.key < next || edge.key > last) continue;
    appendRun(runs, {next, std::int64_t{edge.key} - 1, fallback, gapWeight});
    appendRun(runs, {edge.key, edge.key, edge, edge.probability + 1.0});
    next = std::int64_t{edge.key} + 1;
  }
  appendRun(runs, {next, last, fallback, gapWeight});
  return runs;
}

double weightOfRuns(std::span<const KeyRun> runs) {
  double sum = 0;
  for (const KeyRun& run : runs) sum += run.weight;
  return sum;
}

class ComparisonTree {
 public:
  ComparisonTree(ssa::Function& function, ssa::BlockId block, SwitchShape shape)
      : function_(function),
        key_(function.blocks[block].exit.operands[0]),
        origin_(function.blocks[block].exit.origin),
        shape_(shape) {}

  /// The edge that leads to the right run.
  ssa::Edge build(const KeyRuns& runs) {
    if (runs.size() == 1) return runs.front().edge;
    if (const std::optional<std::size_t> single = keyToTestAlone(runs)) {
      KeyRuns rest;
      for (std::size_t i = 0; i < runs.size(); ++i) {
        if (i != *single) appendRun(rest, runs[i]);
      }
      return compare(Opcode::if_icmpeq, runs[*single].low, {runs[*single]}, rest);
    }
    const auto middle = runs.begin() + static_cast<std::ptrdiff_t>(balancedSplit(runs));
    return compare(Opcode::if_icmplt, middle->low, {runs.begin(), middle}, {middle, runs.end()});
  }

 private:
  /// The heaviest single key, if it outweighs the rest or if a few such tests settle everything.
  std::optional<std::size_t> keyToTestAlone(const KeyRuns& runs) const {
    std::optional<std::size_t> heaviest;
    std::size_t singles = 0;
    const KeyRun* wide = nullptr;
    bool restGoesAlike = true;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (runs[i].low != runs[i].high) {
        restGoesAlike &= !wide || wide->goesLike(runs[i]);
        wide = &runs[i];
        continue;
      }
      ++singles;
      if (!heaviest || runs[i].weight > runs[*heaviest].weight) heaviest = i;
    }
    const bool settles = restGoesAlike && singles <= 3 && runs.size() > singles + 1;
    return heaviest && (shape_ == SwitchShape::Chain || settles ||
                        runs[*heaviest].weight > 0.5 * weightOfRuns(runs))
               ? heaviest
               : std::nullopt;
  }

  /// Each run also counts by itself, so that light ones do not sink without limit.
  static std::size_t balancedSplit(const KeyRuns& runs) {
    const double total = weightOfRuns(runs);
    std::pair<double, std::size_t> best(3, 1);
    double before = 0;
    for (std::size_t split = 1; split < runs.size(); ++split) {
      before += 0.75 * runs[split - 1].weight / total + 0.25 / static_cast<double>(runs.size());
      best = std::min(best, {std::abs(before - 0.5), split});
    }
    return best.second;
  }

  ssa::Edge compare(Opcode branch, std::int64_t limit, const KeyRuns& ifTrue, const KeyRuns& ifFalse) {
    ssa::Exit exit{branch,
                   {key_, function_.constant(static_cast<std::int32_t>(limit))},
                   {build(ifTrue), build(ifFalse)},
                   origin_};
    const double share = weightOfRuns(ifTrue) / (weightOfRuns(ifTrue) + weightOfRuns(ifFalse));
    exit.edges[0].probability = static_cast<ssa::Probability>(share * ssa::certain);
    exit.edges[1].probability = ssa::certain - exit.edges[0].probability;
    const ssa::BlockId block = function_.addBlock();
    function_.blocks[block].exit = std::move(exit);
    return {.target = block};
  }

  ssa::Function& function_;
  ssa::Value key_;
  Origin origin_;
  SwitchShape shape_;
};

void lowerSwitch(ssa::Function& function, ssa::BlockId block, const KeyRuns& runs, SwitchShape shape) {
  const ssa::Edge root = ComparisonTree(function, block, shape).build(runs);
  function.blocks[block].exit = ssa::jumpTo(root.target, root.arguments, function.blocks[block].exit.origin);
}

}  // namespace

void proposeSwitchLowering(const MethodView& view, std::vector<Candidate>& candidates) {
  constexpr std::size_t longestChain = 12;
  constexpr double cyclesOfTest = 7;
  for (const ssa::BlockId block : view.flow.order) {
    const ssa::Exit& exit = view.function.blocks[block].exit;
    if (!isSwitch(exit.opcode) || view.function.blocks[block].offPath) continue;
    const KeyRuns runs = runsOf(exit, view.values().at(exit.operands[0], block).range);
    if (runs.empty()) continue;
    const double saved =
        static_cast<double>(view.context.cyclesOf(view.function, Opcode::tableswitch)) - cyclesOfTest;
    for (const SwitchShape shape : {SwitchShape::Tree, SwitchShape::Chain}) {
      if (shape == SwitchShape::Chain && (exit.edges.size() > longestChain || exit.edges.size() <= 3))
        continue;
      // Taking one ends the other's chance, so the tree is to be tried first.
      candidates.push_back(
          {.origin = exit.origin,
           .subject = shape == SwitchShape::Tree ? "a search tree" : "a chain of tests",
           .cycles = view.frequencies[block] * (shape == SwitchShape::Tree ? saved : saved - cyclesOfTest),
           .apply = [block, runs, shape](Rewrite& rewrite) {
             lowerSwitch(rewrite.function, block, runs, shape);
           }});
    }
  }
}

}  // namespace jopt
