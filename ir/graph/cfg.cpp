#include "ir/graph/cfg.h"

#include <algorithm>

#include "ir/checks.h"

namespace jopt {
namespace {

/// Calls `visit` with each instruction that can run next without an exception. A subroutine is taken to
/// return.
template <class Visitor>
void forEachNextInstruction(const Code& code, InstructionIndex at, Visitor&& visit) {
  const Instruction& instruction = code.instructions[at];
  if (instruction.target != noInstruction) visit(instruction.target);
  if (isSwitch(instruction.opcode)) {
    for (const SwitchCase& option : instruction.cases()) visit(option.target);
  }
  const bool continues = fallsThrough(instruction.opcode) || instruction.opcode == Opcode::jsr;
  if (continues && at + 1 < code.instructions.size()) visit(at + 1);
}

std::vector<char> findBlockStarts(const Code& code) {
  std::vector<char> starts(code.instructions.size() + 1);
  starts[0] = 1;
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    const Instruction& instruction = code.instructions[at];
    if (instruction.target == noInstruction && fallsThrough(instruction.opcode)) continue;
    starts[at + 1] = 1;
    forEachNextInstruction(code, at, [&](InstructionIndex next) { starts[next] = 1; });
  }
  for (const ExceptionHandler& handler : code.handlers) {
    starts[handler.begin] = starts[handler.end] = starts[handler.handler] = 1;
  }
  return starts;
}

}  // namespace

Cfg::Cfg(const Code& code) : blockOf_(code.instructions.size()) {
  const auto starts = findBlockStarts(code);
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    if (starts[at] != 0) blocks_.push_back({at, at, {}, {}});
    ++blocks_.back().end;
    blockOf_[at] = blocks_.size() - 1;
  }
  graph_ = Digraph(blocks_.size());
  for (Vertex v = 0; v < blocks_.size(); ++v) {
    forEachNextInstruction(code, blocks_[v].end - 1,
                           [&](InstructionIndex next) { graph_.addEdge(v, blockOf_[next]); });
    blocks_[v].successors.assign(graph_.successors(v).begin(), graph_.successors(v).end());
  }
  for (const ExceptionHandler& handler : code.handlers) {
    const Vertex target = blockOf_[handler.handler];
    for (InstructionIndex at = handler.begin; at < handler.end; at = blocks_[blockOf_[at]].end) {
      auto& handlers = blocks_[blockOf_[at]].handlers;
      if (std::ranges::find(handlers, target) == handlers.end()) handlers.push_back(target);
      graph_.addEdge(blockOf_[at], target);
    }
  }
}

bool needsResolution(const Constant& constant) {
  return std::holds_alternative<ClassConstant>(constant) ||
         std::holds_alternative<MethodTypeConstant>(constant) ||
         std::holds_alternative<MethodHandleConstant>(constant) ||
         std::holds_alternative<Shared<DynamicRef>>(constant);
}

bool canThrow(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  if (isPush(opcode)) return needsResolution(instruction.constant());
  return checksOf(opcode).any();
}

}  // namespace jopt
