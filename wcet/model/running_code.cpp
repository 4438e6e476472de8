#include "wcet/model/running_code.h"

#include "targets/description/description.h"
#include "wcet/model/stretches.h"

namespace jopt {
namespace {

std::vector<bool> allOf(const Walk& walk) {
  return std::vector(walk.shape->code.instructions.size(), true);
}

void markFrom(const Code& code, InstructionIndex start, std::vector<bool>& marks) {
  for (std::vector<InstructionIndex> pending{start}; !pending.empty();) {
    const InstructionIndex at = pending.back();
    pending.pop_back();
    if (marks[at]) continue;
    marks[at] = true;
    forEachTarget(code.instructions[at], [&](InstructionIndex next) { pending.push_back(next); });
    if (fallsThrough(code.instructions[at].opcode)) pending.push_back(at + 1);
    for (const ExceptionHandler& row : code.handlers) {
      if (row.begin <= at && at < row.end) pending.push_back(row.handler);
    }
  }
}

}  // namespace

RunningCode::RunningCode(RouteBuilder& builder, StackChains& stacks) : builder_(builder) {
  const Walk& entry = builder.entry();
  if (startsMission(entry)) {
    stack_ = addAfterStart(entry, stacks);
  } else {
    add(entry, allOf(entry));
    stack_ = stacks.below(entry);
  }
}

bool RunningCode::startsMission(const Walk& walk) {
  if (const auto known = startsMission_.find(&walk); known != startsMission_.end()) return known->second;
  const std::optional<ThreadContract>& threads = builder_.timed().target().description().threads;
  const bool starts = (threads && threads->start.matches(walk.shape->method.ref())) ||
                      std::ranges::any_of(walk.arcs.calls, [&](const WalkedArcs::Call& call) {
                        return call.callee != nullptr && startsMission(*call.callee);
                      });
  return startsMission_[&walk] = starts;
}

StackChain RunningCode::addAfterStart(const Walk& walk, StackChains& stacks) {
  std::vector<bool> after(walk.shape->code.instructions.size());
  StackChain deepest;
  for (const auto& [at, callee] : walk.arcs.calls) {
    if (callee == nullptr || !startsMission(*callee)) continue;
    markFrom(walk.shape->code, at + 1, after);
    for (const ExceptionHandler& row : walk.shape->code.handlers) {
      if (row.begin <= at && at < row.end) markFrom(walk.shape->code, row.handler, after);
    }
    deepest.raiseTo(stacks.through(walk.shape->method, at, addAfterStart(*callee, stacks)));
  }
  add(walk, after);
  deepest.raiseTo(stacks.below(walk, after));
  return deepest;
}

void RunningCode::add(const Walk& walk, const std::vector<bool>& instructions) {
  auto& [known, marks] = running_[walk.visit];
  known = &walk;
  marks.resize(instructions.size());
  const std::vector<bool> before = marks;
  for (std::size_t at = 0; at < marks.size(); ++at) marks[at] = marks[at] || instructions[at];
  for (const auto& [at, callee] : walk.arcs.calls) {
    if (callee != nullptr && instructions[at] && !before[at]) add(*callee, allOf(*callee));
  }
}

bool RunningCode::collects() const {
  return std::ranges::any_of(running_, [](const auto& entry) {
    const auto& [walk, marks] = entry.second;
    return std::ranges::any_of(walk->arcs.collections,
                               [&, &runs = marks](InstructionIndex at) { return runs[at]; });
  });
}

std::vector<RunningCode::Stretch> RunningCode::stretches() const {
  std::vector<Stretch> stretches;
  for (const auto& [visit, entry] : running_) {
    const auto& [walk, marks] = entry;
    const std::vector<Arc> arcs = walk->arcs.all();
    for (const InstructionIndex start : stretchStartsIn(builder_, *walk, arcs)) {
      if (!marks[start]) continue;
      const std::optional<std::vector<Arc>> stretch = stretchFrom(builder_, *walk, arcs, start);
      const Route* route = stretch ? builder_.addRoute(*walk, *stretch) : nullptr;
      // One without a path ends the program.
      if (!stretch || route != nullptr) stretches.push_back({walk, start, route});
    }
    // The hardware turns the interrupts off for a fault, and the handler that catches it leaves them so.
    for (const auto& [at, callee] : walk->arcs.calls) {
      if (marks[at] && callee != nullptr && callee->path.aboveFault && !walk->path.aboveFault)
        stretches.push_back({walk, at, nullptr});
    }
  }
  return stretches;
}

std::uint64_t RunningCode::longestBytecode() const {
  const Target& target = builder_.timed().target();
  unsigned words = 0;
  for (const auto& [visit, entry] : running_) words = std::max(words, entry.first->shape->linked.words());
  return target.cycles(machineOpcode(Opcode::invokeinterface)).value_or(0) +
         returnMissCycles(target, Type::Void, words);
}

}  // namespace jopt
