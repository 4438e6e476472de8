#include "analysis/values/context/activations.h"

#include "analysis/calls/caught_faults.h"
#include "analysis/values/context/activation_walk.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

/// A range that contradicts the code is left for a checked run to report.
ValueInfo withinStated(const ValueInfo& value, const StatedRange& stated) {
  ValueInfo narrowed = value;
  Range& range = stated.ofLength ? narrowed.length : narrowed.range;
  range = meet(range, {stated.low, stated.high});
  return range.isEmpty() || value.isNull() ? value : narrowed;
}

}  // namespace

Activations::Activations(const ProgramSummary& summary, const Method& entry)
    : summary_(summary), withCaughtFaults_(methodsWithCaughtFaults(summary.calls(), entry)) {}

AnalysedMethod& Activations::analysed(const Method& method) {
  if (const auto found = methods_.find(&method); found != methods_.end()) return found->second;
  AnalysedMethod& code = methods_.emplace(&method, AnalysedMethod{.method = method}).first->second;
  const CallGraph& calls = summary_.calls();
  for (const Instruction& instruction : method.code->instructions) {
    code.handlerAt.push_back(isInvoke(instruction.opcode)
                                 ? nullptr
                                 : calls.semantics().softwareHandler(calls.program(), instruction));
  }
  if (const auto* entry = summary_.find(method); entry != nullptr && entry->code == method.code) {
    code.planned = entry->planned.get();
  } else if (auto built = calls.functions()->of(method)) {
    code.ownPlan = std::make_unique<PlannedCode>(std::move(built), calls);
    code.planned = code.ownPlan.get();
  }
  code.stepAt.assign(method.code->instructions.size(), noStep);
  if (code.planned == nullptr) return code;
  const Plan& plan = code.planned->plan;
  for (StepIndex index = 0; index < plan.steps.size(); ++index) {
    const Step& step = plan.steps[index];
    if (step.kind != Step::Kind::Operation) continue;
    if (const InstructionIndex at = plan.function[step.node].instruction; at != noInstruction)
      code.stepAt[at] = index;
  }
  return code;
}

/// A method that is given other objects each time, as a decorator is, may be on the stack a few times.
bool Activations::mayRecurse(const Method& method, const CallState& call) const {
  constexpr std::size_t mostOnStack = 8;
  if (!summary_.calls().isRecursive(method)) return false;
  const auto areAlike = [](const ValueInfo& a, const ValueInfo& b) {
    return a.sites == b.sites && a.isForeign == b.isForeign;
  };
  std::size_t onStack = 0;
  return method.code->facts.recursion || std::ranges::any_of(stack_, [&](const AbstractActivation* running) {
           return &running->code.method == &method &&
                  (++onStack == mostOnStack ||
                   std::ranges::equal(running->call.arguments, call.arguments, areAlike));
         });
}

/// The library's methods, such as those of strings, serve a whole program, and its author cannot annotate
/// them.
std::size_t Activations::mostActivationsOf(const AnalysedMethod& code) const {
  if (isOfSetUp_) return 4;
  const std::size_t most = std::clamp<std::size_t>(10000 / (code.planned->plan.steps.size() + 1), 8, 128);
  return code.method.owner.view().starts_with("java/") ? 16 * most : most;
}

/// Beyond its share of activations, a method gets as many again that differ only in their arguments.
const AbstractActivation& Activations::get(const Method& method, CallState call) {
  const AnalysedMethod& code = analysed(method);
  if (code.planned == nullptr || mayRecurse(method, call)) return forAllCalls(method);
  const auto isNew = [&] {
    return std::ranges::find(code.activations, call, &AbstractActivation::call) == code.activations.end();
  };
  const std::size_t most = mostActivationsOf(code);
  const std::size_t count =
      rehearsals_ > 0 ? (canRehearse() ? 0 : SIZE_MAX) : code.activations.size() - code.rehearsed;
  if (count >= most && isNew()) call.fields = {};
  return count >= 2 * most && isNew() ? forAllCalls(method) : evaluate(method, std::move(call));
}

const AbstractActivation& Activations::forAllCalls(const Method& method) {
  CallState call{unknownArguments(method), {}};
  if (const auto* entry = summary_.find(method); entry != nullptr && entry->isCalled)
    call.arguments = entry->parameters;
  return evaluate(method, std::move(call));
}

