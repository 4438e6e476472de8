#include "optimizer/queue/helpers.h"

#include <variant>

#include "classfile/model/descriptor.h"
#include "classfile/verify/verifier.h"
#include "optimizer/queue/legality.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

ssa::Function functionOfHelper(const Method& helper, const HelperPlan& plan, const ssa::Function& source) {
  ssa::Function function{.method = &helper};
  for (const Symbol parameter : plan.parameters) {
    function.parameters.push_back(
        function.add({.kind = ssa::NodeKind::Parameter,
                      .type = typeOfDescriptor(parameter),
                      .immediate = static_cast<std::int32_t>(function.parameters.size())}));
  }
  plan.write(source, function);
  return function;
}

std::string reasonNotToAdd(const Context& context, const Method& helper, const Version& version,
                           const Version& source) {
  if (helper.argumentWords() > context.target.limits().argumentWords)
    return "the new method would have too many arguments";
  if (const std::optional<VerifyFailure> failure = verify(context.program, helper, *version.code))
    return "the new method would not verify: " + failure->reason;
  return limitBrokenBy(context, helper, version, source);
}

/// The new method, or why there can be none.
std::variant<MethodId, std::string> addHelper(Program& program, const Context& context, MethodTable& table,
                                              Steering& steering, MethodId caller, const HelperPlan& plan) {
  if (const std::optional<MethodId> shared = table.helperFor(plan.key)) return *shared;
  const MethodId sourceId = *table.idOf(*plan.source);
  const std::shared_ptr<const Version> source = table.version(sourceId);
  Class& owner = program.classes()[plan.source->owner];
  Method& helper =
      owner.methods.emplace_back(declareHelper(owner, *plan.source, plan.parameters, plan.result));

  const Aim aim = plan.calls > 0 ? Aim::Speed : Aim::Size;
  ssa::Function function = functionOfHelper(helper, plan, *source->function);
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
  const MethodId id = table.addHelper(helper, std::move(version), plan.key);
  steering.noteHelper({id, sourceId, caller, plan.calls});
  return id;
}

}  // namespace

std::function<void(Rewrite&)> provideHelper(Program& program, const Context& context, MethodTable& table,
                                            Steering& steering, MethodId caller, const Candidate& candidate) {
  if (!candidate.helper) return candidate.apply;
  const std::variant<MethodId, std::string> added =
      addHelper(program, context, table, steering, caller, *candidate.helper);
  if (const auto* reason = std::get_if<std::string>(&added))
    return [refusal = *reason](Rewrite& rewrite) { rewrite.refusal = refusal; };
  return [helper = &table.method(std::get<MethodId>(added)), calls = candidate.helper->calls,
          apply = candidate.apply](Rewrite& rewrite) {
    rewrite.helper = helper->ref();
    rewrite.helper.ownerIsInterface = rewrite.context.program.findClass(helper->owner)->isInterface();
    rewrite.absorbed.emplace_back(helper, -calls);
    apply(rewrite);
  };
}

}  // namespace jopt
