#include "wcet/checks/run_checker.h"

#include <fmt/format.h>

#include <algorithm>

#include "wcet/model/timed_program.h"

namespace jopt {

RunChecker::RunChecker(const Program& program, const Target& target, std::span<const MemberRef> entries,
                       std::span<const EntryBound> bounds)
    : program_(program), entries_(entries), bounds_(bounds), clocks_(target.clocks()) {
  // No bound uses the annotations of these.
  for (const auto& [handler, opcode] : loopingHandlersOf(program, target)) methods_[handler];
}

const CheckedMethod* RunChecker::checkedMethod(const Method& method) const {
  const auto [known, isNew] = methods_.try_emplace(&method);
  if (isNew && method.code && CheckedMethod::hasFacts(program_, method))
    known->second.emplace(program_, method, bounds_, clocks_);
  return known->second ? &*known->second : nullptr;
}

BrokenFacts& RunChecker::brokenFactsOf(const Stack& stack) {
  return entries_.empty() || stack.entries > 0 ? broken_ : brokenOutside_;
}

bool RunChecker::watches(const Method& method) const {
  return checkedMethod(method) != nullptr;
}

void RunChecker::entered(const MachineState& machine, const ActiveCall& call) {
  Stack& stack = stacks_[machine.context()];
  const bool isEntry = call.method != nullptr && std::ranges::count(entries_, call.method->ref()) != 0;
  stack.entries += isEntry ? 1 : 0;
  Frame& frame = stack.frames.emplace_back(Frame{call.method, isEntry});
  const CheckedMethod* checked = call.method != nullptr ? checkedMethod(*call.method) : nullptr;
  if (checked == nullptr || call.cause == ActiveCall::Cause::Resumed) return;
  frame.checker.emplace(*checked, machine, std::ranges::count(stack.frames, call.method, &Frame::method),
                        brokenFactsOf(stack));
}

void RunChecker::left(const MachineState& machine, const ActiveCall& /*call*/, const Departure& /*how*/) {
  Stack& stack = stacks_[machine.context()];
  if (stack.frames.empty()) return;
  stack.entries -= stack.frames.back().isEntry ? 1 : 0;
  stack.frames.pop_back();
}

void RunChecker::executing(const MachineState& machine, const Method& method, InstructionIndex index) {
  Stack& stack = stacks_[machine.context()];
  if (stack.frames.empty() || stack.frames.back().method != &method || !stack.frames.back().checker) return;
  stack.frames.back().checker->executing(machine, index);
}

std::vector<std::string> RunChecker::violations(const RunResult& result) const {
  std::vector<std::string> lines = broken_.lines();
  for (const Measurement& measured : result.measurements) {
    const auto bound = std::ranges::find(bounds_, measured.method, &EntryBound::method);
    if (bound == bounds_.end() || bound->isOfJob || measured.maxCoveredCycles <= bound->bound) continue;
    lines.push_back(fmt::format("{} took {} cycles, and its bound is {}; {}", displayName(measured.method),
                                measured.maxCoveredCycles, bound->bound,
                                measured.longestCollected
                                    ? "it started a garbage collection, which the bound leaves out"
                                    : "a flow fact or an assumption is broken"));
  }
  return lines;
}

std::vector<std::string> RunChecker::harmlessViolations() const {
  return brokenOutside_.lines();
}

}  // namespace jopt
