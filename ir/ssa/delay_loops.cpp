#include "ir/ssa/delay_loops.h"

#include <algorithm>

namespace jopt::ssa {
namespace {

/// Loads count too if there is one way out. With several, the loop may be a search, whose result is the way.
bool onlyCalculates(const Function& function, const LoopTree& loops, LoopId loop) {
  unsigned exits = 0;
  bool loads = false;
  for (const BlockId id : loops[loop].vertices) {
    const Block& block = function.blocks[id];
    exits += std::ranges::count_if(block.exit.edges, [&](const Edge& edge) {
      return !edge.exceptional && !loops.contains(loop, edge.target);
    });
    for (const Value value : block.body) {
      const Opcode opcode = function[value].opcode;
      const bool isLoad = isArrayLoad(opcode) || opcode == Opcode::arraylength ||
                          opcode == Opcode::getstatic || opcode == Opcode::getfield;
      if (!isLoad && !isBetween(opcode, Opcode::iadd, Opcode::dcmpg)) return false;
      loads = loads || isLoad;
    }
  }
  return !loads || exits == 1;
}

bool isBareCounter(const Function& function, const Loop& loop) {
  unsigned counters = 0;
  unsigned steps = 0;
  unsigned tests = 0;
  for (const BlockId id : loop.vertices) {
    const Block& block = function.blocks[id];
    counters += block.phis.size();
    tests += block.exit.edges.size() - 1;
    for (const Value value : block.body) {
      const Node& node = function[value];
      const bool isLimit = node.is(Opcode::getstatic) || node.is(Opcode::getfield) || node.is(Opcode::lcmp);
      if (isLimit) continue;
      if (!isBetween(node.opcode, Opcode::iadd, Opcode::dsub) || !function.isConstant(node.operands[1]))
        return false;
      ++steps;
    }
  }
  return counters == 1 && steps == 1 && tests == 1;
}

/// For each loop, whether the code after it uses one of its values.
std::vector<bool> findLoopsWithResults(const Function& function, const ControlFlow& flow) {
  std::vector<bool> hasResult(flow.loops.loops().size());
  const auto homes = definingBlocks(function, flow);
  const auto use = [&](Value value, BlockId user) {
    if (homes[value] == noBlock) return;
    LoopId loop = flow.loops.loopOf(homes[value]);
    for (; !flow.loops.contains(loop, user); loop = flow.loops[loop].parent) hasResult[loop] = true;
  };
  for (const BlockId block : flow.order) {
    forEachUse(function, block, [&](Value value) { use(value, block); });
    for (const Edge& edge : function.blocks[block].exit.edges) {
      for (const Value argument : edge.arguments) use(argument, edge.target);
    }
  }
  return hasResult;
}

}  // namespace

bool onlyCounts(const Function& function, const Loop& loop) {
  const std::vector<Value>& phis = function.blocks[loop.header].phis;
  if (phis.size() != 1) return false;
  std::vector<Value> counts = phis;
  const auto isCount = [&](Value value) { return std::ranges::count(counts, value) != 0; };
  bool isTested = false;
  for (const BlockId id : loop.vertices) {
    const Block& block = function.blocks[id];
    for (const Value value : block.body) {
      const Node& node = function[value];
      if (std::ranges::none_of(node.operands, isCount)) continue;
      const bool isStep =
          isBetween(node.opcode, Opcode::iadd, Opcode::dsub) && function.isConstant(node.operands[1]);
      if (!isStep && !node.is(Opcode::lcmp)) return false;
      counts.push_back(value);
    }
    isTested = isTested || std::ranges::any_of(block.exit.operands, isCount);
    for (const Edge& edge : block.exit.edges) {
      const bool staysInLoop = std::ranges::count(loop.vertices, edge.target) != 0;
      if (staysInLoop && std::ranges::any_of(edge.arguments, isCount) != (edge.target == loop.header))
        return false;
    }
  }
  return isTested;
}

bool isDelay(const Function& function, const LoopTree& loops) {
  return std::ranges::any_of(loops.loops(), [&](const Loop& loop) {
    return function.blocks[loop.header].isDelayLoop || onlyCounts(function, loop);
  });
}

void markDelayLoops(Function& function, const ControlFlow& flow) {
  const auto& loops = flow.loops.loops();
  if (loops.empty()) return;
  const auto hasResult = findLoopsWithResults(function, flow);
  for (LoopId id = 0; id < loops.size(); ++id) {
    function.blocks[loops[id].header].isDelayLoop =
        (!hasResult[id] && onlyCalculates(function, flow.loops, id)) || isBareCounter(function, loops[id]);
  }
}

}  // namespace jopt::ssa
