#include "analysis/values/engine/evaluation.h"

#include "analysis/values/domain/arithmetic.h"
#include "analysis/values/domain/open_checks.h"
#include "analysis/values/domain/strings.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

/// Whether all that can go wrong is what JOP's hardware flags.
bool onlyFaults(Opcode opcode) {
  return isArrayLoad(opcode) || isArrayStore(opcode) || isFieldAccess(opcode) || checksOf(opcode).divisor ||
         opcode == Opcode::arraylength || opcode == Opcode::monitorenter || opcode == Opcode::monitorexit;
}

ValueInfo afterComparison(Opcode branch, const ValueInfo& left, const ValueInfo& right) {
  if (branch == Opcode::if_acmpeq) return meet(left, right);
  if (branch == Opcode::if_acmpne) return right.isNull() ? left.withoutNull() : left;
  return ValueInfo::number(satisfying(branch, left.range, right.range));
}

/// The part of `operand` for which adding `addend` wraps to a number in `sum`.
Range beforeAddition(Range operand, std::int64_t addend, Range sum, Type type) {
  const WideInt modulus = WideInt{1} << (type == Type::Int ? 32 : 64);
  Range part = Range::none();
  for (const WideInt shift : {-modulus, WideInt{0}, modulus}) {
    const WideInt low = std::max<WideInt>(sum.low + shift - addend, operand.low);
    const WideInt high = std::min<WideInt>(sum.high + shift - addend, operand.high);
    if (low <= high) part = join(part, {static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)});
  }
  return part;
}

Range withoutKeys(Range range, const ssa::Exit& exit) {
  const auto cases = std::span(exit.edges).subspan(1);
  for (const ssa::Edge& edge : cases) range.low += edge.key == range.low ? 1 : 0;
  for (auto edge = cases.rbegin(); edge != cases.rend(); ++edge)
    range.high -= edge->key == range.high ? 1 : 0;
  return range.isEmpty() ? Range::none() : range;
}

/// The lengths that a constructor of strings sets, by a store or through another constructor.
Range constructedLength(const Evaluation& state) {
  const Plan& plan = state.plan();
  Range length = Range::none();
  for (StepIndex index = 0; index < plan.steps.size(); ++index) {
    const Step& step = plan.steps[index];
    if (step.kind != Step::Kind::Operation || !state.hasRun(index)) continue;
    const ssa::Node& node = plan.function[step.node];
    if (node.is(Opcode::putfield) && node.member().owner == stringClassName())
      length = join(length, state[step.right].length);
    if (constructsString(plan.calls->program(), node)) length = join(length, state[step.result].range);
  }
  return length.isEmpty() ? Range() : length;
}

}  // namespace

ValueInfo resultOfFunction(const Evaluation& state) {
  const Plan& plan = state.plan();
  const Method& method = *plan.function.method;
  const Symbol descriptor = signatureOf(method.descriptor).result;
  ValueInfo result = ValueInfo::none();
  for (const ssa::BlockId block : plan.order) {
    if (!state.reachesExit(block) || !isReturn(plan.function.blocks[block].exit.opcode)) continue;
    const Slot returned = plan.blocks[block].exitOperand;
    result = join(result, returned == noSlot ? ValueInfo() : storedAs(state[returned], descriptor));
  }
  if (!result.isNone() && constructsString(plan.calls->program(), method.ref()))
    result.range = constructedLength(state);
  return result;
}

ValueInfo resultByType(const ssa::Node& node) {
  switch (node.opcode) {
    using enum Opcode;
    case baload: return ValueInfo::number(rangeOfNarrowType('B'));
    case caload: return ValueInfo::number(rangeOfNarrowType('C'));
    case saload: return ValueInfo::number(rangeOfNarrowType('S'));
    case getfield:
    case getstatic: return ValueInfo::unknown(node.member().descriptor);
    default: break;
  }
  if (isInvoke(node.opcode)) return ValueInfo::unknown(signatureOf(node.member().descriptor).result);
  return ValueInfo::unknown(node.type);
}

ValueInfo storedAs(ValueInfo value, char letter, Type type) {
  if (type != Type::Int) return value;
  const Range narrow = rangeOfNarrowType(letter);
  if (!value.range.isWithin(letter == 'C' ? 0 : narrow.low, narrow.high))
    value.range = join(value.range, narrow);
  return value;
}

ValueInfo storedAs(const ValueInfo& value, Symbol descriptor) {
  return storedAs(value, descriptor.view()[0], typeOfDescriptor(descriptor));
}

Evaluation::Evaluation(const Plan& plan, std::span<const ValueInfo> arguments, Rules rules)
    : plan_(&plan),
      rules_(rules),
      slots_(plan.slots.size(), ValueInfo::none()),
      blocks_(plan.blocks.size()),
      hasRun_(plan.steps.size()),
      feasible_(plan.edges.size()) {
  const ssa::Function& function = plan.function;
  for (ssa::Value value = 0; value < function.nodes.size(); ++value) {
    if (function.isConstant(value)) slots_[value] = ValueInfo::of(function[value].constant());
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) slots_[function.parameters[i]] = arguments[i];
}

