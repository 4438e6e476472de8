#include "optimizer/goals/probabilities.h"

#include <algorithm>

#include "ir/ssa/frequency.h"
#include "targets/profile.h"

namespace jopt {
namespace {

/// Gives the edges their shares of what they have together.
void shareOut(ssa::Exit& exit, const std::vector<std::pair<std::size_t, double>>& weights) {
  double mass = 0;
  double sum = 0;
  for (const auto& [edge, weight] : weights) {
    mass += exit.edges[edge].probability;
    sum += weight;
  }
  if (sum <= 0) return;
  for (const auto& [edge, weight] : weights)
    exit.edges[edge].probability = static_cast<ssa::Probability>(std::max(mass * weight / sum, 1.0));
  normalizeProbabilities(exit);
}

/// How often each normal edge was taken; empty if the exit is no split, or never ran.
std::vector<std::uint64_t> countsOf(const ssa::Exit& exit, const MethodProfile& profile) {
  if (const auto branch = profile.branches.find(exit.instruction);
      branch != profile.branches.end() && isConditionalBranch(exit.opcode)) {
    return {branch->second.taken, branch->second.notTaken};
  }
  const auto choice = profile.switches.find(exit.instruction);
  if (choice == profile.switches.end() || !isSwitch(exit.opcode)) return {};
  std::vector<std::uint64_t> counts(exit.edges.size());
  counts[0] = choice->second.others;
  for (const auto& [key, count] : choice->second.keys) {
    const auto edge =
        std::find_if(exit.edges.begin() + 1, exit.edges.end(),
                     [&, wanted = key](const ssa::Edge& listed) { return listed.key == wanted; });
    counts[edge == exit.edges.end() ? 0 : edge - exit.edges.begin()] += count;
  }
  return counts;
}

}  // namespace

void reweigh(ssa::Function& function, const ssa::ControlFlow& flow, const EdgeWeight& weightOf) {
  std::vector<std::vector<std::pair<std::size_t, double>>> weights(function.blocks.size());
  for (const ssa::BlockId block : flow.order) {
    const std::vector<ssa::Edge>& edges = function.blocks[block].exit.edges;
    for (std::size_t i = 0; edges.size() > 1 && i < edges.size(); ++i) {
      if (!edges[i].exceptional && flow.loops.contains(flow.loops.loopOf(block), edges[i].target))
        weights[block].emplace_back(i, weightOf(block, edges[i]));
    }
  }
  estimateProbabilities(function, flow);
  for (const ssa::BlockId block : flow.order) {
    if (weights[block].size() > 1) shareOut(function.blocks[block].exit, weights[block]);
  }
}

void expectWorstCase(ssa::Function& function, std::span<const MethodTiming* const> timings) {
  const ssa::ControlFlow flow(function);
  for (const ssa::BlockId id : flow.order) {
    ssa::Block& block = function.blocks[id];
    if (block.instruction == noInstruction) {
      const ssa::BlockId next = block.exit.edges.empty() ? id : block.exit.edges.front().target;
      if (function.blocks[next].instruction == noInstruction || id == ssa::entryBlock) continue;
    }
    const InstructionIndex start = block.instruction != noInstruction
                                       ? block.instruction
                                       : function.blocks[block.exit.edges.front().target].instruction;
    block.offPath =
        std::ranges::none_of(timings, [&](const MethodTiming* timing) { return timing->feasible[start]; });
    if (flow.loops.loopHeadedBy(id) == noLoop) continue;
    for (const MethodTiming* timing : timings) {
      const auto loop = std::ranges::find(timing->loops, start, &LoopTiming::header);
      if (loop == timing->loops.end()) continue;
      const std::uint64_t backEdges =
          loop->entries > 0 ? (loop->backEdges + loop->entries - 1) / loop->entries : loop->maxBackEdges;
      block.expectedBackEdges = std::max(block.expectedBackEdges.value_or(0), backEdges);
    }
  }
}

void expectProfile(ssa::Function& function, const MethodProfile& profile) {
  const ssa::ControlFlow flow(function);
  for (const ssa::BlockId block : flow.order) {
    ssa::Exit& exit = function.blocks[block].exit;
    std::vector<std::pair<std::size_t, double>> weights;
    for (const std::uint64_t count : countsOf(exit, profile)) weights.emplace_back(weights.size(), count);
    if (!weights.empty()) shareOut(exit, weights);
  }
  const std::vector<double> frequencies = blockFrequencies(function, flow);
  for (LoopId loop = 0; loop < flow.loops.loops().size(); ++loop) {
    const ssa::BlockId header = flow.loops[loop].header;
    double entries = 0;
    for (const ssa::BlockId before : flow.graph.predecessors(header)) {
      for (const ssa::Edge& edge : function.blocks[before].exit.edges) {
        if (edge.target == header && !flow.loops.contains(loop, before))
          entries += frequencies[before] * edge.probability / ssa::certain;
      }
    }
    if (entries > 0)
      function.blocks[header].expectedBackEdges =
          static_cast<std::uint64_t>(std::clamp(frequencies[header] / entries - 0.5, 0.0, 1e12));
  }
}

}  // namespace jopt
