#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/lower/machine_block.h"

namespace jopt {
namespace {

using Kind = StackOp::Kind;

/// A store finds its load by the depth of the stack, as the two may be part of a parallel copy.
void dropSharedCopies(const StackCode& code, std::vector<StackOp>& ops, const std::vector<unsigned>& slots) {
  std::vector<std::size_t> producers;
  std::vector<bool> dropped(ops.size());
  // While the value is on the stack its slot is free, and may have been given to another.
  const auto staysIntact = [&](std::size_t load, std::size_t store) {
    const auto end = [&](Register reg) { return slots[reg] + wordsOf(code.typeOf(reg)); };
    const Register copied = ops[store].operand;
    return std::ranges::none_of(std::span(ops).subspan(load, store - load), [&](const StackOp& between) {
      return between.kind == Kind::Store && slots[between.operand] < end(copied) &&
             slots[copied] < end(between.operand);
    });
  };
  for (std::size_t i = 0; i < ops.size(); ++i) {
    const StackOp& op = ops[i];
    if (op.source != noRegister && slots[op.source] == slots[op.operand] && !producers.empty() &&
        ops[producers.back()].is(Kind::Load, op.source) && staysIntact(producers.back(), i)) {
      dropped[producers.back()] = dropped[i] = true;
    }
    const auto [popped, pushed] = code.stackEffect(op);
    producers.resize(producers.size() - std::min<std::size_t>(popped, producers.size()));
    producers.insert(producers.end(), pushed, i);
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < ops.size(); ++i) {
    if (!dropped[i]) ops[kept++] = ops[i];
  }
  ops.resize(kept);
}

Instruction instructionFor(const StackCode& code, const StackOp& op, const std::vector<unsigned>& slots) {
  if (op.kind == Kind::Clear) return Instruction::store(Type::Reference, op.operand);
  const ssa::Node& node = code.function[op.operand];
  const bool isWide = wordsOf(node.type) == 2;
  switch (op.kind) {
    case Kind::Load: return Instruction::load(node.type, slots[op.operand]);
    case Kind::Store: return Instruction::store(node.type, slots[op.operand]);
    case Kind::Duplicate: return {.opcode = isWide ? Opcode::dup2 : Opcode::dup};
    case Kind::Pop: return {.opcode = isWide ? Opcode::pop2 : Opcode::pop};
    default: break;
  }
  return node.kind == ssa::NodeKind::Constant ? Instruction::push(node.constant()) : node.asInstruction();
}

class Peephole {
 public:
  Peephole(const Context& context, Symbol owner, std::vector<Instruction>& instructions)
      : context_(context), owner_(owner), out_(instructions) {}

  void append(Instruction instruction) {
    if (isLocalLoad(instruction.opcode) && !out_.empty() && duplicate(instruction)) return;
    out_.push_back(std::move(instruction));
    if (out_.back().opcode == Opcode::istore ||
        isBetween(out_.back().opcode, Opcode::istore_0, Opcode::istore_3))
      increment();
  }

 private:
  std::uint64_t cycles(const Instruction& instruction) const {
    return context_.cyclesOf(owner_, instruction);
  }

  /// What was just loaded or stored is copied on the stack, where that beats loading it.
  bool duplicate(const Instruction& load) {
    const Instruction& last = out_.back();
    const bool stored = isLocalStore(last.opcode);
    if ((!stored && !isLocalLoad(last.opcode)) || last.slot != load.slot) return false;
    const Instruction copy{.opcode = wordsOf(movedType(load.opcode)) == 2 ? Opcode::dup2 : Opcode::dup};
    if (cycles(copy) >= cycles(load)) return false;
    out_.insert(stored ? out_.end() - 1 : out_.end(), copy);
    return true;
  }

  void increment() {
    if (out_.size() < 4) return;
    const std::span<const Instruction> four(out_.end() - 4, out_.end());
    if (!isLocalLoad(four[0].opcode) || four[0].slot != four[3].slot || !isPush(four[1].opcode) ||
        four[2].opcode != Opcode::iadd)
      return;
    const auto* step = std::get_if<std::int32_t>(&four[1].constant());
    if (!step || *step != static_cast<std::int8_t>(*step)) return;
    const Instruction iinc{
        .opcode = Opcode::iinc, .slot = four[0].slot, .immediate = *step, .origin = four[2].origin};
    if (cycles(iinc) >= cycles(four[0]) + cycles(four[1]) + cycles(four[2]) + cycles(four[3])) return;
    out_.resize(out_.size() - 4);
    out_.push_back(iinc);
  }

  const Context& context_;
  Symbol owner_;
  std::vector<Instruction>& out_;
};

/// A store belongs to the line that computed its value, and a load to the line that uses it.
void spreadOrigins(std::vector<Instruction>& instructions, Origin exit) {
  for (std::size_t i = 1; i < instructions.size(); ++i) {
    if (isLocalStore(instructions[i].opcode)) instructions[i].origin = instructions[i - 1].origin;
  }
  for (auto instruction = instructions.rbegin(); instruction != instructions.rend(); ++instruction) {
    if (!instruction->origin.known()) instruction->origin = exit;
    exit = instruction->origin;
  }
}

}  // namespace

std::vector<MachineBlock> selectInstructions(StackCode& code, const std::vector<unsigned>& slots,
                                             const Context& context) {
  for (const ssa::BlockId id : code.order) dropSharedCopies(code, code.blocks[id], slots);
  clearStaleSlots(code, slots, context);
  std::vector<MachineBlock> blocks(code.blocks.size());
  for (const ssa::BlockId id : code.order) {
    MachineBlock& block = blocks[id];
    const ssa::Value guarded = guardedNode(code.function.blocks[id]);
    Peephole peephole(context, code.function.method->owner, block.instructions);
    for (const StackOp& op : code.blocks[id]) {
      if (op.kind == Kind::Node) {
        const ssa::Node& node = code.function[op.operand];
        if (bearsFacts(node))
          block.factBearers.push_back({static_cast<InstructionIndex>(block.instructions.size()), op.operand});
        if (node.kind == ssa::NodeKind::Caught || node.kind == ssa::NodeKind::Mark) continue;
      }
      if (op.is(Kind::Node, guarded)) block.guarded = block.instructions.size();
      if (op.kind == Kind::Clear) peephole.append(Instruction::push(NullConstant()));
      peephole.append(instructionFor(code, op, slots));
    }
    spreadOrigins(block.instructions, code.function.blocks[id].exit.origin);
  }
  return blocks;
}

}  // namespace jopt
