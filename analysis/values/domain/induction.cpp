#include "analysis/values/domain/induction.h"

#include <bit>

#include "analysis/values/domain/arithmetic.h"

namespace jopt {
namespace {

/// The least k for which k * step wraps to `distance`.
std::optional<std::uint64_t> stepsToReach(std::uint64_t distance, std::uint64_t step, Type type) {
  const std::uint64_t mask = type == Type::Int ? UINT32_MAX : UINT64_MAX;
  const int zeros = std::countr_zero(step);
  if (std::countr_zero(distance & mask) < zeros) return std::nullopt;
  const std::uint64_t odd = step >> zeros;
  std::uint64_t inverse = odd;  // Newton's method doubles its right bits, from 3.
  for (int round = 0; round < 5; ++round) inverse *= 2 - odd * inverse;
  return ((distance & mask) >> zeros) * inverse & (mask >> zeros);
}

class InductionFinder {
 public:
  InductionFinder(const ssa::Function& function, const ssa::ControlFlow& flow)
      : function_(function), flow_(flow), homes_(ssa::definingBlocks(function, flow)) {}

  LoopInduction find(LoopId loop) {
    LoopInduction induction;
    if (flow_.loops[loop].irreducible) return induction;
    loop_ = loop;
    const auto& phis = function_.blocks[flow_.loops[loop].header].phis;
    for (std::size_t i = 0; i < phis.size(); ++i) {
      if (const auto variable = variableAt(i)) induction.variables.push_back(*variable);
    }
    for (const ssa::BlockId block : flow_.loops[loop].vertices) findTests(block, induction);
    for (LoopTest test : induction.tests) {
      matchCounter(test, induction);
      test.stays = {mirrored(test.stays.condition), test.stays.right, test.stays.left};
      matchCounter(test, induction);
    }
    return induction;
  }

 private:
  /// Calls `visit(from, argument)` for each edge to the block.
  template <class Visitor>
  void forEachInput(ssa::BlockId block, std::size_t position, Visitor&& visit) const {
    for (const ssa::BlockId from : flow_.graph.predecessors(block)) {
      for (const ssa::Edge& edge : function_.blocks[from].exit.edges) {
        if (edge.target == block) visit(from, edge.arguments[position]);
      }
    }
  }

  /// Like splitOffset, and through merges in the loop at which all paths have added the same.
  OffsetValue splitThroughMerges(ssa::Value value, unsigned& effort) const {
    const OffsetValue split = splitOffset(function_, value);
    const ssa::BlockId home = homes_[split.base];
    if (function_[split.base].kind != ssa::NodeKind::Phi || flow_.loops.loopOf(home) != loop_ ||
        home == flow_.loops[loop_].header || effort++ > 32) {
      return split;
    }
    const auto& phis = function_.blocks[home].phis;
    std::optional<OffsetValue> common;
    bool agree = true;
    forEachInput(home, std::ranges::find(phis, split.base) - phis.begin(),
                 [&](ssa::BlockId, ssa::Value input) {
                   const OffsetValue next = splitThroughMerges(input, effort);
                   agree = agree && (!common || (common->base == next.base && common->offset == next.offset));
                   common = next;
                 });
    if (!agree) return split;
    const WideInt offset = WideInt{common->offset} + split.offset;
    return {common->base, wrapped(offset, offset, function_[value].type).low};
  }

  std::optional<InductionVariable> variableAt(std::size_t position) const {
    const ssa::BlockId header = flow_.loops[loop_].header;
    const ssa::Value phi = function_.blocks[header].phis[position];
    if (function_[phi].type != Type::Int && function_[phi].type != Type::Long) return std::nullopt;
    std::optional<ssa::Value> start;
    std::optional<std::int64_t> step;
    forEachInput(header, position, [&](ssa::BlockId from, ssa::Value input) {
      if (flow_.loops.contains(loop_, from)) {
        unsigned effort = 0;
        const OffsetValue next = splitThroughMerges(input, effort);
        step = next.base == phi && step.value_or(next.offset) == next.offset ? next.offset : 0;
      } else {
        start = start.value_or(input) == input ? input : ssa::noValue;
      }
    });
    if (*step == 0) return std::nullopt;
    return InductionVariable{phi, *start, *step};
  }

  void findTests(ssa::BlockId block, LoopInduction& induction) const {
    const ssa::Exit& exit = function_.blocks[block].exit;
    for (std::size_t edge = 0; edge < exit.edges.size(); ++edge) {
      if (flow_.loops.contains(loop_, exit.edges[edge].target)) continue;
      ++induction.exitEdges;
      const auto stays = comparisonOn(function_, exit, 1 - edge);
      const auto isPassed = [&](ssa::BlockId latch) { return flow_.dominators.dominates(block, latch); };
      if (stays && flow_.loops.loopOf(block) == loop_ &&
          std::ranges::all_of(flow_.loops[loop_].latches, isPassed)) {
        induction.tests.push_back({block, edge, *stays});
      }
    }
  }

