// Cold code becomes a method of its own, so that the rest loads faster and takes fewer blocks of the cache.
//
//     if (rare) { log[0] = a; log[1] = b; ... }    becomes    if (rare) step$1(log, a, b);

#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/lower/lifting.h"
#include "prepare/split/outline.h"

namespace jopt {
namespace {

/// Whether the block starts a way that is seldom taken from the branch before it.
bool startsColdCode(const MethodView& view, ssa::BlockId block) {
  constexpr double coldShare = 0.15;
  const ssa::BlockId before = view.flow.dominators.parent(block);
  if (before == ssa::noBlock || view.function.blocks[before].offPath ||
      view.flow.graph.predecessors(block).size() != 1)
    return false;
  return view.function.blocks[block].offPath ||
         view.frequencies[block] < coldShare * view.frequencies[before];
}

/// The size of the blocks that only `first` leads to.
int nodesBehind(const MethodView& view, ssa::BlockId first) {
  std::vector<ssa::BlockId> blocks{first};
  for (std::size_t next = 0; next < blocks.size(); ++next)
    std::ranges::copy(view.flow.dominators.children(blocks[next]), std::back_inserter(blocks));
  return static_cast<int>(countNodes(view.function, blocks));
}

std::string reasonNotToSplit(const MethodView& view) {
  if (view.function.method->isConstructor()) return "a constructor keeps its code together";
  if (view.context.calls.isRecursive(*view.function.method)) return "the method is recursive";
  if (std::ranges::count(view.function.nodes, ssa::Hold::UntilNulled, &ssa::Node::hold) > 0)
    return "the method lets go of an object on purpose";
  return {};
}

/// The outliner works on bytecode, so the function is lowered, and both halves are lifted again.
std::variant<HelperDraft, std::string> splitOff(const Context& context, const ssa::Function& function,
                                                ssa::BlockId first) {
  const Lowered lowered = lower(function, context, Aim::Speed);
  Method whole = *function.method;
  whole.code = lowered.code;
  const InferredTypes types = inferTypes(context.program, whole, *whole.code);
  std::optional<CodeRegion> region;
  if (!types.failure && whole.code->maxLocals <= RegionFinder::mostSlots &&
      lowered.starts[first] != noInstruction) {
    region = RegionFinder(context.program, whole, types, context.link.linkTrial(whole.owner, *whole.code),
                          context.target.limits().argumentWords)
                 .bestFrom(lowered.starts[first]);
  }
  if (!region) return "too little of it has one way out and hands on at most one value";
  OutlinedRegion outlined = outline(*context.program.findClass(whole.owner), whole, *region);
  if (!outlined.part.code->facts.defects.empty())
    return "a flow fact names an argument that it would not get";
  ssa::Function part = lift(outlined.part, *outlined.part.code, lowered, outlined.partSources);
  ssa::Function rest = lift(*function.method, outlined.rest, lowered, outlined.restSources);
  for (std::size_t i = 0; i < rest.parameters.size(); ++i)
    rest[rest.parameters[i]].hold = function[function.parameters[i]].hold;
  return HelperDraft{std::move(outlined.part), std::move(part), std::move(rest)};
}

}  // namespace

void proposeSplitting(const MethodView& view, std::vector<Candidate>& candidates) {
  constexpr int callBytes = 6;
  if (view.context.target.cache().policy == MethodCache::Policy::AlwaysHit || !mayCallHelpers(view)) return;
  for (const ssa::BlockId block : view.flow.order) {
    const int nodes =
        startsColdCode(view, block) && !isLanding(view.function, block) ? nodesBehind(view, block) : 0;
    if (nodes < callBytes) continue;
    const ssa::Block& first = view.function.blocks[block];
    // The bounds of its loops may rest on what the caller knows.
    candidates.push_back(
        {.origin = first.body.empty() ? first.exit.origin : view.function[first.body.front()].origin,
         .subject = "cold code",
         .refusal = reasonNotToSplit(view),
         .cycles = static_cast<double>(nodes),
         .bytes = callBytes,
         .mayHideBounds = true,
         .helper = HelperPlan{view.function.method,
                              {},
                              first.offPath ? 0 : view.frequencies[block],
                              [block](const Context& context, const ssa::Function& source) {
                                return splitOff(context, source, block);
                              }}});
  }
}

}  // namespace jopt
