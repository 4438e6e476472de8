#include "analysis/values/context/context_graph.h"

#include "ir/ssa/operation_types.h"

namespace jopt {
namespace {

/// Abstract execution gets this many steps for a context, and fewer once the method's contexts have had their
/// share.
constexpr std::uint64_t stepsForContext = 400'000;
constexpr std::uint64_t stepsForMethod = 1'000'000;
constexpr std::uint64_t stepsForLateContext = 20'000;

/// Says in terms of the bytecode what was counted on the SSA form.
class FlowTranslator {
 public:
  FlowTranslator(const AbstractActivation& activation, const ExecutionCounts& counts, const Cfg& cfg,
                 const LoopTree& codeLoops)
      : activation_(activation),
        state_(*activation.state),
        plan_(state_.plan()),
        function_(plan_.function),
        counts_(counts),
        cfg_(cfg),
        codeLoops_(codeLoops) {}

  ContextFlow run() && {
    flow_.isReachable.resize(activation_.code.stepAt.size());
    for (const ssa::BlockId block : plan_.order) {
      if (counts_.blocks[block] == 0 || function_.blocks[block].instruction == noInstruction) continue;
      markReachable(block);
      findInfeasibleJumps(block);
      limitExecutions(block);
    }
    std::ranges::sort(flow_.infeasibleJumps);
    limitLoops();
    return std::move(flow_);
  }

 private:
  void markReachable(ssa::BlockId id) {
    const ssa::Block& block = function_.blocks[id];
    const bool isSplit = block.exit.opcode == Opcode::goto_ && block.exit.hasHandlers();
    const InstructionIndex end = isSplit ? function_[block.body.back()].instruction + 1
                                         : cfg_.blocks()[cfg_.blockOf(block.instruction)].end;
    for (InstructionIndex at = block.instruction; at < end; ++at) {
      flow_.isReachable[at] = true;
      const StepIndex step = activation_.code.stepAt[at];
      if (step != noStep && isInvoke(plan_.steps[step].opcode) && state_.hasRun(step) &&
          state_[plan_.steps[step].result].isNone())
        return;
    }
  }

  void findInfeasibleJumps(ssa::BlockId block) {
    const ssa::Exit& exit = function_.blocks[block].exit;
    if (!isConditionalBranch(exit.opcode) && !isSwitch(exit.opcode)) return;
    std::map<InstructionIndex, bool> isTaken;
    for (std::size_t i = 0; i < exit.edges.size(); ++i) {
      isTaken[function_.blocks[exit.edges[i].target].instruction] |=
          counts_.isEdgeTaken[plan_.blocks[block].edges.begin + i];
    }
    for (const auto& [target, taken] : isTaken) {
      if (!taken) flow_.infeasibleJumps.emplace_back(exit.instruction, target);
    }
  }

  /// Only where the limit says more than those of the loops and of the blocks before it.
  void limitExecutions(ssa::BlockId block) {
    const LoopTree& loops = plan_.flow.loops;
    const InstructionIndex start = function_.blocks[block].instruction;
    if (loops.loopOf(block) == noLoop || cfg_.blocks()[cfg_.blockOf(start)].begin != start ||
        loops.loopHeadedBy(block) != noLoop)
      return;
    const ssa::BlockId above = plan_.flow.dominators.parent(block);
    const auto& tests = plan_.inductions[loops.loopOf(block)].tests;
    const bool followsTest = std::ranges::find(tests, above, &LoopTest::block) != tests.end();
    if (counts_.blocks[block] < counts_.blocks[above] && !followsTest &&
        loops.loopOf(above) == loops.loopOf(block)) {
      flow_.executionLimits.push_back({start, counts_.blocks[block]});
    }
  }

  /// With all its edges to handlers, the bytecode may have other loops than the SSA form.
  InstructionIndex headerInCode(LoopId loop) const {
    const InstructionIndex header = function_.blocks[plan_.flow.loops[loop].header].instruction;
    if (header == noInstruction || plan_.flow.loops[loop].irreducible) return noInstruction;
    const LoopId same = codeLoops_.loopHeadedBy(cfg_.blockOf(header));
    return same != noLoop && !codeLoops_[same].irreducible ? header : noInstruction;
  }