const AbstractActivation& Activations::evaluate(const Method& method, CallState call) {
  AnalysedMethod& code = analysed(method);
  const auto same = std::ranges::find(code.activations, call, &AbstractActivation::call);
  if (same != code.activations.end()) return **same;
  AbstractActivation& activation =
      activations_.emplace_back(AbstractActivation{.code = code, .call = std::move(call)});
  code.activations.push_back(&activation);
  if (code.planned == nullptr) {
    activation.result = ValueInfo::unknown(signatureOf(method.descriptor).result);
    activation.mayThrow = activation.isDone = true;
    return activation;
  }
  const Plan& plan = code.planned->plan;
  if (rehearsals_ > 0) {
    ++code.rehearsed;
    spendOnRehearsal(plan.steps.size());
  }
  std::vector<ValueInfo> arguments = activation.call.arguments;
  for (const ArgumentRange& stated : summary_.calls().program().memberFacts().arguments) {
    if (!isOfSetUp_ && stated.method == method.ref() && stated.position < arguments.size())
      arguments[stated.position] = withinStated(arguments[stated.position], stated.range);
  }
  const bool followsFaults = isOfSetUp_ || plan.faultsAreExceptions() || withCaughtFaults_.contains(&method);
  activation.state.emplace(plan, arguments, Evaluation::Rules{.assumesNoFaults = !followsFaults});
  const Running running(*this, activation);
  ++depth_;
  walkActivation(*this, activation);
  --depth_;
  activation.isDone = true;
  return activation;
}

bool Activations::spendOnRehearsal(std::size_t steps) {
  stepsForRehearsals_ -= std::min(stepsForRehearsals_, steps + 1);
  return canRehearse();
}

const AbstractActivation* Activations::nest(const Dispatch::Target& target,
                                            const std::vector<ValueInfo>& operands,
                                            const KnownFields& passed) {
  constexpr unsigned deepestNesting = 100;
  const Method& callee = *target.method;
  if (!callee.code || depth_ >= deepestNesting) return nullptr;
  if (isOfSetUp_ && (!summary_.fieldUses().mayChangeApplication(callee) ||
                     std::ranges::count(summary_.calls().usage().entries, callee.ref()) != 0))
    return nullptr;
  const AbstractActivation& activation = get(callee, stateFor(target, operands, passed));
  return activation.isDone ? &activation : nullptr;
}

CallState Activations::stateFor(const Dispatch::Target& target, std::vector<ValueInfo> operands,
                                KnownFields passed) const {
  const Method& callee = *target.method;
  if (!callee.isStatic()) {
    ValueInfo& receiver = operands[0];
    if (const ValueInfo selecting = meet(receiver, target.first); !selecting.isNone()) receiver = selecting;
    if (!callee.isPrivate()) receiver = (receiver.isNull() ? ValueInfo() : receiver).withoutNull();
  }
  const SiteView view(summary_);
  passed.forgetIf([&](const KnownFields::Fact& fact) {
    if (!summary_.fieldUses().mayTouch(callee, fact.field)) return true;
    // What the callee calls may run before the set-up too, and so know less of a static.
    const ValueInfo general =
        fact.object == ssa::noValue
            ? join(view.ofField(*fact.field, callee, ValueInfo()), view.afterBoot(*fact.field))
            : view.ofField(*fact.field, callee, operands[fact.object]);
    return meet(fact.value, general) == general;
  });
  return {std::move(operands), std::move(passed)};
}

Dispatch Activations::dispatch(const Step& invoke, const Evaluation& state) const {
  const ssa::Function& function = state.plan().function;
  Dispatch dispatch(invoke, state, &summary_.sites());
  for (const ReceiverFact& stated : function.method->code->facts.receivers) {
    if (!isOfSetUp_ && stated.instruction == function[invoke.node].instruction)
      dispatch.restrictTo(stated.receivers.classes, summary_.sites());
  }
  return dispatch;
}

ValueInfo Activations::generalResultOf(const Step& step, const Evaluation& state) const {
  const ssa::Function& function = state.plan().function;
  const ssa::Node& node = function[step.node];
  const SiteView view(summary_);
  ValueInfo result = allocatesArray(step.opcode) ? view.madeBy(step, state, {}) : view.resultOf(step, state);
  if (result.isNone()) result = resultByType(node);
  if (isOfSetUp_) return result;
  if (step.field != nullptr && node.type != Type::Void) {
    for (const FieldRange& stated : summary_.calls().program().memberFacts().fields) {
      if (stated.field == step.field->ref()) result = withinStated(result, stated.range);
    }
  }
  for (const ReadRange& stated : function.method->code->facts.reads) {
    if (stated.instruction == node.instruction) result = withinStated(result, stated.range);
  }
  return result;
}

/// A cast that must fail is left to the model of faults.
ValueInfo Activations::sharpened(const Step& step, const Evaluation& state, const ValueInfo& plain) const {
  const SiteView view(summary_);
  const ValueInfo result =
      step.opcode == Opcode::new_ ? view.madeBy(step, state, plain) : view.afterTypeTest(step, state, plain);
  return result.isNone() ? plain : result;
}

}  // namespace jopt
