// Removes the values that nothing observable uses, also those that only feed each other round a loop.
//
//     v1 = imul v0, v0
//     v2 = iaload v9, v0    becomes    v2 = iaload v9, v0, which may fault
//     return

#include "ir/editing/editing.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {

bool removeDeadCode(ssa::Function& function, const Context& context) {
  const std::vector<ssa::BlockId> order = reversePostorder(graphOf(function));
  std::vector<ssa::Values> phiArguments(function.nodes.size());
  std::vector<bool> live(function.nodes.size());
  std::vector<ssa::Value> pending;
  const auto mark = [&](ssa::Value value) {
    if (!live[value]) pending.push_back(value);
    live[value] = true;
  };

  for (const ssa::BlockId id : order) {
    const ssa::Block& block = function.blocks[id];
    for (const ssa::Value value : block.body) {
      if (function[value].kind != ssa::NodeKind::Operation ||
          context.effectOf(function, value).isObservable())
        mark(value);
    }
    for (const ssa::Value operand : block.exit.operands) mark(operand);
    for (const ssa::Edge& edge : block.exit.edges) {
      for (std::size_t i = 0; i < edge.arguments.size(); ++i)
        phiArguments[function.blocks[edge.target].phis[i]].push_back(edge.arguments[i]);
    }
  }
  while (!pending.empty()) {
    const ssa::Value value = pending.back();
    pending.pop_back();
    for (const ssa::Value operand : function[value].operands) mark(operand);
    for (const ssa::Value argument : phiArguments[value]) mark(argument);
  }

  const auto isDead = [&](ssa::Value value) { return !live[value]; };
  bool changed = erasePhis(function, isDead);
  for (const ssa::BlockId id : order) changed |= eraseFromBody(function.blocks[id], isDead);
  return changed;
}

}  // namespace jopt
