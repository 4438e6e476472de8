// Removes a phi that merges only one value, and one that always equals an earlier phi of its block.
//
//     b1(v1, v2):                 b1(v1):
//       ...            becomes      ...
//       goto b1(v3, v2)             goto b1(v3), with v2's first value for v2

#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

using IncomingEdges = std::vector<const ssa::Edge*>;

ssa::Value soleArgument(ssa::Value phi, std::size_t position, const IncomingEdges& edges,
                        const ssa::Substitution& substitution) {
  ssa::Value sole = ssa::noValue;
  for (const ssa::Edge* edge : edges) {
    const ssa::Value argument = substitution.resolve(edge->arguments[position]);
    if (argument == phi || argument == sole) continue;
    if (sole != ssa::noValue) return ssa::noValue;
    sole = argument;
  }
  return sole;
}

ssa::Value earlierTwin(const std::vector<ssa::Value>& phis, std::size_t position, const IncomingEdges& edges,
                       const ssa::Substitution& substitution) {
  for (std::size_t other = 0; other < position; ++other) {
    const auto agree = [&](const ssa::Edge* edge) {
      const ssa::Value own = substitution.resolve(edge->arguments[position]);
      const ssa::Value theirs = substitution.resolve(edge->arguments[other]);
      return own == theirs || (own == phis[position] && theirs == phis[other]);
    };
    if (!substitution.replaces(phis[other]) && std::ranges::all_of(edges, agree)) return phis[other];
  }
  return ssa::noValue;
}

}  // namespace

bool simplifyPhis(ssa::Function& function) {
  const std::vector<ssa::BlockId> order = reversePostorder(graphOf(function));
  std::vector<IncomingEdges> incoming(function.blocks.size());
  for (const ssa::BlockId block : order) {
    for (const ssa::Edge& edge : function.blocks[block].exit.edges) {
      if (!edge.arguments.empty()) incoming[edge.target].push_back(&edge);
    }
  }

  ssa::Substitution substitution;
  bool changed = false;
  for (bool again = true; again; changed |= again) {
    again = false;
    for (const ssa::BlockId block : order) {
      const std::vector<ssa::Value>& phis = function.blocks[block].phis;
      for (std::size_t i = 0; i < phis.size(); ++i) {
        if (substitution.replaces(phis[i])) continue;
        ssa::Value same = soleArgument(phis[i], i, incoming[block], substitution);
        if (same == ssa::noValue) same = earlierTwin(phis, i, incoming[block], substitution);
        if (same == ssa::noValue) continue;
        substitution.replace(phis[i], same);
        again = true;
      }
    }
  }
  if (!changed) return false;
  substitution.applyTo(function);
  return erasePhis(function, [&](ssa::Value phi) { return substitution.replaces(phi); });
}

}  // namespace jopt
