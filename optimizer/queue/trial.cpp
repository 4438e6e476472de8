#include "optimizer/queue/trial.h"

#include "optimizer/queue/legality.h"

namespace jopt {

TrialOutcome tryCandidate(const Context& context, const MethodTable& table, const Steering& steering,
                          MethodId id, const std::function<void(Rewrite&)>& apply, Aim aim) {
  const Version& current = *table.version(id);
  Rewrite rewrite{context, table, *current.function};
  if (apply) apply(rewrite);
  if (!rewrite.refusal.empty()) return rewrite.refusal;
  cleanUp(rewrite.function, context, aim);
  if (steering.weightOf(id) > 0) steering.weigh(rewrite.function);

  const Lowered lowered = lower(rewrite.function, context, aim);
  auto version = std::make_shared<const Version>(
      Version{std::make_shared<const ssa::Function>(std::move(rewrite.function)), lowered.code,
              MethodPrice(context, table.method(id), lowered, current.price.paths.has_value())});
  if (std::string broken = limitBrokenBy(context, table.method(id), *version, current); !broken.empty())
    return broken;
  return Trial{std::move(version), std::move(rewrite.access), std::move(rewrite.absorbed)};
}

}  // namespace jopt
