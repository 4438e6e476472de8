#include "targets/simulator/profiler.h"

#include <algorithm>

namespace jopt {

Profile Profiler::takeProfile() {
  Profile profile{.stacks = std::move(stacks_)};
  for (auto& [method, profiled] : methods_) {
    MethodProfile& counts = profiled.profile;
    // The parts of a long initialiser are not the program's code.
    if (program_.resolveMethod(method->ref()) != method) continue;
    counts.fingerprint = Profile::fingerprintOf(*method->code);
    profile.methods[method->ref()] = std::move(counts);
  }
  return profile;
}

Profiler::Context& Profiler::chargeUpTo(const MachineState& machine, const ContextClock& clock) {
  Context& context = contexts_[machine.context()];
  if (!context.frames.empty()) {
    const ContextClock spent = clock - context.charged;
    StackProfile& stack = stacks_[context.frames.back().stack];
    stack.cycles += spent.cycles;
    stack.cacheMisses += spent.misses;
    stack.missCycles += spent.missCycles;
    stack.allocatedWords += spent.allocatedWords;
  }
  context.charged = clock;
  return context;
}

void Profiler::entered(const MachineState& machine, const ActiveCall& call) {
  if (call.method == nullptr) return;
  Context& context = chargeUpTo(machine, call.start);
  const bool isRoot = context.frames.empty();
  const StackProfile fresh{.caller = isRoot ? StackProfile::noCaller : context.frames.back().stack,
                           .callSite = isRoot ? noInstruction : call.callSite,
                           .method = call.method->ref()};
  const auto [position, isNew] =
      stackPositions_.try_emplace({fresh.caller, fresh.callSite, call.method}, stacks_.size());
  if (isNew) stacks_.push_back(fresh);
  ++stacks_[position->second].calls;

  Profiled& method = methods_.try_emplace(call.method, *call.method->code).first->second;
  ++method.profile.calls;
  context.frames.push_back({position->second, &method});
}

void Profiler::left(const MachineState& machine, const ActiveCall& call, const Departure& departure) {
  if (call.method == nullptr) return;
  Context& context = chargeUpTo(machine, machine.clock());
  stacks_[context.frames.back().stack].reloadCycles += departure.reloadCycles;
  context.frames.pop_back();
}

void Profiler::countRounds(Frame& frame, InstructionIndex index) {
  auto& [cfg, loops, profile] = *frame.method;
  const Vertex block = cfg.blockOf(index);
  if (cfg.blocks()[block].begin != index || loops.loopHeadedBy(block) == noLoop) return;
  const bool repeats =
      frame.previous != noInstruction && loops.isBackEdge(cfg.blockOf(frame.previous), block);
  std::uint64_t& backEdges = frame.backEdges[index];
  backEdges = repeats ? backEdges + 1 : 0;
  profile.loops[index] = std::max(profile.loops[index], backEdges);
}

void Profiler::executing(const MachineState& machine, const Method& method, InstructionIndex index) {
  Frame& frame = chargeUpTo(machine, machine.clock()).frames.back();
  MethodProfile& counts = frame.method->profile;
  const InstructionIndex previous = frame.previous;
  if (previous != noInstruction && isConditionalBranch(method.code->instructions[previous].opcode)) {
    BranchCounts& branch = counts.branches[previous];
    ++(index == previous + 1 ? branch.notTaken : branch.taken);
  }
  ++counts.counts[index];
  countRounds(frame, index);
  frame.previous = index;

  const Instruction& instruction = method.code->instructions[index];
  if (isSwitch(instruction.opcode)) {
    const Word key = machine.operand(0);
    SwitchCounts& keys = counts.switches[index];
    ++(std::ranges::binary_search(instruction.cases(), key, {}, &SwitchCase::key) ? keys.keys[key]
                                                                                  : keys.others);
  } else if (instruction.opcode == Opcode::invokevirtual || instruction.opcode == Opcode::invokeinterface) {
    const Symbol receiver = machine.classOf(machine.operand(stackEffectOf(instruction).poppedWords - 1));
    if (!receiver.empty()) ++counts.receivers[index][receiver];
  }
}

}  // namespace jopt
