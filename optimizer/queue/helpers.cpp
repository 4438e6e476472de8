#include "optimizer/queue/helpers.h"

#include <variant>

#include "classfile/verify/verifier.h"
#include "optimizer/queue/legality.h"

namespace jopt {
namespace {

std::string reasonNotToAdd(const Context& context, const Method& helper, const Version& version,
                           const Version& source) {
  if (helper.argumentWords() > context.target.limits().argumentWords)
    return "the new method would have too many arguments";
  if (const std::optional<VerifyFailure> failure = verify(context.program, helper, *version.code))
    return "the new method would not verify: " + failure->reason;
  return limitBrokenBy(context, helper, version, source);
}

/// The new method, or why there can be none.
std::variant<MethodId, std::string> addHelper(Program& program, Context& context, MethodTable& table,
                                              Steering& steering, MethodId caller, const HelperPlan& plan,
                                              HelperDraft& draft) {
  const MethodId sourceId = *table.idOf(*plan.source);
  const std::shared_ptr<const Version> source = table.version(sourceId);
  Class& owner = program.classes()[plan.source->owner];
  Method& helper = owner.methods.emplace_back(std::move(draft.method));
  ssa::Function& function = draft.function;
  function.method = &helper;
  const Aim aim = plan.calls > 0 ? Aim::Speed : Aim::Size;
  cleanUp(function, context, aim);
  if (aim == Aim::Speed) steering.weigh(function);
  const Lowered lowered = lower(function, context, aim);
  auto version = std::make_shared<const Version>(
      Version{std::make_shared<const ssa::Function>(std::move(function)), lowered.code,
              MethodPrice(context, helper, lowered, source->price.paths.has_value())});
  if (std::string reason = reasonNotToAdd(context, helper, *version, *source); !reason.empty()) {
    owner.methods.pop_back();
    return reason;
  }
  helper.code = lowered.code;
  context.effects.noteHelper(helper, *plan.source);
  const MethodId id = table.addHelper(helper, std::move(version), plan.key);
  steering.noteHelper({id, sourceId, caller, plan.calls});
  return id;
}

std::function<void(Rewrite&)> refusing(std::string reason) {
  return [refusal = std::move(reason)](Rewrite& rewrite) { rewrite.refusal = refusal; };
}

}  // namespace

std::function<void(Rewrite&)> provideHelper(Program& program, Context& context, MethodTable& table,
                                            Steering& steering, MethodId caller, const Candidate& candidate) {
  if (!candidate.helper) return candidate.apply;
  const HelperPlan& plan = *candidate.helper;
  std::function<void(Rewrite&)> apply = candidate.apply;
  std::optional<MethodId> id = table.helperFor(plan.key);
  if (!id) {
    std::variant<HelperDraft, std::string> drafted =
        plan.draft(context, *table.version(*table.idOf(*plan.source))->function);
    if (const auto* reason = std::get_if<std::string>(&drafted)) return refusing(*reason);
    auto& draft = std::get<HelperDraft>(drafted);
    const std::variant<MethodId, std::string> added =
        addHelper(program, context, table, steering, caller, plan, draft);
    if (const auto* reason = std::get_if<std::string>(&added)) return refusing(*reason);
    id = std::get<MethodId>(added);
    if (draft.caller)
      apply = [rest = std::move(*draft.caller)](Rewrite& rewrite) { rewrite.function = rest; };
  }
  return [helper = &table.method(*id), calls = plan.calls, apply = std::move(apply)](Rewrite& rewrite) {
    rewrite.helper = helper->ref();
    rewrite.helper.ownerIsInterface = rewrite.context.program.findClass(helper->owner)->isInterface();
    rewrite.absorbed.emplace_back(helper, -calls);
    apply(rewrite);
  };
}

}  // namespace jopt
