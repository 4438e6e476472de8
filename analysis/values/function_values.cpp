#include "analysis/values/function_values.h"

#include "analysis/values/engine/fixpoint.h"
#include "analysis/values/engine/trip_count.h"
#include "analysis/values/program/summary.h"

namespace jopt {
namespace {

/// For a function whose code may not be that which the summary was made from.
class RewrittenWorld : public World {
 public:
  explicit RewrittenWorld(const ProgramSummary& summary) : summary_(summary) {}

  ValueInfo perform(const Step& step, const Evaluation& state) override {
    const ssa::Function& function = state.plan().function;
    const ValueInfo unknown = resultByType(function[step.node]);
    const ValueInfo result = summary_.resultOf(step, state);
    const bool isShared = isArrayLoad(step.opcode) && result != unknown &&
                          summary_.effects().isVolatileArray(function, function[step.node].operands[0]);
    return result.isNone() || isShared ? unknown : result;
  }

 private:
  const ProgramSummary& summary_;
};

std::vector<ValueInfo> argumentsOfFunction(const ssa::Function& function, const ProgramValues* program) {
  std::vector<ValueInfo> arguments = unknownArguments(*function.method);
  if (program == nullptr) return arguments;
  for (unsigned i = 0; i < arguments.size(); ++i) arguments[i] = program->ofParameter(*function.method, i);
  return arguments;
}

}  // namespace

struct FunctionValues::State {
  State(const ssa::Function& function, const ssa::ControlFlow& flow, const ProgramValues* program)
      : plan(function, flow, program == nullptr ? nullptr : &program->summary().calls()),
        evaluation(plan, argumentsOfFunction(function, program), {}),
        nodes(function.nodes.size()) {
    std::optional<RewrittenWorld> world;
    if (program != nullptr) world.emplace(program->summary());
    solve(evaluation, world ? &*world : nullptr);
    for (LoopId loop = 0; loop < flow.loops.loops().size(); ++loop)
      trips.push_back(deriveTripCount(evaluation, loop));
  }

  ValueInfo read(ssa::Value value, ssa::BlockId block) const {
    if (value < nodes) {
      const Slot slot = block < plan.blocks.size() ? plan.slotAt(value, block) : value;
      if (evaluation.isCurrent(slot) && !evaluation[slot].isNone()) return evaluation[slot];
    }
    const ssa::Node& node = plan.function[value];
    return node.kind == ssa::NodeKind::Constant ? ValueInfo::of(node.constant())
                                                : ValueInfo::unknown(node.type);
  }

  Plan plan;
  Evaluation evaluation;
  std::size_t nodes;
  std::vector<std::optional<TripCount>> trips;
};

FunctionValues::FunctionValues(const ssa::Function& function, const ssa::ControlFlow& flow,
                               const ProgramValues* program)
    : state_(std::make_unique<State>(function, flow, program)) {}
FunctionValues::FunctionValues(FunctionValues&&) noexcept = default;
FunctionValues& FunctionValues::operator=(FunctionValues&&) noexcept = default;
FunctionValues::~FunctionValues() = default;

ValueInfo FunctionValues::of(ssa::Value value) const {
  return state_->read(value, ssa::noBlock);
}

ValueInfo FunctionValues::at(ssa::Value value, ssa::BlockId block) const {
  return state_->read(value, block);
}

bool FunctionValues::isFeasible(ssa::BlockId block, std::size_t edge) const {
  if (block >= state_->plan.blocks.size()) return true;
  const IndexSpan edges = state_->plan.blocks[block].edges;
  return edges.begin + edge < edges.end && state_->evaluation.isFeasible(edges.begin + edge);
}

bool FunctionValues::isReachable(ssa::BlockId block) const {
  return block >= state_->plan.blocks.size() || state_->evaluation.isReached(block);
}

bool FunctionValues::canFail(ssa::Value operation) const {
  const StepIndex step = operation < state_->nodes ? state_->plan.slots[operation].step : noStep;
  return step == noStep || !state_->evaluation.hasRun(step) ||
         state_->evaluation.canFail(state_->plan.steps[step]);
}

std::optional<std::uint64_t> FunctionValues::maxBackEdges(LoopId loop) const {
  const auto& trips = state_->trips[loop];
  return trips && !trips->isVague ? std::optional(trips->backEdges) : std::nullopt;
}

}  // namespace jopt
