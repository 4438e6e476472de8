#include "analysis/values/engine/plan.h"

#include <utility>

#include "analysis/values/domain/arithmetic.h"
#include "analysis/values/domain/strings.h"

namespace jopt {
namespace {

class PlanCompiler {
 public:
  explicit PlanCompiler(Plan& plan) : plan_(plan), function_(plan.function) {}

  void compile(ssa::BlockId id) {
    block_ = id;
    const ssa::Block& block = function_.blocks[id];
    for (const ssa::Value phi : block.phis) plan_.slots[phi].block = id;
    const bool lastThrows = block.exit.opcode == Opcode::goto_ && block.exit.hasHandlers();
    Plan::Block& compiled = plan_.blocks[id];
    compiled.steps.begin = plan_.steps.size();
    for (std::size_t i = 0; i + (lastThrows ? 1 : 0) < block.body.size(); ++i) {
      if (function_[block.body[i]].kind != ssa::NodeKind::Mark) compileOperation(block.body[i]);
    }
    compiled.steps.end = plan_.steps.size();
    if (!block.exit.operands.empty()) compiled.exitOperand = slotOf(block.exit.operands[0]);
    compiled.edges.begin = plan_.edges.size();
    for (std::size_t i = 0; i < block.exit.edges.size(); ++i) compileEdge(block, i);
    compiled.edges.end = plan_.edges.size();
  }

 private:
  using Kind = Step::Kind;

  Slot slotOf(ssa::Value value) const {
    Slot slot = plan_.slots[value].earlier;
    while (slot != noSlot && !plan_.flow.dominators.dominates(plan_.slots[slot].scope, block_))
      slot = plan_.slots[slot].earlier;
    return slot == noSlot ? value : slot;
  }

  Step& addStep(Kind kind, Slot result) {
    plan_.slots[result].step = plan_.steps.size();
    plan_.slots[result].block = block_;
    return plan_.steps.emplace_back(Step{.kind = kind, .result = result});
  }

  Slot addSlot(ssa::Value value) {
    plan_.slots.push_back({value});
    return plan_.slots.size() - 1;
  }

  /// Gives the value a new slot, and returns the step that fills it.
  Step& narrow(Kind kind, ssa::Value value, Slot right = noSlot) {
    const Slot before = slotOf(value);
    const Slot slot = addSlot(value);
    plan_.slots[slot].isNonNull = plan_.slots[before].isNonNull || kind == Kind::NonNull;
    if (!function_.isConstant(value)) {
      plan_.slots[slot].scope = block_;
      plan_.slots[slot].earlier = std::exchange(plan_.slots[value].earlier, slot);
    }
    Step& step = addStep(kind, slot);
    step.left = before;
    step.right = right;
    return step;
  }

  /// Passes what was learnt of a sum or a length on to what it was computed from.
  void narrowOperands(ssa::Value value) {
    const ssa::Node& node = function_[value];
    const bool isLength = node.is(Opcode::arraylength) || isStringConstructor(node) ||
                          (plan_.calls != nullptr && measuresString(plan_.calls->program(), node));
    const OffsetValue source = isLength ? OffsetValue{node.operands[0], 0} : splitOffset(function_, value);
    if (source.base == value || function_.isConstant(source.base)) return;
    Step& step = narrow(Kind::Operand, source.base);
    step.right = std::exchange(step.left, slotOf(value));
    step.node = value;
    step.opcode = isLength ? Opcode::arraylength : node.opcode;
    step.number = source.offset;
  }

  bool isStringConstructor(const ssa::Node& node) const {
    return plan_.calls != nullptr && constructsString(plan_.calls->program(), node);
  }

  Step& addStepWithOperands(Kind kind, ssa::Value value, Slot result) {
    const ssa::Node& node = function_[value];
    Step& step = addStep(kind, result);
    step.opcode = node.opcode;
    step.node = value;
    step.firstOperand = plan_.operands.size();
    for (const ssa::Value operand : node.operands) plan_.operands.push_back(slotOf(operand));
    if (!node.operands.empty()) step.left = plan_.operands[step.firstOperand];
    if (node.operands.size() > 1) step.right = plan_.operands[step.firstOperand + 1];
    if (plan_.calls == nullptr) return step;
    if (isFieldAccess(node.opcode)) step.field = plan_.calls->program().resolveField(node.member());
    if (isInvoke(node.opcode) && !plan_.calls->semantics().intrinsic(node.member())) {
      step.targets = &plan_.calls->targets(function_.method->owner, node.opcode, node.member());
    }
    return step;
  }

  bool checksNull(const ssa::Node& node) const {
    using enum Opcode;
    const Opcode opcode = node.opcode;
    if (isArrayLoad(opcode) || opcode == getfield) return true;
    const bool usesObject = isArrayStore(opcode) || opcode == putfield || opcode == arraylength ||
                            (isInvoke(opcode) && opcode != invokestatic);
    return usesObject && plan_.calls != nullptr &&
           plan_.calls->semantics().detectsNull(plan_.calls->program(), function_.method->owner,
                                                node.asInstruction());
  }

  void compileOperation(ssa::Value value) {
    addStepWithOperands(Kind::Operation, value, value);
    const ssa::Node& node = function_[value];
    if (node.operands.empty() || function_[node.operands[0]].type != Type::Reference) return;
    if (!plan_.slots[slotOf(node.operands[0])].isNonNull && checksNull(node))
      narrow(Kind::NonNull, node.operands[0]);
    if (isStringConstructor(node)) narrowOperands(value);
    if (isArrayLoad(node.opcode) || isArrayStore(node.opcode)) {
      narrow(Kind::InBounds, node.operands[1], slotOf(node.operands[0]));
      narrowOperands(node.operands[1]);
    }
  }

