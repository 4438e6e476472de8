#include "targets/linker/substitutes.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>

#include "classfile/model/descriptor.h"
#include "classfile/verify/types.h"
#include "targets/linker/image.h"

namespace jopt {
namespace {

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

bool mayPassZeroFirst(const Code& code, InstructionIndex call) {
  const unsigned words = signatureOf(code.instructions[call].member().descriptor).parameterWords;
  if (words == 0) return false;
  const Instruction* producer = producerOf(code, call, words - 1);
  return producer == nullptr || !isPush(producer->opcode) || !firstWordIsNotZero(producer->constant());
}

}  // namespace

std::map<InstructionIndex, Substitute> substitutesIn(const Program& program, const Method& method,
                                                     const LinkedCode& linked) {
  std::map<InstructionIndex, Substitute> substitutes;
  for (InstructionIndex at = 0; at < linked.instructions.size(); ++at) {
    const Instruction& instruction = method.code->instructions[at];
    if (linked.instructions[at].opcode == jop::invokeSuper && mayPassZeroFirst(*method.code, at)) {
      substitutes[at] = program.selectSpecial(*program.findClass(method.owner), instruction.member());
    } else if (instruction.opcode == Opcode::anewarray) {
      substitutes[at] = arrayTypeOperand(arrayClassOf(instruction.className()));
    } else if (isBetween(instruction.opcode, Opcode::checkcast, Opcode::instanceof) &&
               isArrayClass(instruction.className())) {
      substitutes[at] = arrayTypeOperand(instruction.className());
    }
  }
  return substitutes;
}

void warnOfFaultySuperCalls(const Program& program, const Target& target, Diagnostics& diagnostics) {
  const LinkModel model(program, target);
  for (const auto& [name, type] : program.classes()) {
    if (target.semantics().isRuntimeClass(name)) continue;
    for (const Method& method : type.methods) {
      for (InstructionIndex at = 0; method.code && at < method.code->instructions.size(); ++at) {
        const Instruction& call = method.code->instructions[at];
        if (model.opcodeOf(name, call) != jop::invokeSuper || !mayPassZeroFirst(*method.code, at)) continue;
        diagnostics.warn(
            fmt::format("{}: in an image of JOPizer's, super.{} faults if its first argument is zero or "
                        "null; link with jopt",
                        call.origin.place(), call.member().name.view()));
      }
    }
  }
}

std::int32_t arrayTypeOperand(Symbol arrayClass) {
  for (std::int32_t code = 0; code < layout::arrayTypeLimit; ++code) {
    if (primitiveArrayClass(code) == arrayClass) return code;
  }
  boost::crc_32_type hash;
  hash.process_bytes(arrayClass.view().data(), arrayClass.view().size());
  return static_cast<std::int32_t>(hash.checksum()) | INT32_MIN;
}

}  // namespace jopt
