#include "optimizer/lower/lifting.h"

#include <algorithm>

#include "ir/editing/facts.h"
#include "ir/ssa/builder.h"
#include "support/error.h"

namespace jopt {
namespace {

/// An edge to a block with no other way in is as frequent as that block. The other edges share the rest.
void setProbabilities(ssa::Exit& exit, const Digraph& graph, const std::vector<double>& frequencies,
                      double own) {
  const auto isShared = [&](const ssa::Edge& edge) { return graph.predecessors(edge.target).size() > 1; };
  double rest = own;
  for (const ssa::Edge& edge : exit.edges) rest -= isShared(edge) ? 0 : frequencies[edge.target];
  const auto sharing = static_cast<double>(std::ranges::count_if(exit.edges, isShared));
  for (ssa::Edge& edge : exit.edges) {
    const double taken = isShared(edge) ? rest / sharing : frequencies[edge.target];
    edge.probability = 1 + static_cast<ssa::Probability>(std::clamp(taken / own, 0.0, 1.0) * ssa::certain);
  }
  normalizeProbabilities(exit);
}

}  // namespace

ssa::Function lift(const Method& method, const Code& code, const Lowered& lowered,
                   std::span<const InstructionIndex> sources) {
  std::optional<ssa::Function> function = ssa::build(method, code);
  ensure(function.has_value(), "lowered code has an SSA form");
  const ssa::ControlFlow flow(*function);
  std::vector<double> frequencies(function->blocks.size());
  for (const ssa::BlockId id : flow.order) {
    ssa::Block& block = function->blocks[id];
    if (block.instruction == noInstruction) continue;
    const InstructionIndex source = sources[block.instruction];
    frequencies[id] = lowered.frequencies[source];
    block.offPath = frequencies[id] == 0;
    for (const auto& [header, backEdges] : lowered.backEdges) {
      if (header == source) block.expectedBackEdges = backEdges;
    }
  }
  for (const ssa::BlockId id : flow.order) {
    if (frequencies[id] > 0)
      setProbabilities(function->blocks[id].exit, flow.graph, frequencies, frequencies[id]);
  }
  attachFacts(*function, code);
  return std::move(*function);
}

}  // namespace jopt