bool Evaluation::isCurrent(Slot slot) const {
  const Plan::SlotOrigin& origin = plan_->slots[slot];
  if (origin.step != noStep) return hasRun(origin.step);
  return origin.block == ssa::noBlock || isReached(origin.block);
}

bool Evaluation::setPhis(ssa::BlockId block, const PhiValues& values) {
  const auto& phis = plan_->function.blocks[block].phis;
  bool changed = false;
  for (std::size_t i = 0; i < phis.size(); ++i) {
    changed = changed || slots_[phis[i]] != values[i];
    slots_[phis[i]] = values[i];
  }
  return changed;
}

void Evaluation::define(Slot slot, const ValueInfo& value) {
  slots_[slot] = value;
  if (value.isNone()) return;
  const Plan::SlotOrigin& origin = plan_->slots[slot];
  if (origin.step != noStep) hasRun_[origin.step] = 1;
  if (!isReached(origin.block)) blocks_[origin.block] = Progress::Entered;
}

bool Evaluation::hasInput(ssa::BlockId block, Inputs inputs) const {
  return std::ranges::any_of(plan_->blocks[block].incoming, [&](EdgeIndex edge) {
    return isFeasible(edge) &&
           inputs != (plan_->edges[edge].isBackEdge ? Inputs::Entries : Inputs::BackEdges);
  });
}

ValueInfo Evaluation::input(ssa::BlockId block, std::size_t phi, Inputs inputs) const {
  ValueInfo joined = ValueInfo::none();
  for (const EdgeIndex index : plan_->blocks[block].incoming) {
    const Plan::Edge& edge = plan_->edges[index];
    if (!isFeasible(index) || inputs == (edge.isBackEdge ? Inputs::Entries : Inputs::BackEdges)) continue;
    joined = join(joined, slots_[plan_->argument(edge, phi)]);
  }
  return joined;
}

void Evaluation::evaluate(ssa::BlockId block, World* world) {
  if (block != ssa::entryBlock && !hasInput(block, Inputs::All)) {
    skip(block);
    return;
  }
  const auto& phis = plan_->function.blocks[block].phis;
  for (std::size_t i = 0; i < phis.size(); ++i) slots_[phis[i]] = input(block, i, Inputs::All);
  evaluateBody(block, world);
}

void Evaluation::evaluateBody(ssa::BlockId id, World* world) {
  const Plan::Block& block = plan_->blocks[id];
  const bool completes = run(block.steps, world);
  blocks_[id] = completes ? Progress::Completed : Progress::Entered;
  for (EdgeIndex edge = block.edges.begin; edge < block.edges.end; ++edge) {
    const IndexSpan steps = plan_->edges[edge].steps;
    if (!completes) std::fill(hasRun_.begin() + steps.begin, hasRun_.begin() + steps.end, 0);
    setFeasible(edge, completes && run(steps, world));
  }
}

void Evaluation::skip(ssa::BlockId id) {
  const Plan::Block& block = plan_->blocks[id];
  const StepIndex end =
      block.edges.begin == block.edges.end ? block.steps.end : plan_->edges[block.edges.end - 1].steps.end;
  blocks_[id] = Progress::Unreached;
  std::fill(hasRun_.begin() + block.steps.begin, hasRun_.begin() + end, 0);
  std::fill(feasible_.begin() + block.edges.begin, feasible_.begin() + block.edges.end, 0);
}

bool Evaluation::run(IndexSpan steps, World* world) {
  StepIndex index = steps.begin;
  bool passes = true;
  for (; passes && index < steps.end; ++index) {
    if (invariant_ != nullptr && !invariant_->hasRun(index)) {
      passes = false;
      break;
    }
    const Step& step = plan_->steps[index];
    const ValueInfo result = resultOf(step, world);
    slots_[step.result] = invariant_ == nullptr ? result : meet(result, (*invariant_)[step.result]);
    hasRun_[index] = 1;
    passes = !slots_[step.result].isNone();
  }
  std::fill(hasRun_.begin() + index, hasRun_.begin() + steps.end, 0);
  return passes;
}

ValueInfo Evaluation::checked(const ValueInfo& passing, const ValueInfo& unchecked) const {
  return passing.isNone() && !rules_.faultsEndPaths ? unchecked : passing;
}

