#pragma once

#include <map>
#include <optional>
#include <vector>

#include "classfile/model/code.h"

namespace jopt {

/// Collects edits to a method's code and makes them all at once. Jumps, handlers, debug tables and flow facts
/// follow.
///
/// Every index given to it is one of the old code, the targets of new jumps too, unless it came from `within`
/// or `append`. New instructions are covered by the handlers of the instruction that they are attached to,
/// and take its origin if they have none.
class CodeRewriter {
 public:
  using Sequence = std::vector<Instruction>;

  /// `code` must outlive the rewriter.
  explicit CodeRewriter(const Code& code) : code_(code) {}

  /// The target for a jump to a position in the sequence that holds the jump, or just past its end.
  static constexpr InstructionIndex within(unsigned position) { return withinSequence | position; }

  /// An empty sequence removes the instruction.
  void replace(InstructionIndex at, Sequence sequence);
  /// Runs whenever `at` would: jumps to it now come here.
  void insertBefore(InstructionIndex at, Sequence sequence);
  /// Runs when `at` falls through: jumps to the next instruction pass it by.
  void insertAfter(InstructionIndex at, Sequence sequence);
  /// Runs once on entry, outside all handlers and loops.
  void prepend(Sequence sequence);
  /// Goes after the last instruction, outside all handlers. Returns the index that names its start.
  InstructionIndex append(Sequence sequence);

  bool hasEdits() const;

  /// The new code, with `maxStack` computed and `maxLocals` raised as needed.
  Code finish();
  /// After `finish`: where a jump to `old` now leads.
  InstructionIndex newIndexOf(InstructionIndex old) const { return newIndices_.at(old); }

 private:
  static constexpr InstructionIndex withinSequence = 1U << 31;

  struct Edit {
    std::vector<Sequence> before;
    std::optional<Sequence> replacement;
    std::vector<Sequence> after;
  };

  void layOut(Code& result);
  void moveTables(Code& result) const;

  const Code& code_;
  std::vector<Sequence> prepended_;
  std::map<InstructionIndex, Edit> edits_;
  std::vector<Sequence> appended_;
  std::vector<InstructionIndex> newIndices_;
};

/// Replaces each target of a jump or switch by what `newTarget` gives for it.
void retarget(Instruction& instruction, const auto& newTarget) {
  if (instruction.target == noInstruction) return;
  instruction.target = newTarget(instruction.target);
  if (!isSwitch(instruction.opcode)) return;
  SwitchCases cases = instruction.cases();
  for (SwitchCase& switchCase : cases) switchCase.target = newTarget(switchCase.target);
  instruction.symbolic = Shared(std::move(cases));
}

}  // namespace jopt
