#include <algorithm>

#include "optimizer/lower/machine_block.h"

namespace jopt {
namespace {

/// The one-operand form, where the scheduler left out a zero or a null.
Opcode branchOpcode(const ssa::Function& function, const ssa::Exit& exit) {
  if (function.isNull(exit.operands[1]))
    return exit.opcode == Opcode::if_acmpeq ? Opcode::ifnull : Opcode::ifnonnull;
  if (function.intConstant(exit.operands[1]) != 0) return exit.opcode;
  return opcodeAfter(Opcode::ifeq, static_cast<int>(exit.opcode) - static_cast<int>(Opcode::if_icmpeq));
}

/// A table is faster than a list, and is taken unless it is much longer.
Instruction switchFor(const ssa::Exit& exit) {
  const ssa::BlockId fallback = exit.edges[0].target;
  SwitchCases cases;
  for (const ssa::Edge& edge : std::span(exit.edges).subspan(1)) {
    if (edge.target != fallback) cases.push_back({edge.key, edge.target});
  }
  const std::int64_t span = cases.empty() ? 0 : std::int64_t{cases.back().key} - cases.front().key + 1;
  const bool asTable = span > 0 && span <= 4 * std::ssize(cases);
  if (asTable) {
    SwitchCases table;
    for (std::int64_t i = 0; i < span; ++i)
      table.push_back({static_cast<std::int32_t>(cases.front().key + i), fallback});
    for (const SwitchCase& listed : cases) table[std::int64_t{listed.key} - cases.front().key] = listed;
    cases = std::move(table);
  }
  return {.opcode = asTable ? Opcode::tableswitch : Opcode::lookupswitch,
          .target = fallback,
          .symbolic = Shared(std::move(cases)),
          .origin = exit.origin};
}

/// Jumps and handlers name blocks until all are placed.
class Assembler {
 public:
  Assembler(const StackCode& code, const std::vector<MachineBlock>& blocks)
      : source_(code), function_(code.function), blocks_(blocks), start_(blocks.size(), noInstruction) {}

  Lowered assemble(const std::vector<ssa::BlockId>& layout) {
    for (std::size_t i = 0; i < layout.size(); ++i)
      place(layout[i], i + 1 < layout.size() ? layout[i + 1] : ssa::noBlock);
    resolveJumps();
    addHandlers();
    for (const ssa::BlockId block : layout) {
      if (const std::optional<std::uint64_t>& expected = function_.blocks[block].expectedBackEdges)
        result_.backEdges.emplace_back(start_[block], *expected);
    }
    code_.facts = placedFacts(function_, layout, start_, factBearers_);
    result_.starts = std::move(start_);
    code_.maxLocals = function_.method->argumentWords();
    for (const Instruction& instruction : code_.instructions) {
      if (!isLocalStore(instruction.opcode)) continue;
      code_.maxLocals = std::max(code_.maxLocals, instruction.slot + wordsOf(movedType(instruction.opcode)));
    }
    code_.maxStack = computeMaxStack(code_);
    code_.instructions.shrink_to_fit();
    result_.code = std::make_shared<const Code>(std::move(code_));
    return std::move(result_);
  }

 private:
  InstructionIndex here() const { return code_.instructions.size(); }

  void emit(Instruction instruction, double frequency) {
    code_.instructions.push_back(std::move(instruction));
    result_.frequencies.push_back(frequency);
  }

  void place(ssa::BlockId id, ssa::BlockId next) {
    const MachineBlock& block = blocks_[id];
    const ssa::Exit& exit = function_.blocks[id].exit;
    const double frequency = function_.blocks[id].offPath ? 0 : std::max(source_.frequencies[id], 1e-12);
    start_[id] = here();
    if (block.guarded != noInstruction) guarded_.emplace_back(here() + block.guarded, &exit);
    for (const auto& [at, value] : block.factBearers) factBearers_.push_back({here() + at, value});
    for (const Instruction& instruction : block.instructions) emit(instruction, frequency);

    if (isConditionalBranch(exit.opcode)) return placeBranch(exit, next, frequency);
    if (isSwitch(exit.opcode)) return emit(switchFor(exit), frequency);
    if (exit.opcode != Opcode::goto_) {
      if (exit.hasHandlers()) guarded_.emplace_back(here(), &exit);
      return emit({.opcode = exit.opcode, .origin = exit.origin}, frequency);
    }
    if (exit.edges[0].target != next)
      return emit({.opcode = Opcode::goto_, .target = exit.edges[0].target, .origin = exit.origin},
                  frequency);
    // Two loops that began at one instruction would be one loop, for which neither bound holds.
    if (block.isLoopHeader && block.instructions.empty())
      emit({.opcode = Opcode::nop, .origin = exit.origin}, frequency);
  }

