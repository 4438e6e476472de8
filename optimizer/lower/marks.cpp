// settleMarks of machine_block.h. A mark is no instruction, so the next one stands for it. That fails at the
// start of a loop's header, where only entries count, and before a jump that the layout may leave out.

#include <algorithm>
#include <utility>

#include "ir/editing/editing.h"
#include "ir/graph/cfg.h"
#include "optimizer/lower/machine_block.h"

namespace jopt {
namespace {

/// Says whether the mark at the end of a block, which ends in a jump, stays in that block.
bool settleLastMark(const ssa::Function& function, const ssa::ControlFlow& flow, ssa::BlockId id,
                    ssa::PlacedNode& mark, std::vector<MachineBlock>& blocks) {
  std::vector<Instruction>& instructions = blocks[id].instructions;
  const ssa::BlockId next = function.blocks[id].exit.edges[0].target;
  const LoopId entered = flow.loops.loopHeadedBy(next);
  if (entered != noLoop && preheaderOf(function, flow, entered) == id) {
    blocks[next].factBearers.push_back({0, mark.value});
    return false;
  }
  if (!instructions.empty() && !canThrow(instructions.back())) {
    mark.at = instructions.size() - 1;
    return true;
  }
  // An instruction that never runs costs only a byte.
  if (!isNeverPassed(function, mark.value)) return false;
  instructions.push_back({.opcode = Opcode::nop, .origin = function[mark.value].origin});
  return true;
}

}  // namespace

void settleMarks(const StackCode& code, std::vector<MachineBlock>& blocks) {
  if (std::ranges::all_of(blocks, [](const MachineBlock& block) { return block.factBearers.empty(); }))
    return;
  const ssa::Function& function = code.function;
  const ssa::ControlFlow flow(function);
  // From the end, so that a header is settled before it takes the marks of its preheader.
  for (auto id = flow.order.rbegin(); id != flow.order.rend(); ++id) {
    MachineBlock& block = blocks[*id];
    const InstructionIndex first = flow.loops.loopHeadedBy(*id) == noLoop ? 0 : 1;
    for (ssa::PlacedNode bearer : std::exchange(block.factBearers, {})) {
      const InstructionIndex end = block.instructions.size();
      if (function[bearer.value].kind == ssa::NodeKind::Mark)
        bearer.at = std::min(std::max(bearer.at, first), end);
      const bool lacksInstruction = bearer.at == end && function.blocks[*id].exit.opcode == Opcode::goto_;
      if (!lacksInstruction || settleLastMark(function, flow, *id, bearer, blocks))
        block.factBearers.push_back(bearer);
    }
  }
}

}  // namespace jopt
