// Cold code becomes a method of its own, so that the rest loads faster and takes fewer blocks of the cache.
//
//     if (rare) { log[0] = a; log[1] = b; ... }    becomes    if (rare) step$1(log, a, b);

#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/rewrite/extraction.h"

namespace jopt {
namespace {

/// Whether the block starts a way that is seldom taken from the branch before it.
bool startsColdCode(const MethodView& view, ssa::BlockId block) {
  constexpr double coldShare = 0.15;
  const ssa::BlockId before = view.flow.dominators.parent(block);
  if (before == ssa::noBlock || view.function.blocks[before].offPath) return false;
  return view.function.blocks[block].offPath ||
         view.frequencies[block] < coldShare * view.frequencies[before];
}

std::string reasonNotToExtract(const MethodView& view, const ssa::Extraction& extraction) {
  const Context& context = view.context;
  if (view.function.method->isConstructor()) return "a constructor keeps its code together";
  if (context.calls.isRecursive(*view.function.method)) return "the method is recursive";
  const auto isMonitor = [&](ssa::Value value) {
    return view.function[value].is(Opcode::monitorenter) || view.function[value].is(Opcode::monitorexit);
  };
  const auto locks = [&](ssa::BlockId id) {
    return std::ranges::any_of(view.function.blocks[id].body, isMonitor);
  };
  if (std::ranges::any_of(extraction.blocks, locks)) return "a lock must be taken and released in one method";
  return {};
}

}  // namespace

void proposeSplitting(const MethodView& view, std::vector<Candidate>& candidates) {
  if (view.context.target.cache().policy == MethodCache::Policy::AlwaysHit || !mayCallHelpers(view)) return;
  for (const ssa::BlockId block : view.flow.order) {
    if (!startsColdCode(view, block)) continue;
    const std::optional<ssa::Extraction> extraction = planExtraction(view.function, view.flow, block);
    if (!extraction) continue;
    const auto nodes = static_cast<int>(countNodes(view.function, extraction->blocks));
    const int callBytes = 4 + 2 * static_cast<int>(extraction->inputs.size());
    if (nodes < callBytes) continue;

    const ssa::Block& first = view.function.blocks[block];
    Candidate& candidate = candidates.emplace_back(
        Candidate{first.body.empty() ? first.exit.origin : view.function[first.body.front()].origin,
                  "cold code", reasonNotToExtract(view, *extraction), static_cast<double>(nodes), callBytes});
    // The bounds of its loops may rest on what the caller knows.
    candidate.reshapesLoops = true;
    candidate.helper = {.source = view.function.method,
                        .parameters = extraction->parameters,
                        .result = extraction->result,
                        .calls = first.offPath ? 0 : view.frequencies[block],
                        .write = [moved = *extraction](const ssa::Function& source, ssa::Function& helper) {
                          copyExtracted(source, moved, helper);
                        }};
    candidate.apply = [moved = *extraction](Rewrite& rewrite) {
      callExtracted(rewrite.function, moved, rewrite.helper);
    };
  }
}

}  // namespace jopt
