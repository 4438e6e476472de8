#include "analysis/values/context/context_values.h"

#include "analysis/values/context/context_graph.h"

namespace jopt {
namespace {

ValueInfo operandInActivation(const AbstractActivation& activation, InstructionIndex instruction,
                              unsigned position) {
  if (!activation.state) return {};
  const Evaluation& state = *activation.state;
  const Plan& plan = state.plan();
  if (const StepIndex step = activation.code.stepAt[instruction]; step != noStep) {
    const auto operands = plan.operandsOf(plan.steps[step]);
    return state.hasRun(step) && position < operands.size() ? state[operands[position]] : ValueInfo();
  }
  for (const ssa::BlockId block : plan.order) {
    const Slot operand = plan.blocks[block].exitOperand;
    if (plan.function.blocks[block].exit.instruction == instruction && position == 0 && operand != noSlot &&
        state.reachesExit(block))
      return state[operand];
  }
  return {};
}

}  // namespace

ContextValues::ContextValues(const ProgramValues& values, const Method& entry, const CallState* start)
    : graph_(std::make_unique<ContextGraph>(values.summary(), entry, start)) {}
ContextValues::ContextValues(ContextValues&&) noexcept = default;
ContextValues& ContextValues::operator=(ContextValues&&) noexcept = default;
ContextValues::~ContextValues() = default;

ContextId ContextValues::addRoot(const Method& method) {
  return graph_->addRoot(method);
}

const ContextFlow& ContextValues::flowOf(ContextId context) const {
  return graph_->contexts()[context].flow;
}

std::size_t ContextValues::size() const {
  return graph_->contexts().size();
}

const Method& ContextValues::method(ContextId context) const {
  return graph_->contexts()[context].activations.front()->code.method;
}

bool ContextValues::isReachable(ContextId context, InstructionIndex instruction) const {
  return flowOf(context).isReachable[instruction];
}

bool ContextValues::isFeasible(ContextId context, InstructionIndex from, InstructionIndex to) const {
  return isReachable(context, from) && isReachable(context, to) &&
         !std::ranges::binary_search(flowOf(context).infeasibleJumps, std::pair(from, to));
}

std::span<const ContextId> ContextValues::callees(ContextId context, InstructionIndex instruction) const {
  const auto& callees = flowOf(context).callees;
  const auto found = callees.find(instruction);
  return found == callees.end() ? std::span<const ContextId>() : found->second;
}

bool ContextValues::hasAllCallees(ContextId context, InstructionIndex instruction) const {
  return std::ranges::binary_search(flowOf(context).closedCalls, instruction);
}

ValueInfo ContextValues::operand(ContextId context, InstructionIndex instruction, unsigned position) const {
  ValueInfo value = ValueInfo::none();
  for (const AbstractActivation* activation : graph_->contexts()[context].activations)
    value = join(value, operandInActivation(*activation, instruction, position));
  return value;
}

bool ContextValues::canFail(ContextId context, InstructionIndex instruction) const {
  return std::ranges::any_of(
      graph_->contexts()[context].activations, [&](const AbstractActivation* activation) {
        const StepIndex step = activation->code.stepAt[instruction];
        return step == noStep || (activation->state->hasRun(step) &&
                                  activation->state->canFail(activation->code.planned->plan.steps[step]));
      });
}

ValueInfo ContextValues::parameter(ContextId context, unsigned position) const {
  ValueInfo value = ValueInfo::none();
  for (const AbstractActivation* activation : graph_->contexts()[context].activations) {
    value =
        join(value, activation->state
                        ? (*activation->state)[activation->code.planned->plan.function.parameters[position]]
                        : activation->call.arguments[position]);
  }
  return value;
}

std::vector<std::vector<ValueInfo>> ContextValues::argumentLists(ContextId context) const {
  std::vector<std::vector<ValueInfo>> lists;
  for (const AbstractActivation* activation : graph_->contexts()[context].activations)
    lists.emplace_back(activation->call.arguments.begin(), activation->call.arguments.end());
  return lists;
}

std::span<const ContextValues::LoopLimit> ContextValues::loopLimits(ContextId context) const {
  return flowOf(context).loopLimits;
}

std::span<const ContextValues::ExecutionLimit> ContextValues::executionLimits(ContextId context) const {
  return flowOf(context).executionLimits;
}

std::uint64_t ContextValues::minBackEdges(ContextId context, InstructionIndex header) const {
  const auto& least = flowOf(context).minBackEdges;
  const auto found = least.find(header);
  return found == least.end() ? 0 : found->second;
}

}  // namespace jopt