  void limitLoops() {
    const LoopTree& loops = plan_.flow.loops;
    for (LoopId loop = 0; loop < counts_.loops.size(); ++loop) {
      const InstructionIndex header = headerInCode(loop);
      if (header == noInstruction) continue;
      const ExecutionCounts::OfLoop& counts = counts_.loops[loop];
      std::uint64_t inner = counts.forEachEntry[0];
      if (inner != unboundedCount) flow_.loopLimits.push_back({header, header, inner});
      if (counts.least != unboundedCount && counts.least != 0) flow_.minBackEdges[header] = counts.least;
      for (LoopId outer = loops[loop].parent; outer != noLoop && inner != 0; outer = loops[outer].parent) {
        const auto& within = counts_.loops[outer].forEachEntry;
        inner = loop - outer < within.size() ? within[loop - outer] : unboundedCount;
        if (inner != unboundedCount && headerInCode(outer) != noInstruction)
          flow_.loopLimits.push_back({header, headerInCode(outer), inner});
      }
    }
    if (!loops.isReducible()) return;
    for (const Loop& loop : codeLoops_.loops()) {
      const InstructionIndex header = cfg_.blocks()[loop.header].begin;
      const auto isSame = [&](const Loop& other) {
        return function_.blocks[other.header].instruction == header;
      };
      if (!loop.irreducible && std::ranges::none_of(loops.loops(), isSame))
        flow_.loopLimits.push_back({header, header, 0});
    }
  }