ValueInfo Evaluation::resultOf(const Step& step, World* world) const {
  using enum Step::Kind;
  if (step.kind == Operation) return operate(step, world);
  if (step.kind == Throws) {
    return canFail(step) && !(rules_.assumesNoFaults && onlyFaults(step.opcode)) ? ValueInfo()
                                                                                 : ValueInfo::none();
  }
  const ValueInfo& left = slots_[step.left];
  switch (step.kind) {
    case NonNull: return checked(left.withoutNull(), left);
    case InBounds:
      if (!left.range.isWithin(checkedIndices.low, checkedIndices.high) && !plan_->faultsAreExceptions())
        return left;
      return checked(ValueInfo::number(meet(left.range, {0, slots_[step.right].length.high - 1})), left);
    case Compare: return afterComparison(step.opcode, left, slots_[step.right]);
    case Case: return ValueInfo::number(meet(left.range, Range::exactly(step.number)));
    case Default: return ValueInfo::number(withoutKeys(left.range, plan_->function.blocks[step.number].exit));
    default: break;
  }
  ValueInfo operand = slots_[step.right];
  if (step.opcode != Opcode::arraylength) {
    return ValueInfo::number(
        beforeAddition(operand.range, step.number, left.range, plan_->function[step.node].type));
  }
  if (const Range length = meet(operand.length, left.range); !length.isEmpty() && !operand.isNull())
    operand.length = length;
  return operand;
}

ValueInfo Evaluation::operate(const Step& step, World* world) const {
  const ssa::Node& node = plan_->function[step.node];
  if (isBetween(step.opcode, Opcode::iadd, Opcode::dcmpg)) {
    const Range result = calculate(step.opcode, slots_[step.left].range,
                                   step.right == noSlot ? Range{} : slots_[step.right].range);
    return checked(ValueInfo::number(result), ValueInfo::unknown(node.type));
  }
  if (node.kind == ssa::NodeKind::Caught) return {};
  const auto sharpened = [&](const ValueInfo& plain) {
    return world != nullptr ? world->sharpen(step, *this, plain) : plain;
  };
  switch (step.opcode) {
    using enum Opcode;
    case new_: return sharpened(ValueInfo::object(node.className()));
    case checkcast: return sharpened(slots_[step.left]);
    case instanceof: return sharpened(instanceOf(step));
    case arraylength:
      // JOP reads a word even from null. That word depends on the image's layout, so it need not be kept.
      if (!slots_[step.left].isNull()) return ValueInfo::number(slots_[step.left].length);
      return rules_.faultsEndPaths && !rules_.nullHasLength ? ValueInfo::none()
                                                            : ValueInfo::number({0, INT32_MAX});
    default: break;
  }
  ValueInfo result = world != nullptr        ? world->perform(step, *this)
                     : invariant_ != nullptr ? (*invariant_)[step.result]
                                             : resultByType(node);
  if (step.opcode != Opcode::newarray && step.opcode != Opcode::anewarray &&
      step.opcode != Opcode::multianewarray)
    return result;
  const Range length = meet(slots_[step.left].range, {0, INT32_MAX});
  result.length = length.isEmpty() ? Range{0, INT32_MAX} : length;
  return result.withoutNull();
}

ValueInfo Evaluation::instanceOf(const Step& step) const {
  const ValueInfo& object = slots_[step.left];
  if (object.isNull()) return ValueInfo::zero(Type::Int);
  const Symbol type = plan_->function[step.node].className();
  if (plan_->calls == nullptr || object.exactClass.empty() || type.view().starts_with('['))
    return ValueInfo::number({0, 1});
  const Program& program = plan_->calls->program();
  if (program.isSubtype(object.exactClass, type)) return ValueInfo::number({object.maybeNull ? 0 : 1, 1});
  return ValueInfo::number(
      {0, program.hasWholeHierarchy(object.exactClass) && program.findClass(type) != nullptr ? 0 : 1});
}

bool Evaluation::canFail(const Step& step) const {
  const Opcode opcode = step.opcode;
  Checks open = openChecksOf(opcode, [&](int position) -> const ValueInfo& {
    return slots_[position == 0 ? step.left : step.right];
  });
  open.bounds = open.bounds && !isWithinArray(step.right, step.left);
  if (opcode == Opcode::getfield || opcode == Opcode::putfield) {
    open.resolution = plan_->calls != nullptr && step.field == nullptr;
  } else if (open.resolution) {
    open.resolution = step.field == nullptr || !plan_->calls->semantics().initialisesEagerly();
  }
  // Only a constant that needs resolving is an operation.
  return open.any() || isPush(opcode);
}

/// By the ranges, or by an earlier comparison with the length of this very array, or an earlier access to it.
bool Evaluation::isWithinArray(Slot index, Slot array) const {
  const Range range = slots_[index].range;
  if (range.low < 0) return false;
  if (range.high < slots_[array].length.low) return true;
  const ssa::Value object = plan_->slots[array].value;
  for (Slot slot = index; slot >= plan_->function.nodes.size();) {
    const Step& step = plan_->steps[plan_->slots[slot].step];
    if (step.kind == Step::Kind::InBounds && plan_->slots[step.right].value == object &&
        (plan_->faultsAreExceptions() || range.high <= checkedIndices.high)) {
      return true;
    }
    if (step.kind == Step::Kind::Compare && step.opcode == Opcode::if_icmplt) {
      const ssa::Node& limit = plan_->function[plan_->slots[step.right].value];
      if (limit.is(Opcode::arraylength) && limit.operands[0] == object) return true;
    }
    slot = step.kind == Step::Kind::Operand ? step.right : step.left;
  }
  return false;
}

}  // namespace jopt
