#include "analysis/values/context/activation_walk.h"

#include "analysis/values/engine/fixpoint.h"
#include "analysis/values/program/array_sites.h"
#include "classfile/model/descriptor.h"

// Each block is walked once. A loop is solved beforehand with what holds in any context, so that its rounds
// ask for no activations that are of no use afterwards.

namespace jopt {
namespace {

class AnyContextWorld : public World {
 public:
  explicit AnyContextWorld(const Activations& activations) : activations_(activations) {}
  ValueInfo perform(const Step& step, const Evaluation& state) override {
    return activations_.generalResultOf(step, state);
  }

 private:
  const Activations& activations_;
};

class ActivationWalk : private World {
 public:
  ActivationWalk(Activations& activations, AbstractActivation& activation)
      : activations_(activations),
        activation_(activation),
        state_(*activation.state),
        plan_(state_.plan()),
        function_(plan_.function),
        onEdges_(plan_.edges.size()) {}

  void run() {
    activation_.throwingBlocks.resize(plan_.blocks.size());
    for (std::size_t position = 0; position < plan_.order.size();) {
      const LoopId loop = plan_.flow.loops.loopOf(plan_.order[position]);
      loop == noLoop ? walkBlock(plan_.order[position]) : walkLoop(loop);
      position += loop == noLoop ? 1 : plan_.blocksOf(loop).size();
    }
    if (onReturn_) activation_.fieldsOnReturn = std::move(*onReturn_);
  }

 private:
  using Fact = KnownFields::Fact;

  void walkLoop(LoopId loop) {
    AnyContextWorld world(activations_);
    solveLoop(state_, loop, &world);
    state_.stayWithin(&state_);
    for (const ssa::BlockId block : plan_.blocksOf(loop)) walkBlock(block);
    tighten(state_, loop);
  }

  void walkBlock(ssa::BlockId id) {
    block_ = id;
    fields_ = fieldsAtStart(id);
    reevaluate(state_, id, this);
    if (!state_.isReached(id)) return;
    const Plan::Block& block = plan_.blocks[id];
    const ssa::Exit& exit = function_.blocks[id].exit;
    for (StepIndex step = block.steps.begin; step < block.steps.end; ++step) noteThrow(step);
    for (EdgeIndex edge = block.edges.begin; edge < block.edges.end; ++edge) {
      const IndexSpan steps = plan_.edges[edge].steps;
      if (steps.begin < steps.end) noteThrow(steps.begin);
      if (!state_.isFeasible(edge) || exit.edges[edge - block.edges.begin].exceptional) continue;
      onEdges_[edge] = fields_;
      for (StepIndex step = steps.begin; step < steps.end; ++step) {
        const Slot slot = plan_.steps[step].result;
        onEdges_[edge].narrow(plan_.slots[slot].value, state_[slot]);
      }
    }
    if (exit.opcode == Opcode::athrow) markThrowing();
    if (isReturn(exit.opcode) && state_.reachesExit(id)) noteReturn(block.exitOperand);
  }

  void markThrowing() { activation_.throwingBlocks[block_] = activation_.mayThrow = true; }

  /// Calls tell for themselves. An allocation is taken to find room.
  void noteThrow(StepIndex index) {
    const Step& step = plan_.steps[index];
    if (step.kind != Step::Kind::Operation || !state_.hasRun(index) || isInvoke(step.opcode) ||
        function_[step.node].kind == ssa::NodeKind::Caught)
      return;
    const auto isNegative = [&](Slot count) { return state_[count].range.low < 0; };
    if (step.opcode == Opcode::checkcast || step.opcode == Opcode::invokedynamic ||
        (!state_.rules().assumesNoFaults && state_.canFail(step)) ||
        (allocatesArray(step.opcode) && std::ranges::any_of(plan_.operandsOf(step), isNegative))) {
      markThrowing();
    }
  }

  void noteReturn(Slot returned) {
    const Symbol descriptor = signatureOf(function_.method->descriptor).result;
    activation_.result =
        join(activation_.result, returned == noSlot ? ValueInfo() : storedAs(state_[returned], descriptor));
    KnownFields visible;
    for (const Fact& fact : fields_.facts()) {
      if (fact.object == ssa::noValue) {
        visible.learn({fact.object, fact.field, fact.value});
      } else if (const ssa::Node& object = function_[fact.object]; object.kind == ssa::NodeKind::Parameter) {
        visible.learn({static_cast<ssa::Value>(object.immediate), fact.field, fact.value});
      }
    }
    mergeInto(onReturn_, visible);
  }

  KnownFields fieldsAtStart(ssa::BlockId block) const {
    KnownFields fields;
    if (block == ssa::entryBlock) {
      for (const Fact& fact : activation_.call.fields.facts()) {
        fields.learn({fact.object == ssa::noValue ? fact.object : function_.parameters[fact.object],
                      fact.field, fact.value});
      }
      return fields;
    }
    const LoopId loop = plan_.flow.loops.loopHeadedBy(block);
    if (loop != noLoop && plan_.flow.loops[loop].irreducible) return fields;
    std::optional<KnownFields> merged;
    for (const EdgeIndex edge : plan_.blocks[block].incoming) {
      if (state_.isFeasible(edge) && !plan_.edges[edge].isBackEdge) mergeInto(merged, onEdges_[edge]);
    }
    if (merged) fields = std::move(*merged);
    if (loop != noLoop && !fields.facts().empty()) forgetWritesIn(loop, fields);
    return fields;
  }

