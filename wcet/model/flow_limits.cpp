#include "wcet/model/flow_limits.h"

#include <algorithm>

#include "wcet/facts/formula.h"

namespace jopt {
namespace {

class LimitGatherer {
 public:
  LimitGatherer(const TimedProgram& timed, const ContextValues& contexts, const MethodShape& shape,
                ContextId context)
      : timed_(timed), contexts_(contexts), shape_(shape), context_(context) {}

  void addDerived() {
    for (const ContextValues::LoopLimit& limit : contexts_.loopLimits(context_)) {
      addLoop(limit.header, limit.scope, limit.count, derivedAt(limit.header));
    }
    for (const ContextValues::ExecutionLimit& limit : contexts_.executionLimits(context_)) {
      limits_.push_back({FlowLimit::Counted::Executions,
                         {limit.instruction},
                         noLoop,
                         limit.count,
                         derivedAt(limit.instruction)});
    }
  }

  void addStated() {
    const FlowFacts& facts = shape_.code.facts;
    for (const LoopBound& fact : facts.loops)
      addLoop(fact.header, fact.scope, fact.maxBackEdges, fact.source);
    for (const ParametricLoopBound& fact : facts.parametricLoops) {
      if (const auto count = countOf(fact.maxBackEdges))
        addLoop(fact.header, fact.scope, *count, fact.source);
    }
    for (const CountBound& fact : facts.counts) {
      const std::optional<LoopId> scope = scopeAround(fact.instruction, fact.scope);
      const std::optional<std::uint64_t> count = countOf(fact.maxCount);
      if (scope && count) {
        limits_.push_back({FlowLimit::Counted::Arrivals, {fact.instruction}, *scope, *count, fact.source});
      }
    }
    for (const Exclusion& fact : facts.exclusions) {
      if (const std::optional<LoopId> scope = scopeAround(fact.instructions.front(), fact.scope)) {
        limits_.push_back({FlowLimit::Counted::Arrivals, fact.instructions, *scope, 1, fact.source, true});
      }
    }
  }

  /// The runtime's annotations of these loops are guesses, such as five superclasses, so they are not used.
  void addHandlerLoops(std::uint64_t outerCount, std::uint64_t innerCount) {
    for (LoopId loop = 0; loop < shape_.loops.loops().size(); ++loop) {
      const InstructionIndex header = shape_.headerOf(loop);
      const auto boundsThis = [&](const FlowLimit& limit) {
        return limit.counted == FlowLimit::Counted::BackEdges && limit.instructions[0] == header;
      };
      // The loops in which the handler of multianewarray decodes its operands have bounds of their own.
      if (timed_.bytecodeHandledBy(shape_.method) == Opcode::multianewarray &&
          std::ranges::any_of(limits_, boundsThis))
        continue;
      addLoop(header, header, shape_.loops[loop].depth == 1 ? outerCount : innerCount, derivedAt(header));
    }
  }

  std::vector<FlowLimit> take() { return std::move(limits_); }

 private:
  FactSource derivedAt(InstructionIndex instruction) const {
    const Origin origin = shape_.instruction(instruction).origin;
    return origin.known() ? FactSource{origin.file(), origin.line(), true} : FactSource{.derived = true};
  }

  /// Empty if `scope` starts no loop around the instruction.
  std::optional<LoopId> scopeAround(InstructionIndex instruction, InstructionIndex scope) const {
    if (scope == noInstruction) return noLoop;
    const LoopId loop = shape_.loopStartedBy(scope);
    return loop != noLoop && shape_.contains(loop, instruction) ? std::optional(loop) : std::nullopt;
  }

  void addLoop(InstructionIndex header, InstructionIndex scope, std::uint64_t count,
               const FactSource& source) {
    const std::optional<LoopId> around = scopeAround(header, scope);
    if (!around || shape_.loopStartedBy(header) == noLoop || count > INT64_MAX / 2) return;
    limits_.push_back({FlowLimit::Counted::BackEdges, {header}, *around, count, source});
  }

  std::optional<std::uint64_t> countOf(const FactFormula& formula) const {
    const Range count = evaluate(formula, [&](const FormulaStep& step) {
      // What only its type limits is taken as unknown: a bound that rests on that would help no one.
      const Range range = rangeOf(step);
      return Range{range.low <= INT32_MIN ? INT64_MIN : range.low,
                   range.high >= INT32_MAX ? INT64_MAX : range.high};
    });
    if (count.high > INT64_MAX / 2) return std::nullopt;
    return std::max<std::int64_t>(count.high, 0);
  }

  Range rangeOf(const FormulaStep& step) const {
    using enum FormulaStep::Kind;
    const bool ofLength = step.kind == ArgumentLength || step.kind == FieldLength;
    ValueInfo value;
    if (step.kind == Argument || step.kind == ArgumentLength) {
      value = contexts_.parameter(context_, static_cast<unsigned>(step.value));
    } else if (const jopt::Field* field = timed_.program().resolveField(step.field)) {
      value = timed_.values().ofField(*field, shape_.method);
    }
    Range range = ofLength ? value.length : value.range;
    for (const FieldRange& fact : timed_.program().memberFacts().fields) {
      if (fact.field != step.field || fact.range.ofLength != ofLength) continue;
      range = {std::max(range.low, fact.range.low), std::min(range.high, fact.range.high)};
    }
    return range.isEmpty() ? Range{0, 0} : range;
  }

  const TimedProgram& timed_;
  const ContextValues& contexts_;
  const MethodShape& shape_;
  ContextId context_;
  std::vector<FlowLimit> limits_;
};

}  // namespace

std::vector<FlowLimit> flowLimitsOf(const TimedProgram& timed, const ContextValues& contexts,
                                    const MethodShape& shape, const PathContext& path) {
  LimitGatherer gatherer(timed, contexts, shape, path.context);
  gatherer.addDerived();
  if (path.steps) {
    gatherer.addHandlerLoops(*path.steps, path.tableRows);
  } else {
    gatherer.addStated();
  }
  return gatherer.take();
}

}  // namespace jopt
