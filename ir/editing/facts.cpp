#include "ir/editing/facts.h"

#include <algorithm>
#include <map>
#include <utility>

#include "support/error.h"

namespace jopt::ssa {
namespace {

constexpr FactId lostFact = -1;

FactId addFact(Function& function, Fact fact) {
  function.facts.bounds.push_back(std::move(fact));
  return static_cast<FactId>(function.facts.bounds.size() - 1);
}

void eraseMarks(Function& function, BlockId block, const auto& shouldGo) {
  std::erase_if(function.blocks[block].body,
                [&](Value value) { return function[value].kind == NodeKind::Mark && shouldGo(value); });
}

/// Such a block would keep a branch alive, and its marks say little, as other ways lead to the same place.
bool onlyMarksWayToJoin(const Function& function, const ControlFlow& flow, BlockId id) {
  const Block& block = function.blocks[id];
  if (block.exit.opcode != Opcode::goto_) return false;
  const BlockId next = block.exit.edges[0].target;
  return flow.graph.predecessors(next).size() > 1 && flow.loops.loopHeadedBy(next) == noLoop &&
         std::ranges::all_of(block.body, [&](Value value) { return function[value].kind == NodeKind::Mark; });
}

/// The step of a formula that stands for the value, or for its length.
std::optional<FormulaStep> stepFor(const Function& function, Value value, bool ofLength) {
  using Kind = FormulaStep::Kind;
  const Node& node = function[value];
  if (node.kind == NodeKind::Parameter)
    return FormulaStep{ofLength ? Kind::ArgumentLength : Kind::Argument, node.immediate};
  if (const std::optional<std::int32_t> number = function.intConstant(value))
    return FormulaStep{.value = *number};
  if (const std::optional<std::int64_t> number = function.longConstant(value))
    return FormulaStep{.value = *number};
  if (node.is(Opcode::arraylength)) return stepFor(function, node.operands[0], true);
  if (node.is(Opcode::i2l) || node.is(Opcode::newarray) || node.is(Opcode::anewarray))
    return stepFor(function, node.operands[0], false);
  return std::nullopt;
}

/// `argumentAt` gives the value in `function` of the parameter at a position.
std::optional<FactFormula> restated(FactFormula formula, const Function& function, const auto& argumentAt) {
  for (FormulaStep& step : formula) {
    if (!step.namesArgument()) continue;
    const std::optional<FormulaStep> same =
        stepFor(function, argumentAt(step.value), step.kind == FormulaStep::Kind::ArgumentLength);
    if (!same) return std::nullopt;
    step = *same;
  }
  return formula;
}

}  // namespace

void boundLoop(Function& function, BlockId header, std::uint64_t backEdges, const FactSource& source) {
  std::vector<FactId>& marks = function.blocks[header].backEdgeMarks;
  const auto isNoWeaker = [&](FactId fact) {
    return plainCountOf(function.facts.bounds[fact].limit).value_or(UINT64_MAX) <= backEdges;
  };
  if (std::ranges::none_of(marks, isNoWeaker))
    marks.push_back(addFact(function, {constantFormula(backEdges), header, false, source}));
}

bool isNeverPassed(const Function& function, Value value) {
  return function[value].kind == NodeKind::Mark &&
         plainCountOf(function.facts.bounds[function[value].immediate].limit) == 0;
}

void widenScope(Fact& fact, const LoopTree& loops, LoopId around) {
  fact.scope = around == noLoop ? noBlock : loops[around].header;
  fact.perIteration = true;
}

Fact& separateFact(Function& function, FactId& mark) {
  mark = addFact(function, function.facts.bounds[mark]);
  return function.facts.bounds[mark];
}

void tidyFacts(Function& function, const ControlFlow& flow) {
  const LoopTree& loops = flow.loops;
  for (const BlockId id : flow.order) {
    if (loops.loopHeadedBy(id) != noLoop) continue;
    function.blocks[id].backEdgeMarks.clear();
    function.blocks[id].waitingTimes.clear();
    function.blocks[id].expectedBackEdges.reset();
  }
  if (function.facts.bounds.empty()) return;
  // The scope was an inlined call, or a loop that is gone.
  for (Fact& fact : function.facts.bounds) {
    if (fact.scope != noBlock && flow.dominators.isReachable(fact.scope) &&
        loops.loopHeadedBy(fact.scope) == noLoop)
      widenScope(fact, loops, loops.loopOf(fact.scope));
  }
  for (const BlockId id : flow.order) {
    const auto isOutOfScope = [&](FactId fact) {
      const BlockId scope = function.facts.bounds[fact].scope;
      return scope != noBlock &&
             (!flow.dominators.isReachable(scope) || !loops.contains(loops.loopOf(scope), id));
    };
    // A total still bounds each entry.
    for (FactId& mark : function.blocks[id].backEdgeMarks) {
      if (!isOutOfScope(mark)) continue;
      Fact& own = separateFact(function, mark);
      own.scope = id;
      own.perIteration = false;
    }
    const bool isIdle = onlyMarksWayToJoin(function, flow, id);
    eraseMarks(function, id, [&](Value mark) {
      return isOutOfScope(function[mark].immediate) || (isIdle && !isNeverPassed(function, mark));
    });
  }
}

bool canCarryFacts(const Function& source, const Function& function, const Values& arguments) {
  return std::ranges::all_of(source.facts.bounds, [&](const Fact& fact) {
    return restated(fact.limit, function, [&](std::size_t position) { return arguments.at(position); })
        .has_value();
  });
}

void copyFacts(const Function& source, Function& function, std::span<const BlockId> copyOf,
               std::span<const Value> values) {
  const bool isForeign = &source != &function;
  if (source.facts.bounds.empty() && source.facts.stated.empty()) return;
  const auto copied = [&](FactId id) {
    Fact fact = source.facts.bounds[id];
    if (fact.scope != noBlock && copyOf[fact.scope] != noBlock) {
      fact.scope = copyOf[fact.scope];
    } else if (!isForeign) {
      return id;
    } else if (plainCountOf(fact.limit) != 0) {
      fact.scope = copyOf[entryBlock];
    }
    if (!isForeign) return addFact(function, std::move(fact));
    std::optional<FactFormula> limit = restated(
        fact.limit, function, [&](std::size_t position) { return values[source.parameters.at(position)]; });
    if (!limit) return lostFact;
    fact.limit = std::move(*limit);
    return addFact(function, std::move(fact));
  };
  std::map<FactId, FactId> copies;
  for (const BlockId block : copyOf) {
    if (block == noBlock) continue;
    forEachMark(function, block, [&](FactId& mark) {
      const auto [copy, isNew] = copies.try_emplace(mark);
      if (isNew) copy->second = copied(mark);
      mark = copy->second;
    });
    std::erase(function.blocks[block].backEdgeMarks, lostFact);
    eraseMarks(function, block, [&](Value mark) { return function[mark].immediate == lostFact; });
    for (const Value value : function.blocks[block].body) {
      if (!isForeign || function[value].stated == 0) continue;
      function.facts.stated.push_back(source.facts.stated[function[value].stated - 1]);
      function[value].stated = function.facts.stated.size();
    }
  }
}

void compactFacts(Function& function, std::span<const BlockId> newBlock) {
  std::vector<Fact> old = std::exchange(function.facts.bounds, {});
  std::vector<FactId> newFact(old.size(), lostFact);
  for (BlockId block = 0; !old.empty() && block < function.blocks.size(); ++block) {
    forEachMark(function, block, [&](FactId& mark) {
      if (Fact& fact = old[mark]; newFact[mark] == lostFact) {
        ensure(fact.scope == noBlock || newBlock[fact.scope] != noBlock, "the scope of a mark is reached");
        if (fact.scope != noBlock) fact.scope = newBlock[fact.scope];
        newFact[mark] = addFact(function, std::move(fact));
      }
      mark = newFact[mark];
    });
  }
}

}  // namespace jopt::ssa