  void forgetWritesIn(LoopId loop, KnownFields& fields) const {
    for (const ssa::BlockId block : plan_.blocksOf(loop)) {
      for (const ssa::Value value : function_.blocks[block].body) {
        const StepIndex step = plan_.slots[value].step;
        if (state_.hasRun(step)) forgetWritesOf(plan_.steps[step], fields);
      }
    }
  }

  /// The handlers of software bytecodes write only the runtime's fields, which are not followed.
  void forgetWritesOf(const Step& step, KnownFields& fields) const {
    const ssa::Node& node = function_[step.node];
    if (step.opcode == Opcode::putfield || step.opcode == Opcode::putstatic) {
      fields.forgetIf([&](const Fact& fact) { return fact.field == step.field; });
    } else if (runsUnseenCode(*plan_.calls, function_.method->owner, node.opcode, node.symbolic)) {
      fields = {};
    } else if (step.targets != nullptr) {
      for (const Method* target : step.targets->methods) {
        fields.forgetIf(
            [&](const Fact& fact) { return activations_.fieldUses().mayWrite(*target, fact.field); });
      }
    }
  }

  ValueInfo perform(const Step& step, const Evaluation&) override {
    const ValueInfo general = activations_.generalResultOf(step, state_);
    if (step.field != nullptr)
      return activations_.isFollowed(*step.field) ? accessField(step, general) : general;
    if (step.targets != nullptr) return invoke(step, general);
    forgetWritesOf(step, fields_);
    return general;
  }

  static ValueInfo within(const ValueInfo& general, const ValueInfo& special) {
    const ValueInfo both = meet(general, special);
    return both.isNone() ? special : both;
  }

  ValueInfo accessField(const Step& step, const ValueInfo& general) {
    const ssa::Node& node = function_[step.node];
    const ssa::Value object =
        step.opcode == Opcode::getfield || step.opcode == Opcode::putfield ? node.operands[0] : ssa::noValue;
    if (node.type == Type::Void) {
      const ValueInfo& value = state_[plan_.operandsOf(step).back()];
      const ValueInfo stored = storedAs(value, step.field->descriptor);
      const bool isCopy =
          step.field->descriptor == "I" || typeOfDescriptor(step.field->descriptor) != Type::Int;
      fields_.store({object, step.field, stored, isCopy ? node.operands.back() : ssa::noValue});
      return general;
    }
    const Fact* known = fields_.find(object, step.field);
    const ValueInfo value = known == nullptr ? general : within(general, known->value);
    fields_.learn({object, step.field, value, step.node});
    return value;
  }

  ValueInfo invoke(const Step& step, const ValueInfo& general) {
    const KnownFields& before = activation_.fieldsBeforeCalls[plan_.slots[step.node].step] = fields_;
    forgetWritesOf(step, fields_);
    const Dispatch dispatch(step, state_);
    const auto canNest = [&](const Method* target) { return activations_.canNest(*target); };
    if (!dispatch.isComplete || !std::ranges::all_of(dispatch.methods, canNest)) {
      if (dispatch.methods.size() != 1 || !isObjectConstructor(*dispatch.methods[0])) markThrowing();
      return general;
    }
    std::vector<ValueInfo> operands;
    for (const Slot operand : plan_.operandsOf(step)) operands.push_back(state_[operand]);
    ValueInfo result = ValueInfo::none();
    std::optional<KnownFields> after;
    for (const Method* target : dispatch.methods) {
      const AbstractActivation& callee =
          activations_.get(*target, activations_.stateFor(*target, plan_, step, operands, before));
      if (callee.mayThrow || !state_.rules().assumesNoFaults) markThrowing();
      result = join(result, callee.result);
      if (!callee.result.isNone()) mergeInto(after, callee.fieldsOnReturn);
    }
    if (!after) return result;
    for (const Fact& fact : after->facts()) {
      const ssa::Value object =
          fact.object == ssa::noValue ? fact.object : function_[step.node].operands[fact.object];
      if (fields_.find(object, fact.field) == nullptr) fields_.learn({object, fact.field, fact.value});
    }
    return within(general, result);
  }

  Activations& activations_;
  AbstractActivation& activation_;
  Evaluation& state_;
  const Plan& plan_;
  const ssa::Function& function_;
  std::vector<KnownFields> onEdges_;
  std::optional<KnownFields> onReturn_;
  KnownFields fields_;
  ssa::BlockId block_ = ssa::noBlock;
};

}  // namespace

void walkActivation(Activations& activations, AbstractActivation& activation) {
  ActivationWalk(activations, activation).run();
}

}  // namespace jopt
