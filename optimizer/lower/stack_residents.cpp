// After Koopman, "A preliminary exploration of optimized stack code generation": a value needs no register if
// the stack is as deep at each of its loads as it was after its store.

#include <algorithm>

#include "optimizer/lower/stack_code.h"

namespace jopt {
namespace {

using Kind = StackOp::Kind;

/// The positions of all `count` loads of the register stored at `store`, if each would find the value on top.
std::vector<std::size_t> loadsAtSameDepth(const StackCode& code, const std::vector<StackOp>& ops,
                                          std::size_t store, unsigned count) {
  std::vector<std::size_t> loads;
  unsigned above = 0;
  for (std::size_t i = store + 1; i < ops.size() && loads.size() < count; ++i) {
    if (ops[i].is(Kind::Load, ops[store].operand)) {
      // A copy of the value right on top of it serves as well as the value.
      const bool followsItsTwin = !loads.empty() && loads.back() == i - 1;
      if (above != 0 && !followsItsTwin) return {};
      loads.push_back(i);
    }
    const auto [popped, pushed] = code.stackEffect(ops[i]);
    if (popped > above) return {};
    above += pushed - popped;
  }
  if (loads.size() < count) loads.clear();
  return loads;
}

void forgetSource(std::vector<StackOp>& ops, Register reg) {
  for (StackOp& op : ops) {
    if (op.source == reg) op.source = noRegister;
  }
}

void keepWithinBlock(const StackCode& code, std::vector<StackOp>& ops,
                     const std::vector<unsigned>& loadCounts) {
  for (std::size_t store = ops.size(); store-- > 0;) {
    const Register reg = ops[store].operand;
    if (ops[store].kind != Kind::Store || code.function[reg].kind == ssa::NodeKind::Phi ||
        ops[store].source != noRegister)
      continue;
    const std::vector<std::size_t> loads = loadsAtSameDepth(code, ops, store, loadCounts[reg]);
    if (loads.empty()) continue;
    for (const std::size_t load : loads) ops[load].kind = Kind::Duplicate;
    ops.erase(ops.begin() + static_cast<std::ptrdiff_t>(loads.back()));
    ops.erase(ops.begin() + static_cast<std::ptrdiff_t>(store));
    forgetSource(ops, reg);
  }
}

/// A phi that is used once, at the start of its block, arrives on the stack, as javac does it for `a ? b :
/// c`.
void keepAcrossJoins(StackCode& code, const std::vector<unsigned>& loadCounts) {
  const Digraph graph = graphOf(code.function);
  for (const ssa::BlockId join : code.order) {
    std::vector<StackOp>& ops = code.blocks[join];
    if (ops.empty() || ops.front().kind != Kind::Load) continue;
    const Register phi = ops.front().operand;
    if (loadCounts[phi] != 1 || code.function[phi].kind != ssa::NodeKind::Phi) continue;
    const auto computesItLast = [&](ssa::BlockId predecessor) {
      const std::vector<StackOp>& before = code.blocks[predecessor];
      // The order of the ids keeps a value off the stack at a loop header.
      return std::ranges::find(code.order, predecessor) < std::ranges::find(code.order, join) &&
             code.function.blocks[predecessor].exit.opcode == Opcode::goto_ && !before.empty() &&
             before.back().is(Kind::Store, phi) && before.back().source == noRegister;
    };
    if (!std::ranges::all_of(graph.predecessors(join), computesItLast)) continue;
    for (const ssa::BlockId predecessor : graph.predecessors(join)) code.blocks[predecessor].pop_back();
    ops.erase(ops.begin());
    forgetSource(ops, phi);
  }
}

}  // namespace

void keepValuesOnStack(StackCode& code) {
  std::vector<unsigned> loadCounts(code.function.nodes.size());
  for (const std::vector<StackOp>& ops : code.blocks) {
    for (const StackOp& op : ops) {
      if (op.kind == Kind::Load) ++loadCounts[op.operand];
    }
  }
  for (std::vector<StackOp>& ops : code.blocks) keepWithinBlock(code, ops, loadCounts);
  keepAcrossJoins(code, loadCounts);
}

}  // namespace jopt
