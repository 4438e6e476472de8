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
    : summary_(summary),
      fieldUses_(summary.calls(), summary.effects()),
      withCaughtFaults_(methodsWithCaughtFaults(summary.calls(), entry)) {}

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
    if (entry->planned) code.plan = &entry->planned->plan;
  } else if (auto built = calls.functions()->of(method)) {
    code.ownPlan = std::make_unique<PlannedCode>(std::move(built), calls);
    code.plan = &code.ownPlan->plan;
  }
  code.stepAt.assign(method.code->instructions.size(), noStep);
  for (StepIndex index = 0; code.plan != nullptr && index < code.plan->steps.size(); ++index) {
    const Step& step = code.plan->steps[index];
    if (step.kind != Step::Kind::Operation) continue;
    if (const InstructionIndex at = code.plan->function[step.node].instruction; at != noInstruction)
      code.stepAt[at] = index;
  }
  return code;
}

const AbstractActivation& Activations::get(const Method& method, CallState call) {
  AnalysedMethod& code = analysed(method);
  if (code.plan == nullptr || summary_.calls().isRecursive(method)) return forAllCalls(method);
  const std::size_t most = std::clamp<std::size_t>(10000 / (code.plan->steps.size() + 1), 8, 128);
  if (code.activations.size() >= most) {
    const auto same = std::ranges::find(code.activations, call, &AbstractActivation::call);
    return same == code.activations.end() ? forAllCalls(method) : **same;
  }
  return evaluate(code, std::move(call));
}

const AbstractActivation& Activations::forAllCalls(const Method& method) {
  CallState call{unknownArguments(method), {}};
  if (const auto* entry = summary_.find(method); entry != nullptr && entry->isCalled)
    call.arguments = entry->parameters;
  return evaluate(analysed(method), std::move(call));
}

const AbstractActivation& Activations::evaluate(AnalysedMethod& code, CallState call) {
  const auto same = std::ranges::find(code.activations, call, &AbstractActivation::call);
  if (same != code.activations.end()) return **same;
  AbstractActivation& activation =
      activations_.emplace_back(AbstractActivation{.code = code, .call = std::move(call)});
  code.activations.push_back(&activation);
  if (code.plan == nullptr) {
    activation.result = ValueInfo::unknown(signatureOf(code.method.descriptor).result);
    activation.mayThrow = true;
    return activation;
  }
  std::vector<ValueInfo> arguments = activation.call.arguments;
  for (const ArgumentRange& stated : summary_.calls().program().memberFacts().arguments) {
    if (stated.method == code.method.ref() && stated.position < arguments.size()) {
      arguments[stated.position] = withinStated(arguments[stated.position], stated.range);
    }
  }
  const bool followsFaults = code.plan->faultsAreExceptions() || withCaughtFaults_.contains(&code.method);
  activation.state.emplace(*code.plan, arguments, Evaluation::Rules{.assumesNoFaults = !followsFaults});
  ++depth_;
  walkActivation(*this, activation);
  --depth_;
  return activation;
}

bool Activations::canNest(const Method& callee) const {
  constexpr unsigned deepestNesting = 100;
  return callee.code && depth_ < deepestNesting && !summary_.calls().isRecursive(callee);
}

CallState Activations::stateFor(const Method& callee, const Plan& plan, const Step& invoke,
                                std::vector<ValueInfo> operands, const KnownFields& fields) const {
  CallState call{std::move(operands), {}};
  if (!callee.isStatic() && !callee.isPrivate()) {
    call.arguments[0] = (call.arguments[0].isNull() ? ValueInfo() : call.arguments[0]).withoutNull();
  }
  const ssa::Values& passed = plan.function[invoke.node].operands;
  for (const KnownFields::Fact& fact : fields.facts()) {
    const auto position = static_cast<ssa::Value>(std::ranges::find(passed, fact.object) - passed.begin());
    const bool isStatic = fact.object == ssa::noValue;
    if ((isStatic || position < passed.size()) && fieldUses_.mayTouch(callee, fact.field) &&
        fact.value != summary_.ofField(*fact.field, callee)) {
      call.fields.learn({isStatic ? ssa::noValue : position, fact.field, fact.value});
    }
  }
  return call;
}

bool Activations::isFollowed(const Field& field) const {
  const Semantics& semantics = summary_.calls().semantics();
  // Where classes are initialised lazily, any instruction may run code.
  return semantics.initialisesEagerly() && !summary_.effects().isVolatile(field) &&
         !summary_.effects().sites().hasStoresAnywhere() && !semantics.isInRuntimePackage(field.owner);
}

ValueInfo Activations::generalResultOf(const Step& step, const Evaluation& state) const {
  const ssa::Function& function = state.plan().function;
  const ssa::Node& node = function[step.node];
  ValueInfo result = summary_.resultOf(step, state);
  if (result.isNone()) result = resultByType(node);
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

}  // namespace jopt
