#pragma once

#include <optional>
#include <vector>

#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"
#include "targets/link_model.h"
#include "targets/prices.h"

namespace jopt {

/// What is the same in every context of a method: its blocks, its loops, and its code as linked.
struct MethodShape {
  MethodShape(std::uint32_t number, const Method& shaped, const LinkModel& links);

  const Instruction& instruction(InstructionIndex index) const { return code.instructions[index]; }
  MachineOpcode opcode(InstructionIndex index) const { return linked.instructions[index].opcode; }
  InstructionIndex headerOf(LoopId loop) const { return cfg.blocks()[loops[loop].header].begin; }
  /// noLoop if the instruction starts none, or is noInstruction.
  LoopId loopStartedBy(InstructionIndex index) const;
  LoopId loopAround(InstructionIndex index) const { return loops.loopOf(cfg.blockOf(index)); }
  /// noLoop contains every instruction, and no loop contains noInstruction.
  bool contains(LoopId loop, InstructionIndex index) const;
  /// `File.java:12`.
  std::string placeOf(InstructionIndex index) const;

  std::uint32_t id;  ///< In the order in which methods were met.
  const Method& method;
  const Code& code;
  const LinkedCode& linked;
  Cfg cfg;
  LoopTree loops;
};

}  // namespace jopt
