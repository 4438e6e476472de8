#include "analysis/values/context/activation_walk.h"

#include "analysis/values/context/field_tracker.h"
#include "analysis/values/engine/fixpoint.h"
#include "analysis/values/engine/trip_count.h"
#include "classfile/model/descriptor.h"

// Each block is walked once. A loop is solved beforehand with what holds in any context, so that its rounds
// ask for no activations that are of no use afterwards.

namespace jopt {
namespace {

constexpr std::uint64_t mostRehearsedRounds = 256;

class AnyContextWorld : public World {
 public:
  explicit AnyContextWorld(const Activations& activations) : activations_(activations) {}
  ValueInfo perform(const Step& step, const Evaluation& state) override {
    return activations_.generalResultOf(step, state);
  }
  ValueInfo sharpen(const Step& step, const Evaluation& state, const ValueInfo& plain) override {
    return activations_.sharpened(step, state, plain);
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
        tracker_(activations, activation),
        onEdges_(plan_.edges.size()) {}

  void run() {
    activation_.throwingBlocks.resize(plan_.blocks.size());
    for (std::size_t position = 0; position < plan_.order.size();) {
      const LoopId loop = plan_.flow.loops.loopOf(plan_.order[position]);
      loop == noLoop ? walkBlock(plan_.order[position]) : walkLoop(loop);
      position += loop == noLoop ? 1 : plan_.blocksOf(loop).size();
    }
    activation_.result = resultOfFunction(state_);
    if (onReturn_) activation_.fieldsOnReturn = std::move(*onReturn_);
  }

 private:
  using Fact = KnownFields::Fact;

  void walkLoop(LoopId loop) {
    AnyContextWorld world(activations_);
    solveLoop(state_, loop, &world);
    const ssa::BlockId header = plan_.flow.loops[loop].header;
    walkRound(loop, fieldsAtStart(header));
    tighten(state_, loop);
    if (const std::optional<KnownFields> atHeader = rehearse(loop)) {
      walkRound(loop, *atHeader);
      tighten(state_, loop);
    }
  }

  void walkRound(LoopId loop, const KnownFields& atHeader) {
    state_.stayWithin(&state_);
    walkBlock(plan_.blocksOf(loop).front(), atHeader);
    for (const ssa::BlockId block : plan_.blocksOf(loop).subspan(1)) walkBlock(block);
  }

  /// A short loop whose callees change an object, such as one that fills a StringBuilder, is walked once for
  /// each round. Returns what then holds at its header.
  std::optional<KnownFields> rehearse(LoopId loop) {
    const ssa::BlockId header = plan_.flow.loops[loop].header;
    if (!plan_.flow.loops.isReducible() || !state_.isReached(header) || !activations_.canRehearse())
      return std::nullopt;
    KnownFields fields = fieldsOn(header, false);
    const std::optional<TripCount> trips = deriveTripCount(state_, loop);
    if (!trips || trips->backEdges > mostRehearsedRounds || !callsChangeObjects(loop, fields))
      return std::nullopt;

    const Activations::Rehearsal rehearsal(activations_);
    const Evaluation solved = state_;
    for (std::uint64_t round = 0; round < trips->backEdges; ++round) {
      walkRound(loop, fields);
      KnownFields next = fields;
      if (state_.hasInput(header, Evaluation::Inputs::BackEdges)) next.mergeWith(fieldsOn(header, true));
      state_ = solved;
      if (next == fields) break;
      if (!activations_.spendOnRehearsal(plan_.steps.size())) return fieldsAtStart(header);
      fields = std::move(next);
    }
    return fields;
  }

  bool callsChangeObjects(LoopId loop, KnownFields fields) const {
    fields.forgetIf([](const Fact& fact) { return fact.object == ssa::noValue; });
    for (Fact& fact : fields.facts()) fact.copy = ssa::noValue;
    KnownFields changed = fields;
    for (const ssa::BlockId block : plan_.blocksOf(loop)) {
      forEachStepRunIn(block, [&](const Step& step) {
        if (step.targets != nullptr) tracker_.weaken(changed, step);
      });
    }
    return changed != fields;
  }

  void walkBlock(ssa::BlockId id) { walkBlock(id, fieldsAtStart(id)); }

  void walkBlock(ssa::BlockId id, const KnownFields& atStart) {
    block_ = id;
    tracker_.fields = atStart;
    reevaluate(state_, id, this);
    if (!state_.isReached(id)) return;
    const Plan::Block& block = plan_.blocks[id];
    const ssa::Exit& exit = function_.blocks[id].exit;
    for (StepIndex step = block.steps.begin; step < block.steps.end; ++step) noteThrow(step);
    for (EdgeIndex edge = block.edges.begin; edge < block.edges.end; ++edge) {
      const IndexSpan steps = plan_.edges[edge].steps;
      if (steps.begin < steps.end) noteThrow(steps.begin);
      if (!state_.isFeasible(edge)) continue;
      if (exit.edges[edge - block.edges.begin].exceptional) {
        weakenByWritesOf(id, onEdges_[edge] = atStart);
        continue;
      }
      onEdges_[edge] = tracker_.fields;
      for (StepIndex step = steps.begin; step < steps.end; ++step) {
        const Slot slot = plan_.steps[step].result;
        onEdges_[edge].narrow(plan_.slots[slot].value, state_[slot]);
      }
    }
    if (exit.opcode == Opcode::athrow) markThrowing();
    if (isReturn(exit.opcode) && state_.reachesExit(id))
      noteReturn(exit.operands.empty() ? ssa::noValue : exit.operands[0]);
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

  void noteReturn(ssa::Value returned) {
    const std::optional<unsigned> parameter = tracker_.parameterThatIs(returned);
    activation_.returnedParameter =
        !onReturn_ || activation_.returnedParameter == parameter ? parameter : std::nullopt;
    mergeInto(onReturn_, tracker_.visibleAfterReturn(returned));
  }

  /// What holds on all feasible back edges to the block, or else on all others.
  KnownFields fieldsOn(ssa::BlockId block, bool backEdges) const {
    std::optional<KnownFields> merged;
    for (const EdgeIndex edge : plan_.blocks[block].incoming) {
      if (state_.isFeasible(edge) && plan_.edges[edge].isBackEdge == backEdges)
        mergeInto(merged, onEdges_[edge]);
    }
    return std::move(merged).value_or(KnownFields());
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
    fields = fieldsOn(block, false);
    if (loop == noLoop) return fields;
    for (const ssa::BlockId inner : plan_.blocksOf(loop)) weakenByWritesOf(inner, fields);
    return fields;
  }

  template <class Visitor>
  void forEachStepRunIn(ssa::BlockId block, Visitor&& visit) const {
    for (const ssa::Value value : function_.blocks[block].body) {
      if (const StepIndex step = plan_.slots[value].step; state_.hasRun(step)) visit(plan_.steps[step]);
    }
  }

  void weakenByWritesOf(ssa::BlockId block, KnownFields& fields) const {
    forEachStepRunIn(block, [&](const Step& step) { tracker_.weaken(fields, step); });
  }

  ValueInfo sharpen(const Step& step, const Evaluation&, const ValueInfo& plain) override {
    if (step.opcode == Opcode::new_) tracker_.allocate(step);
    if (step.opcode == Opcode::checkcast) tracker_.identify(step.node, function_[step.node].operands[0]);
    return activations_.sharpened(step, state_, plain);
  }

  ValueInfo perform(const Step& step, const Evaluation&) override {
    const ValueInfo general = activations_.generalResultOf(step, state_);
    if (step.targets != nullptr) return invoke(step, general);
    if (step.field == nullptr) {
      tracker_.weaken(tracker_.fields, step);
    } else if (activations_.summary().isFollowed(*step.field)) {
      if (function_[step.node].type != Type::Void) return tracker_.load(step, general);
      tracker_.store(step);
    }
    return general;
  }

  ValueInfo invoke(const Step& step, const ValueInfo& general) {
    const KnownFields& passed = activation_.fieldsAtCalls[plan_.slots[step.node].step] =
        tracker_.passedBy(step);
    tracker_.weaken(tracker_.fields, step);
    tracker_.identify(step.node, ssa::noValue);
    const Dispatch dispatch = activations_.dispatch(step, state_);
    std::vector<ValueInfo> operands;
    for (const Slot operand : plan_.operandsOf(step)) operands.push_back(state_[operand]);

    ValueInfo result = ValueInfo::none();
    std::optional<KnownFields> after;
    std::optional<unsigned> parameter;
    bool isFollowed = dispatch.isComplete;
    for (const Dispatch::Target& target : dispatch.targets) {
      if (isObjectConstructor(*target.method) && !target.method->code) return general;
      const AbstractActivation* callee = isFollowed ? activations_.nest(target, operands, passed) : nullptr;
      isFollowed = callee != nullptr;
      if (!isFollowed) break;
      if (callee->mayThrow || !state_.rules().assumesNoFaults) markThrowing();
      result = join(result, callee->result);
      if (callee->result.isNone()) continue;
      parameter = !after || parameter == callee->returnedParameter ? callee->returnedParameter : std::nullopt;
      mergeInto(after, callee->fieldsOnReturn);
    }
    if (!isFollowed) {
      markThrowing();
      return general;
    }
    if (!after) return result;
    tracker_.comeBackFrom(step, *after, parameter);
    return within(general, result);
  }

  Activations& activations_;
  AbstractActivation& activation_;
  Evaluation& state_;
  const Plan& plan_;
  const ssa::Function& function_;
  FieldTracker tracker_;
  std::vector<KnownFields> onEdges_;
  std::optional<KnownFields> onReturn_;
  ssa::BlockId block_ = ssa::noBlock;
};

}  // namespace

void walkActivation(Activations& activations, AbstractActivation& activation) {
  ActivationWalk(activations, activation).run();
}

}  // namespace jopt
