#include "classfile/code.h"

#include <algorithm>
#include <utility>

namespace jopt {

unsigned codeLength(const Code& code) {
  unsigned length = 0;
  for (const Instruction& instruction : code.instructions) length += encodedSize(instruction, length);
  return length;
}

unsigned computeMaxStack(const Code& code) {
  std::vector<bool> seen(code.instructions.size());
  std::vector<std::pair<InstructionIndex, unsigned>> pending{{0, 0}};
  for (const ExceptionHandler& handler : code.handlers) pending.emplace_back(handler.handler, 1);
  unsigned deepest = 0;
  while (!pending.empty()) {
    InstructionIndex at = pending.back().first;
    unsigned depth = pending.back().second;
    pending.pop_back();
    for (deepest = std::max(deepest, depth); at < seen.size() && !seen[at]; ++at) {
      seen[at] = true;
      const Instruction& instruction = code.instructions[at];
      const StackEffect effect = stackEffectOf(instruction);
      depth = depth - std::min(depth, effect.poppedWords) + effect.pushedWords;
      deepest = std::max(deepest, depth);
      forEachTarget(instruction, [&](InstructionIndex target) { pending.emplace_back(target, depth); });
      if (instruction.opcode == Opcode::jsr) pending.emplace_back(at + 1, depth - 1);
      if (!fallsThrough(instruction.opcode)) break;
    }
  }
  return deepest;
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