  void matchCounter(const LoopTest& test, LoopInduction& induction) const {
    unsigned effort = 0;
    const OffsetValue tested = splitThroughMerges(test.stays.left, effort);
    const auto counter = std::ranges::find(induction.variables, tested.base, &InductionVariable::phi);
    if (counter == induction.variables.end()) return;
    const ssa::BlockId limitHome = homes_[test.stays.right];
    CounterTest match{test,
                      *counter,
                      tested.offset,
                      limitHome == ssa::noBlock || !flow_.loops.contains(loop_, limitHome),
                      {}};
    const auto start =
        counter->start == ssa::noValue ? std::nullopt : integerConstant(function_, counter->start);
    if (const auto limit = integerConstant(function_, test.stays.right); start && limit) {
      const Type type = function_[tested.base].type;
      const WideInt first = WideInt{*start} + tested.offset;
      match.backEdges =
          countPasses(test.stays.condition, wrapped(first, first, type).low, counter->step, *limit, type);
    }
    induction.counterTests.push_back(match);
  }

  const ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  std::vector<ssa::BlockId> homes_;
  LoopId loop_ = noLoop;
};

}  // namespace

std::optional<std::int64_t> integerConstant(const ssa::Function& function, ssa::Value value) {
  if (const auto narrow = function.intConstant(value)) return *narrow;
  return function.longConstant(value);
}

OffsetValue splitOffset(const ssa::Function& function, ssa::Value value) {
  const Type type = function[value].type;
  WideInt offset = 0;
  while (true) {
    const ssa::Node& node = function[value];
    const bool adds = node.is(Opcode::iadd) || node.is(Opcode::ladd);
    if (!adds && !node.is(Opcode::isub) && !node.is(Opcode::lsub)) break;
    if (const auto right = integerConstant(function, node.operands[1])) {
      offset += adds ? WideInt{*right} : -WideInt{*right};
      value = node.operands[0];
    } else if (const auto left = integerConstant(function, node.operands[0]); left && adds) {
      offset += *left;
      value = node.operands[1];
    } else {
      break;
    }
  }
  return {value, wrapped(offset, offset, type).low};
}

std::optional<Comparison> comparisonOn(const ssa::Function& function, const ssa::Exit& exit,
                                       std::size_t edge) {
  if (!isBetween(exit.opcode, Opcode::if_icmpeq, Opcode::if_icmple)) return std::nullopt;
  Comparison holds{edge == 0 ? exit.opcode : negated(exit.opcode), exit.operands[0], exit.operands[1]};
  if (function.isConstant(holds.left)) holds = {mirrored(holds.condition), holds.right, holds.left};
  if (const ssa::Node& left = function[holds.left];
      left.is(Opcode::lcmp) && function.intConstant(holds.right) == 0) {
    return Comparison{holds.condition, left.operands[0], left.operands[1]};
  }
  return holds;
}

const CounterTest* LoopInduction::countedBy() const {
  const CounterTest* best = nullptr;
  for (const CounterTest& test : counterTests) {
    if (!test.limitIsInvariant) continue;
    if (best == nullptr || test.backEdges.value_or(UINT64_MAX) < best->backEdges.value_or(UINT64_MAX))
      best = &test;
  }
  return best;
}

std::vector<LoopInduction> findInductions(const ssa::Function& function, const ssa::ControlFlow& flow) {
  std::vector<LoopInduction> inductions;
  if (flow.loops.loops().empty()) return inductions;
  InductionFinder finder(function, flow);
  for (LoopId loop = 0; loop < flow.loops.loops().size(); ++loop) inductions.push_back(finder.find(loop));
  return inductions;
}

std::optional<std::uint64_t> countPasses(Opcode condition, std::int64_t first, std::int64_t step,
                                         std::int64_t limit, Type type) {
  if (satisfying(condition, Range::exactly(first), Range::exactly(limit)).isEmpty()) return 0;
  if (step == 0) return std::nullopt;
  if (condition == Opcode::if_icmpne)
    return stepsToReach(static_cast<std::uint64_t>(WideInt{limit} - first), step, type);
  const Range passing = satisfying(condition, Range::of(type), Range::exactly(limit));
  const WideInt count = (WideInt{step > 0 ? passing.high : passing.low} - first) / step + 1;
  const WideInt beyond = first + count * step;
  if (passing.contains(wrapped(beyond, beyond, type).low)) return std::nullopt;
  return static_cast<std::uint64_t>(count);
}

}  // namespace jopt
