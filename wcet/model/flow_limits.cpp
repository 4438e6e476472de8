#include "wcet/model/flow_limits.h"

#include <algorithm>

#include "wcet/facts/formula.h"

namespace jopt {
namespace {

FactSource derivedAt(const MethodShape& shape, InstructionIndex instruction) {
  const Origin origin = shape.instruction(instruction).origin;
  return origin.known() ? FactSource{origin.file(), origin.line(), true} : FactSource{.derived = true};
}

class LimitGatherer {
 public:
  LimitGatherer(const TimedProgram& timed, const ContextValues& contexts, const MethodShape& shape,
                ContextId context)
      : timed_(timed), contexts_(contexts), shape_(shape), context_(context) {}

  void addDerived() {
    for (const ContextValues::LoopLimit& limit : contexts_.loopLimits(context_)) {
      addLoop(limit.header, limit.scope, limit.count, derivedAt(shape_, limit.header));
    }
    for (const ContextValues::ExecutionLimit& limit : contexts_.executionLimits(context_)) {
      limits_.push_back({FlowLimit::Counted::Executions,
                         {limit.instruction},
                         noLoop,
                         limit.count,
                         derivedAt(shape_, limit.instruction)});
    }
  }

  void addStated() {
    for (const FlowBound& fact : shape_.code.facts.bounds) {
      if (const std::optional<std::uint64_t> count = countOf(fact.limit)) add(fact, *count);
    }
  }

  /// The runtime's annotations of these loops are guesses, such as five superclasses, so they are not used.
  void addHandlerLoops(std::uint64_t outerCount, std::uint64_t innerCount) {
    for (LoopId loop = 0; loop < shape_.loops.loops().size(); ++loop) {
      const InstructionIndex header = shape_.headerOf(loop);
      const auto boundsThis = [&](const FlowLimit& limit) { return limit.limitsLoopAt(header); };
      // The loops in which the handler of multianewarray decodes its operands have bounds of their own.
      if (timed_.bytecodeHandledBy(shape_.method) == Opcode::multianewarray &&
          std::ranges::any_of(limits_, boundsThis))
        continue;
      addLoop(header, header, shape_.loops[loop].depth == 1 ? outerCount : innerCount,
              derivedAt(shape_, header));
    }
  }

  std::vector<FlowLimit> take() { return std::move(limits_); }

 private:
  /// Leaves out the places that are not in the scope, or that head no loop although they should.
  void add(const FlowBound& fact, std::uint64_t count) {
    const bool ofLoops = fact.counted == FlowBound::Counted::BackEdges;
    const LoopId scope = shape_.loopStartedBy(fact.scope);
    if ((scope == noLoop && fact.scope != noInstruction) || count > INT64_MAX / 2) return;
    FlowLimit limit{ofLoops ? FlowLimit::Counted::BackEdges : FlowLimit::Counted::Arrivals,
                    fact.places,
                    scope,
                    count,
                    fact.source,
                    fact.perIteration};
    std::erase_if(limit.instructions, [&](InstructionIndex place) {
      return !shape_.contains(scope, place) || (ofLoops && shape_.loopStartedBy(place) == noLoop);
    });
    if (!limit.instructions.empty()) limits_.push_back(std::move(limit));
  }

  void addLoop(InstructionIndex header, InstructionIndex scope, std::uint64_t count,
               const FactSource& source) {
    add(FlowBound::ofLoop(header, scope, {}, source), count);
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
    if (step.namesArgument()) {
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
  std::vector<FlowLimit> limits = gatherer.take();
  std::ranges::copy(timed.impossiblePathsIn(shape), std::back_inserter(limits));
  return limits;
}

FlowLimit derivedLoopLimit(const MethodShape& shape, LoopId loop, std::uint64_t count) {
  return {FlowLimit::Counted::BackEdges,
          {shape.headerOf(loop)},
          loop,
          count,
          derivedAt(shape, shape.headerOf(loop))};
}

}  // namespace jopt
