#include "wcet/results/worst_path.h"

#include <algorithm>
#include <set>
#include <utility>

namespace jopt {
namespace {

std::uint64_t wholeCycles(const Rational& count, std::uint64_t price) {
  return WorstPath::rounded(count) == 0 ? 0 : (count * price).count().value();
}

/// Those of the arcs that are an end, or lead to one within a pass through the loop.
template <class IsEnd>
std::set<std::size_t> arcsOfPassTo(const Route& route, LoopId loop, std::span<const std::size_t> arcs,
                                   IsEnd isEnd) {
  std::set<std::size_t> found;
  std::set<InstructionIndex> starts;
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t i = arcs.size(); i-- > 0;) {
      const Arc& arc = route.arcs[arcs[i]];
      if (!isEnd(arc) && (route.isBackEdge(arc, loop) || !starts.contains(arc.next))) continue;
      grew |= found.insert(arcs[i]).second;
      starts.insert(arc.begin);
    }
  }
  return found;
}

}  // namespace

void WorstPath::Amounts::add(const Amounts& other, const Rational& times) {
  execution += other.execution * times;
  calls += other.calls * times;
  cacheMisses += other.cacheMisses * times;
  words += other.words * times;
}

CycleSplit WorstPath::Amounts::cycles() const {
  return {execution.count().value(), calls.count().value(), cacheMisses.count().value()};
}

std::uint64_t WorstPath::rounded(const Rational& count) {
  return (count + Rational(1) / 2).count().value_or(INT64_MAX);
}

WorstPath::WorstPath(const Ipet& ipet) : ipet_(ipet), calls_(ipet.subproblems().size()) {
  calls_.back() = 1;
  for (auto id = static_cast<SubproblemId>(calls_.size()); id-- > 0;) {
    if (calls_[id].isZero()) continue;
    const Subproblem& problem = ipet.subproblems()[id];
    const std::vector<Rational>& values = problem.solution.values;
    for (const auto& [variable, callee] : problem.callees) calls_[callee] += values[variable] * calls_[id];
    for (std::uint32_t index = 0; index < problem.copies.size(); ++index) {
      const RouteCopy& copy = problem.copies[index];
      if (values[copy.variables[0]].isZero()) continue;
      Visit& visit = visits_[{id, index}];
      visit.copy = &copy;
      for (const VariableId variable : copy.variables) visit.counts.push_back(values[variable] * calls_[id]);
    }
  }
}

void WorstPath::attributeCycles() {
  std::vector<Visit*> calleesFirst;
  for (auto& [id, visit] : visits_) {
    attributeInstructions(visit);
    calleesFirst.push_back(&visit);
  }
  Visit& entry = visits_.at(root());
  entry.cycles[0] += ipet_.entryCall().cycles;
  entry.self.calls += ipet_.entryCall().cycles;
  attributeMisses();

  std::ranges::stable_sort(calleesFirst, {}, [](const Visit* visit) { return visit->copy->route->id; });
  for (Visit* visit : calleesFirst) {
    visit->total = visit->self;
    for (std::size_t index = 0; index < visit->counts.size(); ++index) {
      if (visit->copy->route->arcs[index].callee() == nullptr) continue;
      const auto callee = visits_.find(visit->copy->callees[index]);
      if (callee != visits_.end())
        visit->total.add(callee->second.total, visit->counts[index] / callee->second.counts[0]);
    }
  }
}

void WorstPath::attributeInstructions(Visit& visit) const {
  const Route& route = *visit.copy->route;
  const MethodShape& shape = *route.shape;
  visit.cycles.resize(shape.code.instructions.size());
  for (std::size_t index = 0; index < route.arcs.size(); ++index) {
    const Arc& arc = route.arcs[index];
    const Rational& count = visit.counts[index];
    if (rounded(count) == 0) continue;
    const auto charge = [&](InstructionIndex instruction, std::uint64_t price, Rational& kind) {
      visit.cycles[instruction] += wholeCycles(count, price);
      kind += wholeCycles(count, price);
    };
    std::uint64_t rest = arc.cycles - arc.waitingCycles - (arc.call ? arc.call->statedCycles : 0);
    for (InstructionIndex at = arc.begin; at < arc.end; ++at) {
      const bool isCall = (arc.call && at == arc.last()) || isReturn(shape.instruction(at).opcode);
      const std::uint64_t price = std::min(rest, ipet_.target().cycles(shape.opcode(at)).value_or(0));
      charge(at, price, isCall ? visit.self.calls : visit.self.execution);
      rest -= price;
    }
    // What a job has spent before it comes here, or a copy of the stack.
    if (rest != 0) charge(arc.begin, rest, visit.self.execution);
    if (arc.call) charge(arc.last(), arc.call->statedCycles, visit.self.execution);
    if (arc.waitingCycles != 0) charge(arc.next, arc.waitingCycles, visit.self.execution);
    visit.self.words += count * arc.allocatedWords.value_or(0);
  }
}

void WorstPath::attributeMisses() {
  for (SubproblemId id = 0; id < calls_.size(); ++id) {
    const Subproblem& problem = ipet_.subproblems()[id];
    const std::vector<Rational>& values = problem.solution.values;
    for (const Subproblem::Misses& misses : problem.misses) {
      const auto busiest = std::ranges::max_element(
          misses.accesses, {}, [&](const Subproblem::Access& access) { return values[access.variable]; });
      const auto visit = visits_.find({id, busiest->copy});
      if (visit == visits_.end() || rounded(visit->second.counts[0]) == 0) continue;
      const std::uint64_t cycles = wholeCycles(values[misses.variable] * calls_[id], misses.cycles);
      visit->second.cycles[0] += cycles;
      visit->second.self.cacheMisses += cycles;
    }
  }
}

Rational WorstPath::cyclesOf(const Visit& visit, std::size_t arc) const {
  return visit.counts[arc] * visit.copy->route->arcs[arc].cycles + calleeCyclesOf(visit, arc);
}

Rational WorstPath::calleeCyclesOf(const Visit& visit, std::size_t arc) const {
  if (visit.copy->route->arcs[arc].callee() == nullptr) return 0;
  const auto callee = visits_.find(visit.copy->callees[arc]);
  if (callee == visits_.end()) return 0;
  return visit.counts[arc] / callee->second.counts[0] * callee->second.total.cycles().sum();
}

/// What lies before the exit also runs in the last pass, and so once more than the loop goes back.
Rational WorstPath::onePassOf(const Visit& visit, LoopId loop) const {
  const Route& route = *visit.copy->route;
  Rational entries;
  Rational backEdges;
  std::vector<std::size_t> inside;
  for (std::size_t index = 0; index < route.arcs.size(); ++index) {
    const Arc& arc = route.arcs[index];
    if (visit.counts[index].isZero()) continue;
    if (route.enters(arc, loop)) entries += visit.counts[index];
    if (route.isBackEdge(arc, loop)) backEdges += visit.counts[index];
    if (!arc.isStart() && route.shape->contains(loop, arc.begin)) inside.push_back(index);
  }
  const std::set<std::size_t> goingBack =
      arcsOfPassTo(route, loop, inside, [&](const Arc& arc) { return route.isBackEdge(arc, loop); });
  const std::set<std::size_t> leaving = arcsOfPassTo(
      route, loop, inside, [&](const Arc& arc) { return !route.shape->contains(loop, arc.next); });
  Rational cycles;
  for (const std::size_t index : goingBack)
    cycles += cyclesOf(visit, index) * entries / (leaving.contains(index) ? backEdges + entries : backEdges);
  return cycles;
}

}  // namespace jopt
