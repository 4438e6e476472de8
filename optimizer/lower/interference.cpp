#include "optimizer/lower/interference.h"

namespace jopt {

Interference::Interference(const StackCode& code) : numberOf(code.function.nodes.size(), UINT32_MAX) {
  const auto enrol = [&](Register reg) {
    if (numberOf[reg] != UINT32_MAX) return;
    numberOf[reg] = registers.size();
    registers.push_back(reg);
  };
  for (const Register argument : code.arguments) enrol(argument);
  for (const ssa::BlockId block : code.order) {
    for (const StackOp& op : code.blocks[block]) {
      if (op.touchesRegister()) enrol(op.operand);
    }
  }
  conflicts.assign(registers.size(), Set(registers.size()));

  std::vector<Set> liveIn(code.blocks.size(), Set(registers.size()));
  Set live(registers.size());
  const auto walkBack = [&](ssa::BlockId block, bool recordsConflicts) {
    live.reset();
    for (const ssa::Edge& edge : code.function.blocks[block].exit.edges) live |= liveIn[edge.target];
    const std::vector<StackOp>& ops = code.blocks[block];
    for (auto op = ops.rbegin(); op != ops.rend(); ++op) {
      if (!op->touchesRegister()) continue;
      const unsigned number = numberOf[op->operand];
      live[number] = op->kind == StackOp::Kind::Load;
      if (!recordsConflicts || op->kind != StackOp::Kind::Store) continue;
      // A copy holds what its source holds, so the two may share a slot while both are live.
      const bool sparesSource = op->source != noRegister && !conflicts[number][numberOf[op->source]];
      conflicts[number] |= live;
      if (sparesSource) conflicts[number].reset(numberOf[op->source]);
    }
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = code.order.rbegin(); block != code.order.rend(); ++block) {
      walkBack(*block, false);
      if (live == liveIn[*block]) continue;
      liveIn[*block] = live;
      changed = true;
    }
  }
  for (const ssa::BlockId block : code.order) walkBack(block, true);

  for (std::size_t a = 0; a < code.arguments.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) conflicts[a].set(b);
  }
  for (std::size_t a = 0; a < registers.size(); ++a)
    forEachMember(conflicts[a], [&](std::size_t b) { conflicts[b].set(a); });
}

}  // namespace jopt