  void compileCondition(const ssa::Exit& exit, std::size_t index) {
    const auto integers = comparisonOn(function_, exit, index);
    const Comparison holds = integers ? *integers
                                      : Comparison{index == 0 ? exit.opcode : negated(exit.opcode),
                                                   exit.operands[0], exit.operands[1]};
    narrow(Kind::Compare, holds.left, slotOf(holds.right)).opcode = holds.condition;
    narrowOperands(holds.left);
    if (function_.isConstant(holds.right)) return;
    narrow(Kind::Compare, holds.right, slotOf(holds.left)).opcode = mirrored(holds.condition);
    narrowOperands(holds.right);
  }

  void compileEdgeSteps(const ssa::Block& block, std::size_t index) {
    const ssa::Exit& exit = block.exit;
    if (isConditionalBranch(exit.opcode)) {
      compileCondition(exit, index);
    } else if (exit.opcode == Opcode::lookupswitch) {
      narrow(index == 0 ? Kind::Default : Kind::Case, exit.operands[0]).number =
          index == 0 ? std::int64_t{block_} : exit.edges[index].key;
    } else if (exit.opcode == Opcode::goto_ && exit.hasHandlers()) {
      if (index == 0) {
        compileOperation(block.body.back());
      } else {
        addStepWithOperands(Kind::Throws, block.body.back(), addSlot(block.body.back()));
      }
    }
  }

  bool isOnlyEntry(const ssa::Exit& exit, ssa::BlockId target) const {
    const ssa::ControlFlow& flow = plan_.flow;
    return flow.dominators.parent(target) == block_ &&
           std::ranges::count(exit.edges, target, &ssa::Edge::target) == 1 &&
           std::ranges::all_of(flow.graph.predecessors(target), [&](ssa::BlockId from) {
             return from == block_ || flow.dominators.dominates(target, from);
           });
  }

  void compileEdge(const ssa::Block& block, std::size_t index) {
    const ssa::Edge& edge = block.exit.edges[index];
    const Slot firstSlot = plan_.slots.size();
    Plan::Edge compiled{block_, edge.target, {}};
    compiled.steps.begin = plan_.steps.size();
    compileEdgeSteps(block, index);
    compiled.steps.end = plan_.steps.size();
    compiled.firstArgument = plan_.operands.size();
    for (const ssa::Value argument : edge.arguments) plan_.operands.push_back(slotOf(argument));
    compiled.isBackEdge = plan_.flow.loops.isBackEdge(block_, edge.target);
    if (compiled.isBackEdge) {
      for (const ssa::Value phi : function_.blocks[edge.target].phis) plan_.operands.push_back(slotOf(phi));
    }
    plan_.blocks[edge.target].incoming.push_back(plan_.edges.size());
    plan_.edges.push_back(compiled);

    const bool holdsInTarget = firstSlot < plan_.slots.size() && isOnlyEntry(block.exit, edge.target);
    for (Slot slot = plan_.slots.size(); slot-- > firstSlot;) {
      Plan::SlotOrigin& origin = plan_.slots[slot];
      if (origin.scope == ssa::noBlock) continue;
      origin.scope = edge.target;
      origin.holdsOnEntry = true;
      if (!holdsInTarget) plan_.slots[origin.value].earlier = origin.earlier;
    }
  }

  Plan& plan_;
  const ssa::Function& function_;
  ssa::BlockId block_ = ssa::noBlock;
};

void orderBlocksByLoop(Plan& plan) {
  const LoopTree& loops = plan.flow.loops;
  std::vector<std::uint32_t> nextFree(loops.loops().size());
  std::uint32_t nextOutside = 0;
  const auto nextIn = [&](LoopId loop) -> std::uint32_t& {
    return loop == noLoop ? nextOutside : nextFree[loop];
  };
  for (const ssa::BlockId block : plan.flow.order) {
    if (const LoopId loop = loops.loopHeadedBy(block); loop != noLoop) {
      plan.loopStarts[loop] = nextFree[loop] = nextIn(loops[loop].parent);
      nextIn(loops[loop].parent) += loops[loop].vertices.size();
    }
    plan.order[nextIn(loops.loopOf(block))++] = block;
  }
}

}  // namespace

Plan::Plan(const ssa::Function& code, const ssa::ControlFlow& shape, const CallGraph* callGraph)
    : function(code),
      flow(shape),
      calls(callGraph),
      order(shape.order.size()),
      loopStarts(shape.loops.loops().size()),
      inductions(findInductions(code, shape)),
      blocks(code.blocks.size()) {
  orderBlocksByLoop(*this);
  const std::size_t expectedSteps = code.nodes.size() + 3 * order.size();
  steps.reserve(expectedSteps);
  operands.reserve(expectedSteps);
  slots.reserve(code.nodes.size() + expectedSteps);
  edges.reserve(2 * order.size());
  for (ssa::Value value = 0; value < code.nodes.size(); ++value) slots.push_back({value});
  PlanCompiler compiler(*this);
  for (const ssa::BlockId block : order) compiler.compile(block);
}

Slot Plan::slotAt(ssa::Value value, ssa::BlockId block) const {
  for (Slot slot = slots[value].earlier; slot != noSlot; slot = slots[slot].earlier) {
    const SlotOrigin& origin = slots[slot];
    if (flow.dominators.dominates(origin.scope, block) && (origin.scope != block || origin.holdsOnEntry))
      return slot;
  }
  return value;
}

std::span<const ssa::BlockId> Plan::blocksOf(LoopId loop) const {
  if (loop == noLoop) return order;
  return std::span(order).subspan(loopStarts[loop], flow.loops[loop].vertices.size());
}

}  // namespace jopt
