#include <algorithm>
#include <array>

#include "optimizer/candidates/candidate.h"

namespace jopt {

bool mayCallHelpers(const MethodView& view) {
  return !view.context.target.semantics().hasReflection() &&
         !view.context.initialisation.isScannedForOrder(*view.function.method);
}

bool hasStatedArguments(const Context& context, const Method& method) {
  return std::ranges::count(context.program.memberFacts().arguments, method.ref(), &ArgumentRange::method) >
         0;
}

void noteLostFact(const MethodView& view, Candidate& candidate) {
  candidate.mayHideBounds = true;
  if (!view.isBounded)
    candidate.refusal = "a flow fact would be lost, and no entry shows that it is not needed";
}

void proposeTuning(const MethodView& view, std::vector<Candidate>& candidates) {
  if (view.isTuned) return;
  double operations = 0;
  for (const ssa::BlockId block : view.flow.order)
    operations += view.frequencies[block] * static_cast<double>(view.function.blocks[block].body.size());
  candidates.push_back({.origin = view.function.method->code->instructions.front().origin,
                        .subject = "slots, layout and loop invariants",
                        .cycles = operations});
}

std::span<const CandidateKind> candidateKinds() {
  static constexpr std::array kinds{
      CandidateKind{"tune", proposeTuning},
      CandidateKind{"inline", proposeInlining},
      CandidateKind{"replace-object", proposeReplacingObjects},
      CandidateKind{"rematerialize", proposeRematerializing},
      CandidateKind{"lower-switch", proposeSwitchLowering},
      CandidateKind{"expand", proposeExpanding},
      CandidateKind{"narrow", proposeNarrowing},
      CandidateKind{"drop-cast", proposeDroppingCasts},
      CandidateKind{"rotate", proposeRotating},
      CandidateKind{"unroll", proposeUnrolling},
      CandidateKind{"unswitch", proposeUnswitching},
      CandidateKind{"reduce-strength", proposeStrengthReduction},
      CandidateKind{"flatten", proposeFlattening},
      CandidateKind{"sink-store", proposeSinkingStores},
      CandidateKind{"thread", proposeThreading},
      CandidateKind{"specialise", proposeSpecialising},
      CandidateKind{"split", proposeSplitting},
  };
  return kinds;
}

}  // namespace jopt
