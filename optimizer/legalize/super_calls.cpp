#include "optimizer/legalize/super_calls.h"

#include <algorithm>

#include "classfile/descriptor.h"

namespace jopt {
namespace {

bool isJumpedTo(const Code& code, InstructionIndex at) {
  return std::ranges::any_of(code.instructions, [&](const Instruction& instruction) {
    if (instruction.target == at) return true;
    return isSwitch(instruction.opcode) &&
           std::ranges::count(instruction.cases(), at, &SwitchCase::target) > 0;
  });
}

/// The instruction that pushed the word `depth` below the top before `at`, if it is in the same block.
const Instruction* producerOf(const Code& code, InstructionIndex at, unsigned depth) {
  while (at > 0 && !isJumpedTo(code, at)) {
    const Instruction& instruction = code.instructions[--at];
    const StackEffect effect = stackEffectOf(instruction);
    if (depth < effect.pushedWords) return &instruction;
    depth += effect.poppedWords - effect.pushedWords;
  }
  return nullptr;
}

/// Of two words, the hardware looks at the high one.
bool firstWordIsNotZero(const Constant& constant) {
  if (const auto* number = std::get_if<std::int32_t>(&constant)) return *number != 0;
  if (const auto* number = std::get_if<std::int64_t>(&constant)) return *number >> 32 != 0;
  if (const auto* number = std::get_if<FloatConstant>(&constant)) return number->bits != 0;
  if (const auto* number = std::get_if<DoubleConstant>(&constant)) return number->bits >> 32 != 0;
  return !std::holds_alternative<NullConstant>(constant);
}

bool pushesNoZero(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  if (isPush(opcode)) return firstWordIsNotZero(instruction.constant());
  return opcode == Opcode::aload_0 || isBetween(opcode, Opcode::new_, Opcode::anewarray);
}

}  // namespace

std::vector<InstructionIndex> riskySuperCalls(const Method& method, const LinkModel& model) {
  std::vector<InstructionIndex> risky;
  if (!method.code) return risky;
  const Code& code = *method.code;
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    const Instruction& call = code.instructions[at];
    if (call.opcode != Opcode::invokespecial || model.opcodeOf(method.owner, call) != jop::invokeSuper)
      continue;
    const unsigned words = signatureOf(call.member().descriptor).parameterWords;
    if (words == 0) continue;
    const Instruction* producer = producerOf(code, at, words - 1);
    // `new` leaves its object to the call through a dup.
    if (producer && producer->opcode == Opcode::dup && producer != code.instructions.data()) --producer;
    if (producer == nullptr || !pushesNoZero(*producer)) risky.push_back(at);
  }
  return risky;
}

}  // namespace jopt
