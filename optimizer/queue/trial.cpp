#include "optimizer/queue/trial.h"

#include <algorithm>

#include "optimizer/queue/legality.h"

namespace jopt {
namespace {

/// Whether small code is also the fastest: it has no loop to hoist from, no jump that another layout would
/// avoid, and no values that compete by their frequencies for the short instructions of slots 0 to 3.
bool leavesNothingToTune(const ssa::Function& function, const Code& code) {
  if (function.blocks.size() == 1) return true;
  return code.maxLocals <= 4 &&
         std::ranges::count(code.instructions, Opcode::goto_, &Instruction::opcode) == 0 &&
         LoopTree(graphOf(function)).loops().empty();
}

}  // namespace

TrialOutcome tryCandidate(const Context& context, const MethodTable& table, const Steering& steering,
                          MethodId id, const std::function<void(Rewrite&)>& apply, Aim aim) {
  const Version& current = *table.version(id);
  Rewrite rewrite{context, table, *current.function};
  if (apply) apply(rewrite);
  if (!rewrite.refusal.empty()) return rewrite.refusal;
  cleanUp(rewrite.function, context, aim);
  if (steering.weightOf(id) > 0) steering.weigh(rewrite.function);

  const Lowered lowered = lower(rewrite.function, context, aim);
  // The worst path moves, and with it the best slots and layout.
  const bool isOnPath = current.price.paths.has_value();
  const bool isTuned =
      !isOnPath && (aim == Aim::Speed || leavesNothingToTune(rewrite.function, *lowered.code));
  auto version = std::make_shared<const Version>(
      Version{std::make_shared<const ssa::Function>(std::move(rewrite.function)), lowered.code,
              MethodPrice(context, table.method(id), lowered, isOnPath), isTuned});
  if (std::string broken = limitBrokenBy(context, table.method(id), *version, current); !broken.empty())
    return broken;
  return Trial{std::move(version), std::move(rewrite.access), std::move(rewrite.absorbed)};
}

}  // namespace jopt
