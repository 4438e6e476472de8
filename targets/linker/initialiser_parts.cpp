#include "targets/linker/initialiser_parts.h"

#include <algorithm>
#include <string>

#include "classfile/model/code_rewriter.h"
#include "classfile/model/stack_depths.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

/// A switch that moves can need this much more padding.
constexpr unsigned switchPadding = 3;

/// Spill words belong to no class.
Instruction spillAccess(Opcode opcode, unsigned word) {
  return {.opcode = opcode, .symbolic = MemberRef{Symbol(), Symbol(std::to_string(word)), Symbol("I")}};
}

/// For each instruction, whether control only ever crosses the point before it by falling through.
std::vector<bool> findCuts(const Code& code, const std::vector<unsigned>& depths) {
  const auto end = static_cast<InstructionIndex>(code.instructions.size());
  std::vector<bool> cuts(end, true);
  const auto join = [&](InstructionIndex one, InstructionIndex other) {
    std::fill(cuts.begin() + std::min(one, other) + 1, cuts.begin() + std::max(one, other) + 1, false);
  };
  for (InstructionIndex at = 0; at < end; ++at) {
    const Instruction& instruction = code.instructions[at];
    forEachTarget(instruction, [&](InstructionIndex target) { join(at, target); });
    if (isReturn(instruction.opcode)) join(at, end - 1);
    if (depths[at] == unreachedDepth) cuts[at] = false;
  }
  for (const ExceptionHandler& handler : code.handlers) {
    join(handler.begin, handler.handler);
    join(handler.begin, handler.end - 1);
  }
  return cuts;
}

class InitialiserSplitter {
 public:
  InitialiserSplitter(const Code& code, const LinkedCode& linked, unsigned maxBytes)
      : code_(code),
        linked_(linked),
        maxBytes_(maxBytes),
        depths_(stackDepths(code)),
        cuts_(findCuts(code, depths_)),
        locals_(slotsUsed(code)) {}

  InitialiserParts split() const {
    InitialiserParts result;
    for (InstructionIndex begin = 0; begin < cuts_.size();) {
      const InstructionIndex end = endOfPart(begin);
      result.parts.push_back(part(begin, end));
      result.spillWords = std::max(result.spillWords, locals_ + depths_[begin]);
      begin = end;
    }
    return result;
  }

 private:
  /// The last cut that leaves the part short enough, or else the first.
  InstructionIndex endOfPart(InstructionIndex begin) const {
    const auto last = static_cast<InstructionIndex>(cuts_.size());
    unsigned extra = spillBytes(begin) + 1;
    InstructionIndex best = noInstruction;
    for (InstructionIndex end = begin + 1; end <= last; ++end) {
      if (isSwitch(code_.instructions[end - 1].opcode)) extra += switchPadding;
      if (end < last && !cuts_[end]) continue;
      const unsigned bytes =
          (end < last ? linked_.instructions[end].offset + spillBytes(end) : linked_.bytes) -
          linked_.instructions[begin].offset + extra;
      if (bytes > maxBytes_) return best == noInstruction ? end : best;
      best = end;
    }
    return last;
  }

  /// A field access for each word, and a load or a store for each local.
  unsigned spillBytes(InstructionIndex cut) const { return 3 * depths_[cut] + 5 * locals_; }

  Code part(InstructionIndex begin, InstructionIndex end) const {
    Code result{.maxLocals = locals_};
    std::vector<Instruction>& instructions = result.instructions;
    for (unsigned word = 0; begin > 0 && word < locals_ + depths_[begin]; ++word) {
      instructions.push_back(spillAccess(Opcode::getstatic, word));
      if (word < locals_) instructions.push_back(Instruction::store(Type::Int, word));
    }

    const auto moved = [shift = instructions.size() - begin](InstructionIndex at) {
      return static_cast<InstructionIndex>(at + shift);
    };
    for (InstructionIndex at = begin; at < end; ++at)
      retarget(instructions.emplace_back(code_.instructions[at]), moved);
    for (const ExceptionHandler& handler : code_.handlers) {
      if (handler.begin < begin || handler.begin >= end) continue;
      result.handlers.push_back(
          {moved(handler.begin), moved(handler.end), moved(handler.handler), handler.catchType});
    }

    if (end < cuts_.size()) {
      for (unsigned word = locals_ + depths_[end]; word-- > 0;) {
        if (word < locals_) instructions.push_back(Instruction::load(Type::Int, word));
        instructions.push_back(spillAccess(Opcode::putstatic, word));
      }
      instructions.push_back({Opcode::return_});
    }
    result.maxStack = computeMaxStack(result);
    return result;
  }

  const Code& code_;
  const LinkedCode& linked_;
  unsigned maxBytes_;
  std::vector<unsigned> depths_;
  std::vector<bool> cuts_;
  unsigned locals_;
};

}  // namespace

unsigned longestInitialiser(const Target& target) {
  return std::min((target.description().image->interpretedInitialiserWords - 1) * 4,
                  target.limits().methodBytes);
}

InitialiserParts splitInitialiser(const Code& code, const LinkedCode& linked, unsigned maxBytes) {
  return InitialiserSplitter(code, linked, maxBytes).split();
}

std::optional<unsigned> spillWordOf(const MemberRef& field) {
  if (!field.owner.empty()) return std::nullopt;
  return std::stoul(field.name.str());
}

}  // namespace jopt
