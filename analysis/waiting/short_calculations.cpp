#include "analysis/waiting/short_calculations.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "analysis/values/function_values.h"
#include "analysis/waiting/loop_values.h"

namespace jopt {
namespace {

constexpr std::uint64_t mostRounds = 64;

const std::vector<const Method*>& targetsOf(const CallGraph& calls, const ssa::Function& function,
                                            const ssa::Node& call) {
  return calls.targets(function.method->owner, call.opcode, call.member()).methods;
}

/// The most rounds of loops within each other, also across calls. It stops counting above `mostRounds`.
std::uint64_t roundsOf(const CallGraph& calls, const ProgramValues& program, const Method& method) {
  constexpr std::uint64_t tooMany = mostRounds + 1;
  const auto built = calls.functions()->of(method);
  if (!built || calls.isRecursive(method)) return tooMany;
  const auto& [function, flow] = *built;
  if (!flow.loops.isReducible()) return tooMany;
  const FunctionValues values(function, flow, &program);
  std::uint64_t most = 1;
  for (const ssa::BlockId block : flow.order) {
    std::uint64_t rounds = 1;
    for (const ssa::Value value : function.blocks[block].body) {
      if (!isInvoke(function[value].opcode)) continue;
      for (const Method* callee : targetsOf(calls, function, function[value]))
        rounds = std::max(rounds, roundsOf(calls, program, *callee));
    }
    for (LoopId loop = flow.loops.loopOf(block); loop != noLoop; loop = flow.loops[loop].parent)
      rounds = std::min(rounds * std::min(values.maxBackEdges(loop).value_or(tooMany), tooMany), tooMany);
    most = std::max(most, rounds);
  }
  return most;
}

/// An argument that only says how long to go on does not count.
bool calculatesFromArgument(const ssa::Function& function) {
  const ssa::ControlFlow flow(function);
  const LoopValues code(function, flow, noLoop);
  ssa::Values pending;
  for (const ssa::BlockId block : flow.order) {
    const ssa::Exit& exit = function.blocks[block].exit;
    if (isReturn(exit.opcode)) pending.insert(pending.end(), exit.operands.begin(), exit.operands.end());
    if (flow.loops.loopOf(block) == noLoop) continue;
    const auto stays = [&](const ssa::Edge& edge) {
      return flow.loops.contains(flow.loops.loopOf(block), edge.target);
    };
    if (std::ranges::all_of(exit.edges, stays))
      pending.insert(pending.end(), exit.operands.begin(), exit.operands.end());
  }
  for (std::unordered_set<ssa::Value> met; !pending.empty();) {
    const ssa::Value value = pending.back();
    pending.pop_back();
    if (!met.insert(value).second) continue;
    const ssa::Node& node = function[value];
    if (node.kind == ssa::NodeKind::Parameter && node.type != Type::Reference) return true;
    const ssa::Values sources = node.kind == ssa::NodeKind::Phi ? code.argumentsOf(value) : node.operands;
    pending.insert(pending.end(), sources.begin(), sources.end());
  }
  return false;
}

bool usesResultOf(const CallGraph& calls, const Method& caller, const Method& callee) {
  const auto built = calls.functions()->of(caller);
  if (!built) return false;
  const auto& [function, flow] = *built;
  const std::vector<unsigned> uses = ssa::useCounts(function, flow);
  for (ssa::Value value = 0; value < uses.size(); ++value) {
    const ssa::Node& node = function[value];
    if (uses[value] != 0 && isInvoke(node.opcode) &&
        std::ranges::count(targetsOf(calls, function, node), &callee) != 0)
      return true;
  }
  return false;
}

}  // namespace

bool isShortCalculation(const CallGraph& calls, const ProgramValues& values, const Method& method) {
  if (roundsOf(calls, values, method) > mostRounds ||
      !calculatesFromArgument(calls.functions()->of(method)->function))
    return false;
  return calls.isUsedFromOutside(method) ||
         std::ranges::any_of(calls.callers(method),
                             [&](const Method* caller) { return usesResultOf(calls, *caller, method); });
}

}  // namespace jopt
