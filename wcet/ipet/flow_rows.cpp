#include "wcet/ipet/flow_rows.h"

#include <algorithm>
#include <map>

namespace jopt {
namespace {

struct ArcsAtInstruction {
  std::vector<std::uint32_t> arriving;
  std::vector<std::uint32_t> leaving;
};

void addArcVariables(Subproblem& problem, RouteCopy& copy) {
  const std::vector<Arc>& arcs = copy.route->arcs;
  const MethodShape* shape = copy.route->shape;
  std::map<InstructionIndex, ArcsAtInstruction> nodes;
  for (std::uint32_t index = 0; index < arcs.size(); ++index) {
    if (!arcs[index].isStart()) nodes[arcs[index].begin].leaving.push_back(index);
    if (arcs[index].next != noInstruction) nodes[arcs[index].next].arriving.push_back(index);
  }

  for (std::uint32_t index = 0; index < arcs.size(); ++index) {
    const Arc& arc = arcs[index];
    const ArcsAtInstruction& node = nodes[arc.begin];
    const bool continues =
        !arc.isStart() && node.arriving.size() == 1 && node.leaving.size() == 1 && node.arriving[0] < index;
    copy.variables.push_back(continues
                                 ? copy.variables[node.arriving[0]]
                                 : problem.addVariable({arc.isStart() ? "calls" : "arc", shape, arc.begin}));
  }
  if (problem.program.rows.empty()) {
    problem.addRow({"call", shape, 0}, {{Subproblem::calls, 1}}, LinearProgram::Relation::AtMost, 1);
  }

  for (const auto& [instruction, node] : nodes) {
    std::vector<LinearTerm> terms;
    terms.reserve(node.arriving.size() + node.leaving.size());
    for (const std::uint32_t index : node.arriving) terms.push_back({copy.variables[index], -1});
    for (const std::uint32_t index : node.leaving) terms.push_back({copy.variables[index], 1});
    problem.addRow({"flow", shape, instruction}, std::move(terms), LinearProgram::Relation::Equal);
  }
}

bool limitCounts(const FlowLimit& limit, const Route& route, const Arc& arc, InstructionIndex instruction) {
  if (limit.counted == FlowLimit::Counted::Jumps)
    return !arc.isStart() && arc.last() == instruction &&
           arc.next == limit.targets[instruction == limit.instructions[0] ? 0 : 1];
  const LoopId loop = route.shape->loopStartedBy(instruction);
  if (limit.counted == FlowLimit::Counted::BackEdges) return route.isBackEdge(arc, loop);
  if (limit.counted == FlowLimit::Counted::Arrivals && loop != noLoop) {
    return arc.next == instruction && !route.isBackEdge(arc, loop);
  }
  return arc.runs(instruction);
}

void addLimitRow(Subproblem& problem, const RouteCopy& copy, const FlowLimit& limit) {
  const LoopId scope = limit.scope;
  const Route& route = *copy.route;
  std::vector<LinearTerm> terms;
  bool countsAny = false;
  for (std::size_t index = 0; index < route.arcs.size(); ++index) {
    const Arc& arc = route.arcs[index];
    for (const InstructionIndex instruction : limit.instructions) {
      if (!limitCounts(limit, route, arc, instruction)) continue;
      terms.push_back({copy.variables[index], 1});
      countsAny = true;
    }
    if (route.enters(arc, scope) || (limit.perIteration && scope != noLoop && route.isBackEdge(arc, scope))) {
      terms.push_back({copy.variables[index], -static_cast<std::int64_t>(limit.count)});
    }
  }
  const char* what = limit.counted == FlowLimit::Counted::BackEdges ? "loop"
                     : limit.counted == FlowLimit::Counted::Jumps   ? "impossible"
                                                                    : "count";
  if (countsAny) problem.addRow({what, route.shape, limit.instructions[0]}, std::move(terms));
}

void addLimitRows(Subproblem& problem, const RouteCopy& copy) {
  const Route& route = *copy.route;
  for (const FlowLimit& limit : route.limits) {
    const bool isOfLoops = limit.counted == FlowLimit::Counted::BackEdges;
    const bool isTotal =
        limit.instructions.size() > 1 || limit.scope != route.shape->loopStartedBy(limit.instructions[0]);
    if (!isOfLoops || isTotal) addLimitRow(problem, copy, limit);
    if (!isOfLoops) continue;
    // A total also holds for each entry, and without that a loop could run with no entry at all.
    for (const InstructionIndex header : limit.instructions) {
      const LoopId loop = route.shape->loopStartedBy(header);
      if (route.limitOf(loop) == &limit)
        addLimitRow(problem, copy, {limit.counted, {header}, loop, limit.count});
    }
  }
}

}  // namespace

std::uint32_t addRouteCopy(Subproblem& problem, const Route& route) {
  RouteCopy copy{&route, {}, std::vector<CopyId>(route.arcs.size())};
  addArcVariables(problem, copy);
  addLimitRows(problem, copy);
  problem.copies.push_back(std::move(copy));
  return static_cast<std::uint32_t>(problem.copies.size() - 1);
}

std::vector<VariableId> entriesOf(const RouteCopy& copy, LoopId loop) {
  std::vector<VariableId> entries;
  for (std::size_t index = 0; index < copy.variables.size(); ++index) {
    if (copy.route->enters(copy.route->arcs[index], loop)) entries.push_back(copy.variables[index]);
  }
  return entries;
}

}  // namespace jopt