  void placeBranch(const ssa::Exit& exit, ssa::BlockId next, double frequency) {
    const std::vector<ssa::Edge>& edges = exit.edges;
    const bool flipped =
        edges[0].target == next || (edges[1].target != next && edges[0].probability < edges[1].probability);
    const ssa::Edge& taken = edges[flipped ? 1 : 0];
    const ssa::Edge& other = edges[flipped ? 0 : 1];
    const Opcode opcode = branchOpcode(function_, exit);
    emit({.opcode = flipped ? negated(opcode) : opcode, .target = taken.target, .origin = exit.origin},
         frequency);
    if (other.target != next) {
      emit({.opcode = Opcode::goto_, .target = other.target, .origin = exit.origin},
           frequency * std::max<double>(other.probability, 1) / ssa::certain);
    }
  }

  void resolveJumps() {
    for (Instruction& instruction : code_.instructions) {
      if (instruction.target == noInstruction) continue;
      instruction.target = start_[instruction.target];
      if (!isSwitch(instruction.opcode)) continue;
      SwitchCases cases = instruction.cases();
      for (SwitchCase& listed : cases) listed.target = start_[listed.target];
      instruction.symbolic = Shared(std::move(cases));
    }
  }

  /// HotSpot's interpreter fuses `iload; caload`, and then reports a fault at the `iload`.
  InstructionIndex startOfRangeFor(InstructionIndex guarded) const {
    const bool isFused = code_.instructions[guarded].opcode == Opcode::caload &&
                         code_.instructions[guarded - 1].opcode == Opcode::iload;
    return isFused ? guarded - 1 : guarded;
  }

  /// A range grows over instructions that cannot throw and leave the locals alone, to keep the table short.
  void addHandlers() {
    std::vector<bool> isTarget(code_.instructions.size());
    for (const Instruction& instruction : code_.instructions) {
      if (instruction.target != noInstruction) isTarget[instruction.target] = true;
    }
    std::size_t previousCount = 0;
    for (const auto& [at, exit] : guarded_) {
      std::vector<ExceptionHandler> entries;
      for (const ssa::Edge& edge : exit->edges) {
        if (edge.exceptional)
          entries.push_back({startOfRangeFor(at), at + 1, start_[edge.target], edge.catchType});
      }
      const std::span previous = std::span(code_.handlers).last(previousCount);
      const auto sameHandler = [](const ExceptionHandler& a, const ExceptionHandler& b) {
        return a.handler == b.handler && a.catchType == b.catchType;
      };
      bool extends = std::ranges::equal(previous, entries, sameHandler);
      for (InstructionIndex i = extends ? previous.front().end : at; extends && i < at; ++i) {
        const Opcode opcode = code_.instructions[i].opcode;
        extends = !isTarget[i] && fallsThrough(code_.instructions[i - 1].opcode) &&
                  (isLocalLoad(opcode) || isBetween(opcode, Opcode::aconst_null, Opcode::sipush) ||
                   isBetween(opcode, Opcode::pop, Opcode::isub));
      }
      if (extends) {
        for (ExceptionHandler& handler : previous) handler.end = at + 1;
      } else {
        code_.handlers.insert(code_.handlers.end(), entries.begin(), entries.end());
        previousCount = entries.size();
      }
    }
  }

  const StackCode& source_;
  const ssa::Function& function_;
  const std::vector<MachineBlock>& blocks_;
  std::vector<InstructionIndex> start_;
  std::vector<std::pair<InstructionIndex, const ssa::Exit*>> guarded_;
  std::vector<ssa::PlacedNode> factBearers_;
  Code code_;
  Lowered result_;
};

}  // namespace

Lowered assemble(const StackCode& code, const std::vector<MachineBlock>& blocks,
                 const std::vector<ssa::BlockId>& layout) {
  return Assembler(code, blocks).assemble(layout);
}

}  // namespace jopt
