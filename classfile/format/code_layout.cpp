#include "classfile/format/code_layout.h"

#include <algorithm>
#include <utility>

#include "classfile/model/code_rewriter.h"

namespace jopt {
namespace {

constexpr unsigned farJumpSize = 5;

std::vector<unsigned> offsetsWithFarJumps(const Code& code, const LdcConstants& constants,
                                          const std::vector<bool>& isFar) {
  std::vector<unsigned> offsets{0};
  for (const Instruction& instruction : code.instructions) {
    const bool isWideLdc =
        instruction.opcode == Opcode::ldc && constants.indexOf(instruction.constant()) > UINT8_MAX;
    const unsigned size = isFar[offsets.size() - 1] ? farJumpSize : encodedSize(instruction, offsets.back());
    offsets.push_back(offsets.back() + size + (isWideLdc ? 1 : 0));
  }
  return offsets;
}

std::vector<bool> reachableInstructions(const Code& code) {
  std::vector<bool> reached(code.instructions.size());
  std::vector<InstructionIndex> pending{0};
  while (!pending.empty()) {
    const InstructionIndex at = pending.back();
    pending.pop_back();
    if (at < reached.size() && !reached[at]) {
      reached[at] = true;
      const Instruction& instruction = code.instructions[at];
      forEachTarget(instruction, [&](InstructionIndex target) { pending.push_back(target); });
      if (fallsThrough(instruction.opcode) || instruction.opcode == Opcode::jsr) pending.push_back(at + 1);
    }
    if (!pending.empty()) continue;
    for (const ExceptionHandler& handler : code.handlers) {
      const auto end = reached.begin() + handler.end;
      if (!reached[handler.handler] && std::find(reached.begin() + handler.begin, end, true) != end)
        pending.push_back(handler.handler);
    }
  }
  return reached;
}

}  // namespace

CodeLayout layOutCode(std::shared_ptr<const Code> code, const LdcConstants& constants) {
  std::vector<bool> isFar(code->instructions.size());
  while (true) {
    std::vector<unsigned> offsets = offsetsWithFarJumps(*code, constants, isFar);
    CodeRewriter rewriter(*code);
    bool hasGrown = false;
    for (InstructionIndex at = 0; at < isFar.size() && offsets.back() > INT16_MAX; ++at) {
      const Instruction& jump = code->instructions[at];
      if (jump.target == noInstruction || isSwitch(jump.opcode) || isFar[at]) continue;
      if (std::in_range<std::int16_t>(std::int64_t{offsets[jump.target]} - offsets[at])) continue;
      hasGrown = isFar[at] = true;
      if (isConditionalBranch(jump.opcode)) {
        rewriter.replace(at, {Instruction::jump(negated(jump.opcode), CodeRewriter::within(2)),
                              Instruction::jump(Opcode::goto_, jump.target)});
      }
    }
    if (!hasGrown) return {std::move(code), std::move(offsets)};
    if (rewriter.hasEdits()) {
      code = std::make_shared<const Code>(rewriter.finish());
      isFar.assign(code->instructions.size(), false);
    }
  }
}

std::shared_ptr<const Code> withoutUnreachableCode(std::shared_ptr<const Code> code) {
  const std::vector<bool> reached = reachableInstructions(*code);
  if (std::ranges::count(reached, false) == 0) return code;
  Code live = *code;
  // Facts about what is removed would otherwise move on to the next instruction.
  const auto isDead = [&](InstructionIndex at) { return at != noInstruction && !reached[at]; };
  live.facts.forget(isDead);
  std::erase_if(live.facts.bounds, [&](const FlowBound& fact) { return isDead(fact.scope); });
  CodeRewriter rewriter(live);
  for (InstructionIndex at = 0; at < reached.size(); ++at) {
    if (!reached[at]) rewriter.replace(at, {});
  }
  return std::make_shared<const Code>(rewriter.finish());
}

}  // namespace jopt
