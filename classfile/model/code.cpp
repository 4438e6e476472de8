#include "classfile/model/code.h"

#include <algorithm>

#include <utility>
#include "classfile/model/stack_depths.h"

namespace jopt {
namespace {

unsigned depthAfter(const Instruction& instruction, unsigned depth) {
  const StackEffect effect = stackEffectOf(instruction);
  return depth - std::min(depth, effect.poppedWords) + effect.pushedWords;
}

}  // namespace

unsigned codeLength(const Code& code) {
  unsigned length = 0;
  for (const Instruction& instruction : code.instructions) length += encodedSize(instruction, length);
  return length;
}

std::vector<unsigned> stackDepths(const Code& code) {
  std::vector<unsigned> depths(code.instructions.size(), unreachedDepth);
  std::vector<std::pair<InstructionIndex, unsigned>> pending{{0, 0}};
  for (const ExceptionHandler& handler : code.handlers) pending.emplace_back(handler.handler, 1);
  while (!pending.empty()) {
    InstructionIndex at = pending.back().first;
    unsigned depth = pending.back().second;
    pending.pop_back();
    for (; at < depths.size() && depths[at] == unreachedDepth; ++at) {
      depths[at] = depth;
      const Instruction& instruction = code.instructions[at];
      depth = depthAfter(instruction, depth);
      forEachTarget(instruction, [&](InstructionIndex target) { pending.emplace_back(target, depth); });
      if (instruction.opcode == Opcode::jsr) pending.emplace_back(at + 1, depth - 1);
      if (!fallsThrough(instruction.opcode)) break;
    }
  }
  return depths;
}

unsigned computeMaxStack(const Code& code) {
  const std::vector<unsigned> depths = stackDepths(code);
  unsigned deepest = 0;
  for (InstructionIndex at = 0; at < depths.size(); ++at) {
    if (depths[at] == unreachedDepth) continue;
    deepest = std::max({deepest, depths[at], depthAfter(code.instructions[at], depths[at])});
  }
  return deepest;
}

bool isJumpedTo(const Code& code, InstructionIndex at) {
  return std::ranges::any_of(code.instructions, [&](const Instruction& instruction) {
    if (instruction.target == at) return true;
    return isSwitch(instruction.opcode) &&
           std::ranges::count(instruction.cases(), at, &SwitchCase::target) > 0;
  });
}

unsigned slotsUsed(const Code& code) {
  unsigned slots = 0;
  for (const Instruction& instruction : code.instructions) {
    const Opcode opcode = instruction.opcode;
    if (isLocalLoad(opcode) || isLocalStore(opcode)) {
      slots = std::max(slots, instruction.slot + wordsOf(movedType(opcode)));
    } else if (opcode == Opcode::iinc || opcode == Opcode::ret) {
      slots = std::max(slots, instruction.slot + 1U);
    }
  }
  return slots;
}

}  // namespace jopt