  const AbstractActivation& activation_;
  const Evaluation& state_;
  const Plan& plan_;
  const ssa::Function& function_;
  const ExecutionCounts& counts_;
  const Cfg& cfg_;
  const LoopTree& codeLoops_;
  ContextFlow flow_;
};

/// The operands of a step, as tight as they are known. Empty if it was not evaluated.
std::vector<ValueInfo> operandsOfCall(const AbstractActivation& activation, const ExecutionCounts& counts,
                                      StepIndex index) {
  std::vector<ValueInfo> operands;
  if (index == noStep || !activation.state->hasRun(index)) return operands;
  const Step& step = activation.code.planned->plan.steps[index];
  for (const Slot slot : activation.code.planned->plan.operandsOf(step)) {
    const ValueInfo executed =
        counts.operands.empty() ? ValueInfo::none() : counts.operands[step.firstOperand + operands.size()];
    operands.push_back(executed.isNone() ? (*activation.state)[slot] : executed);
  }
  return operands;
}

/// A handler takes the operands of its bytecode first. It declares floats and references as integers.
CallState stateForHandler(const Method& handler, const Instruction& instruction,
                          const std::vector<ValueInfo>& operands) {
  CallState call{unknownArguments(handler), {}};
  const ssa::Types taken = ssa::parameterTypes(handler);
  const ssa::Types given =
      operands.empty()
          ? ssa::Types()
          : ssa::typesOf(instruction.opcode, instruction.symbolic, instruction.immediate).operands;
  for (std::size_t i = 0; i < std::min(taken.size(), given.size()) && wordsOf(taken[i]) == wordsOf(given[i]);
       ++i) {
    if (taken[i] == given[i] && taken[i] != Type::Reference) call.arguments[i] = operands[i];
  }
  return call;
}

}  // namespace

ContextGraph::ContextGraph(const ProgramSummary& summary, const Method& entry, const CallState* start)
    : activations_(summary, entry) {
  contextOf(activations_.get(entry, start != nullptr ? *start : CallState{unknownArguments(entry), {}}));
}

ContextId ContextGraph::contextOf(const AbstractActivation& activation) {
  if (const auto known = ids_.find(&activation); known != ids_.end()) return known->second;
  const Method& method = activation.code.method;
  MethodState& state = methods_.try_emplace(&method, *method.code).first->second;
  const Activations::Running running(activations_, activation);
  // These need their numbers before their callees have theirs.
  if (contexts_.empty() || activations_.summary().calls().isRecursive(method)) {
    const ContextId id = ids_[&activation] = contexts_.size();
    contexts_.push_back({{}, {&activation}});
    ContextFlow flow = flowOf(activation, state);
    contexts_[id].flow = std::move(flow);
    return id;
  }
  ContextFlow flow = flowOf(activation, state);
  const auto same =
      std::ranges::find_if(state.contexts, [&](ContextId id) { return contexts_[id].flow == flow; });
  const ContextId id = same == state.contexts.end() ? contexts_.size() : *same;
  if (id == contexts_.size()) {
    contexts_.push_back({std::move(flow), {}});
    state.contexts.push_back(id);
  }
  contexts_[id].activations.push_back(&activation);
  return ids_[&activation] = id;
}

ContextFlow ContextGraph::flowOf(const AbstractActivation& activation, MethodState& method) {
  const AnalysedMethod& code = activation.code;
  const auto& instructions = code.method.code->instructions;
  ContextFlow flow;
  ExecutionCounts counts;
  if (activation.state) {
    std::vector<StepIndex> watched;
    for (InstructionIndex at = 0; at < instructions.size(); ++at) {
      if (code.stepAt[at] != noStep && (isInvoke(instructions[at].opcode) || code.handlerAt[at] != nullptr))
        watched.push_back(code.stepAt[at]);
    }
    counts = executeAbstractly(*activation.state, activation.throwingBlocks, watched,
                               method.stepsSpent < stepsForMethod ? stepsForContext : stepsForLateContext);
    method.stepsSpent += counts.stepsSpent;
    flow = FlowTranslator(activation, counts, method.cfg, method.loops).run();
  } else {
    flow.isReachable.assign(instructions.size(), true);
  }
  for (InstructionIndex at = 0; at < instructions.size(); ++at) {
    if (!flow.isReachable[at]) continue;
    addCallees(activation, counts, at, flow);
    if (!allocatesArray(instructions[at].opcode)) continue;
    for (const ValueInfo& count : operandsOfCall(activation, {}, code.stepAt[at]))
      flow.sizes.push_back(count.range);
  }
  const auto namesArgument = [](const FlowBound& fact) {
    return std::ranges::any_of(fact.limit, &FormulaStep::namesArgument);
  };
  if (std::ranges::any_of(code.method.code->facts.bounds, namesArgument)) {
    for (const ValueInfo& argument : activation.call.arguments)
      flow.sizes.insert(flow.sizes.end(), {argument.range, argument.length});
  }
  return flow;
}

void ContextGraph::addCallees(const AbstractActivation& activation, const ExecutionCounts& counts,
                              InstructionIndex at, ContextFlow& flow) {
  const AnalysedMethod& code = activation.code;
  const Instruction& instruction = code.method.code->instructions[at];
  const Method* handler = code.handlerAt[at];
  if (handler == nullptr && !isInvoke(instruction.opcode)) return;
  const StepIndex index = code.stepAt[at];
  const auto operands = operandsOfCall(activation, counts, index);
  const auto add = [&](const AbstractActivation& callee) {
    const ContextId id = contextOf(callee);
    flow.callees[at].push_back(id);
  };
  if (handler != nullptr) {
    if (handler->code) add(activations_.get(*handler, stateForHandler(*handler, instruction, operands)));
  } else if (const auto passed = activation.fieldsAtCalls.find(index);
             passed != activation.fieldsAtCalls.end() && activation.state->hasRun(index)) {
    const Dispatch dispatch = activations_.dispatch(code.planned->plan.steps[index], *activation.state);
    bool isClosed = dispatch.isComplete;
    for (const Dispatch::Target& target : dispatch.targets) {
      isClosed = isClosed && target.method->code;
      if (target.method->code)
        add(activations_.get(*target.method, activations_.stateFor(target, operands, passed->second)));
    }
    if (isClosed) flow.closedCalls.push_back(at);
  } else {
    for (const Method* target :
         activations_.summary().calls().targets(code.method.owner, instruction).methods) {
      if (target->code) add(activations_.forAllCalls(*target));
    }
  }
}

}  // namespace jopt
