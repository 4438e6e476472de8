#pragma once

#include "ir/editing/facts.h"
#include "optimizer/lower/lower.h"
#include "optimizer/lower/stack_code.h"

namespace jopt {

/// A block of finished instructions, less its exit, which depends on the block that follows.
struct MachineBlock {
  std::vector<Instruction> instructions;
  InstructionIndex guarded = noInstruction;  ///< The instruction that can throw to the exit's handlers.
  /// By their positions among the instructions. A mark stands before its instruction, which may be the exit.
  std::vector<ssa::PlacedNode> factBearers;
  bool isLoopHeader = false;
};

/// Turns ops into instructions, without the copies between registers that share a slot.
std::vector<MachineBlock> selectInstructions(StackCode& code, const std::vector<unsigned>& slots,
                                             const Context& context);

/// Gives each mark an instruction that runs as often as it does, or drops it.
void settleMarks(const StackCode& code, std::vector<MachineBlock>& blocks);

/// Leads edges past empty blocks, and to one of several blocks that do the same.
void shareBlocks(StackCode& code, std::vector<MachineBlock>& blocks);

/// The reachable blocks, in an order that spares the hottest edges their jumps.
std::vector<ssa::BlockId> layOut(const StackCode& code, double cyclesPerByte);

Lowered assemble(const StackCode& code, const std::vector<MachineBlock>& blocks,
                 const std::vector<ssa::BlockId>& layout);

}  // namespace jopt
