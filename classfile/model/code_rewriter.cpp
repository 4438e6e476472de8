#include "classfile/model/code_rewriter.h"

#include <algorithm>
#include <span>

#include "support/error.h"

namespace jopt {

void CodeRewriter::replace(InstructionIndex at, Sequence sequence) {
  std::optional<Sequence>& replacement = edits_[at].replacement;
  ensure(!replacement, "an instruction is replaced once");
  replacement = std::move(sequence);
}

void CodeRewriter::insertBefore(InstructionIndex at, Sequence sequence) {
  edits_[at].before.push_back(std::move(sequence));
}

void CodeRewriter::insertAfter(InstructionIndex at, Sequence sequence) {
  edits_[at].after.push_back(std::move(sequence));
}

void CodeRewriter::prepend(Sequence sequence) {
  prepended_.push_back(std::move(sequence));
}

InstructionIndex CodeRewriter::append(Sequence sequence) {
  appended_.push_back(std::move(sequence));
  return static_cast<InstructionIndex>(code_.instructions.size() + appended_.size() - 1);
}

bool CodeRewriter::hasEdits() const {
  return !prepended_.empty() || !edits_.empty() || !appended_.empty();
}

Code CodeRewriter::finish() {
  ensure(edits_.empty() || edits_.rbegin()->first < code_.instructions.size(), "edits are inside the code");
  Code result;
  layOut(result);
  moveTables(result);
  result.maxStack = computeMaxStack(result);
  result.maxLocals = std::max(code_.maxLocals, slotsUsed(result));
  return result;
}

void CodeRewriter::layOut(Code& result) {
  std::vector<Instruction>& out = result.instructions;
  const auto here = [&] { return static_cast<InstructionIndex>(out.size()); };
  std::vector<InstructionIndex> sequenceStarts;
  const auto emit = [&](std::span<const Instruction> sequence, Origin origin) {
    sequenceStarts.insert(sequenceStarts.end(), sequence.size(), here());
    for (const Instruction& instruction : sequence) {
      out.push_back(instruction);
      if (!instruction.origin.known()) out.back().origin = origin;
    }
  };

  newIndices_.clear();
  for (const Sequence& sequence : prepended_) emit(sequence, code_.instructions.front().origin.outermost());
  const Edit unedited;
  for (InstructionIndex at = 0; at < code_.instructions.size(); ++at) {
    const Instruction& old = code_.instructions[at];
    const auto found = edits_.find(at);
    const Edit& edit = found == edits_.end() ? unedited : found->second;
    newIndices_.push_back(here());
    for (const Sequence& sequence : edit.before) emit(sequence, old.origin);
    emit(edit.replacement ? std::span(*edit.replacement) : std::span(&old, 1), old.origin);
    for (const Sequence& sequence : edit.after) emit(sequence, old.origin);
  }
  for (const Sequence& sequence : appended_) {
    newIndices_.push_back(here());
    emit(sequence, code_.instructions.back().origin.outermost());
  }
  newIndices_.push_back(here());

  for (InstructionIndex at = 0; at < out.size(); ++at) {
    retarget(out[at], [&](InstructionIndex target) {
      return target & withinSequence ? sequenceStarts[at] + (target & ~withinSequence) : newIndexOf(target);
    });
  }
}

void CodeRewriter::moveTables(Code& result) const {
  for (const ExceptionHandler& old : code_.handlers) {
    const ExceptionHandler moved{newIndexOf(old.begin), newIndexOf(old.end), newIndexOf(old.handler),
                                 old.catchType};
    if (moved.begin < moved.end) result.handlers.push_back(moved);
  }
  for (LocalVariable variable : code_.localVariables) {
    // Arguments are in scope in what was prepended, too.
    variable.begin = variable.begin == 0 ? 0 : newIndexOf(variable.begin);
    variable.end = newIndexOf(variable.end);
    if (variable.begin < result.instructions.size()) result.localVariables.push_back(variable);
  }
  result.facts = code_.facts;
  result.facts.forEachIndex([&](InstructionIndex& index) { index = newIndexOf(index); });
  // A fact about one operation passes over what was put before it.
  const auto follow = [&](const auto& old, auto& moved) {
    for (std::size_t i = 0; i < old.size(); ++i) {
      const auto edit = edits_.find(old[i].instruction);
      if (edit == edits_.end()) continue;
      for (const Sequence& sequence : edit->second.before) moved[i].instruction += sequence.size();
      const std::optional<Sequence>& replacement = edit->second.replacement;
      if (replacement && !replacement->empty()) moved[i].instruction += replacement->size() - 1;
    }
  };
  follow(code_.facts.reads, result.facts.reads);
  follow(code_.facts.receivers, result.facts.receivers);
  std::erase_if(result.facts.receivers, [&](const ReceiverFact& fact) {
    return fact.instruction >= result.instructions.size() ||
           !isInvoke(result.instructions[fact.instruction].opcode);
  });
}

}  // namespace jopt
