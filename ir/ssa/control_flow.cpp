#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

Digraph graphOf(const Function& function) {
  Digraph graph(function.blocks.size());
  if (function.blocks.empty()) return graph;
  boost::container::small_vector<BlockId, 64> reached{entryBlock};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const BlockId block = reached[i];
    for (const Edge& edge : function.blocks[block].exit.edges) {
      if (edge.target != entryBlock && graph.predecessors(edge.target).empty())
        reached.push_back(edge.target);
      graph.addEdge(block, edge.target);
    }
  }
  return graph;
}

ControlFlow::ControlFlow(const Function& function)
    : graph(graphOf(function)), order(reversePostorder(graph)), dominators(graph), loops(graph) {}

std::vector<BlockId> definingBlocks(const Function& function, const ControlFlow& flow) {
  std::vector<BlockId> blocks(function.nodes.size(), noBlock);
  for (const Value parameter : function.parameters) blocks[parameter] = entryBlock;
  for (const BlockId block : flow.order) {
    for (const Value phi : function.blocks[block].phis) blocks[phi] = block;
    for (const Value value : function.blocks[block].body) blocks[value] = block;
  }
  return blocks;
}

std::vector<unsigned> useCounts(const Function& function, const ControlFlow& flow) {
  std::vector<unsigned> counts(function.nodes.size());
  for (const BlockId block : flow.order) forEachUse(function, block, [&](Value value) { ++counts[value]; });
  return counts;
}

}  // namespace jopt::ssa
