#include "prepare/split/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "classfile/model/descriptor.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

class RegionOutliner {
 public:
  RegionOutliner(const Class& owner, const Method& method, const CodeRegion& region)
      : owner_(owner), method_(method), region_(region), rest_(*method.code) {}

  OutlinedRegion run() && {
    std::vector<Symbol> parameters = region_.operands;
    for (const CodeRegion::Local& input : region_.inputs) parameters.push_back(input.descriptor);
    Method part = declareHelper(owner_, method_, parameters, region_.result);

    takeArguments();
    copyInstructions();
    moveHandlers();
    moveFacts();
    part_.maxStack = computeMaxStack(part_);
    part.code = std::make_shared<const Code>(std::move(part_));

    CodeRewriter rewriter(rest_);
    rewriter.replace(region_.begin, callOf(part));
    for (InstructionIndex at = region_.begin + 1; at < region_.end; ++at) rewriter.replace(at, {});
    return {std::move(part), rewriter.finish()};
  }

 private:
  /// A slot that held values of both widths becomes two variables.
  unsigned slotFor(unsigned old, Type type) {
    const auto [entry, isNew] = slots_.try_emplace({old, wordsOf(type)}, part_.maxLocals);
    if (isNew) part_.maxLocals += wordsOf(type);
    return entry->second;
  }

  void emit(Instruction instruction, InstructionIndex source) {
    instruction.origin = rest_.instructions[source].origin;
    part_.instructions.push_back(std::move(instruction));
  }

  /// What is outside the region is reached by way of the part's return.
  InstructionIndex moved(InstructionIndex at) const {
    return (region_.contains(at) ? at : region_.end) - region_.begin +
           static_cast<InstructionIndex>(region_.operands.size());
  }

  void takeArguments() {
    for (const Symbol operand : region_.operands) {
      emit(Instruction::load(typeOfDescriptor(operand), part_.maxLocals), region_.begin);
      part_.maxLocals += wordsOf(typeOfDescriptor(operand));
    }
    for (const CodeRegion::Local& input : region_.inputs)
      slotFor(input.slot, typeOfDescriptor(input.descriptor));
  }

  void copyInstructions() {
    for (InstructionIndex at = region_.begin; at < region_.end; ++at) {
      Instruction copy = rest_.instructions[at];
      retarget(copy, [&](InstructionIndex target) { return moved(target); });
      if (copy.opcode == Opcode::iinc) {
        copy.slot = slotFor(copy.slot, Type::Int);
      } else if (isLocalLoad(copy.opcode) || isLocalStore(copy.opcode)) {
        const Type type = movedType(copy.opcode);
        const unsigned slot = slotFor(copy.slot, type);
        copy = isLocalLoad(copy.opcode) ? Instruction::load(type, slot) : Instruction::store(type, slot);
      }
      emit(std::move(copy), at);
    }
    if (region_.next == noInstruction) return;
    const Type result = typeOfDescriptor(region_.result);
    if (region_.output) emit(Instruction::load(result, slotFor(*region_.output, result)), region_.end - 1);
    emit(returnInstruction(result), region_.end - 1);
  }

  void moveHandlers() {
    const auto moves = [&](const ExceptionHandler& row) { return region_.contains(row.handler); };
    for (const ExceptionHandler& row : rest_.handlers) {
      if (moves(row))
        part_.handlers.push_back({moved(row.begin), moved(row.end), moved(row.handler), row.catchType});
    }
    std::erase_if(rest_.handlers, moves);
  }

  template <class Fact>
  void moveFactsIn(std::vector<Fact> FlowFacts::* list, InstructionIndex Fact::* place) {
    const auto moves = [&](const Fact& fact) { return region_.contains(fact.*place); };
    for (Fact fact : rest_.facts.*list) {
      if (!moves(fact)) continue;
      if constexpr (requires { fact.scope; }) fact.scope = scopeInPart(fact.scope);
      (part_.facts.*list).push_back(std::move(fact));
    }
    std::erase_if(rest_.facts.*list, moves);
  }

  InstructionIndex scopeInPart(InstructionIndex scope) const {
    return region_.contains(scope) ? scope : noInstruction;
  }

  void moveFacts() {
    FlowFacts& facts = part_.facts;
    moveFactsIn(&FlowFacts::loops, &LoopBound::header);
    moveFactsIn(&FlowFacts::parametricLoops, &ParametricLoopBound::header);
    moveFactsIn(&FlowFacts::loopTimes, &LoopTime::header);
    moveFactsIn(&FlowFacts::counts, &CountBound::instruction);
    moveFactsIn(&FlowFacts::reads, &ReadRange::instruction);
    divideExclusions();
    facts.forEachIndex([&](InstructionIndex& at) { at = moved(at); });
    renameArguments(facts.parametricLoops, &ParametricLoopBound::maxBackEdges);
    renameArguments(facts.counts, &CountBound::maxCount);
  }

  /// What holds of several instructions holds of those on either side.
  void divideExclusions() {
    for (Exclusion& kept : rest_.facts.exclusions) {
      Exclusion taken{kept.instructions, scopeInPart(kept.scope), kept.source};
      std::erase_if(taken.instructions, [&](InstructionIndex at) { return !region_.contains(at); });
      std::erase_if(kept.instructions, [&](InstructionIndex at) { return region_.contains(at); });
      if (taken.instructions.size() > 1) part_.facts.exclusions.push_back(std::move(taken));
    }
    std::erase_if(rest_.facts.exclusions, [](const Exclusion& fact) { return fact.instructions.size() < 2; });
  }

  template <class Fact>
  void renameArguments(std::vector<Fact>& facts, FactFormula Fact::* formula) {
    std::vector<Fact> renamed;
    for (Fact& fact : facts) {
      if (std::ranges::all_of(fact.*formula, [&](FormulaStep& step) { return renameArgument(step); })) {
        renamed.push_back(std::move(fact));
        continue;
      }
      part_.facts.defects.push_back(
          {fmt::format("{} is too long and was split, and the part with this fact does not get the argument "
                       "that it names; state a number, or split the method yourself",
                       displayName(method_.ref())),
           fact.source});
    }
    facts = std::move(renamed);
  }

  /// Fails unless the part gets the argument as the method got it.
  bool renameArgument(FormulaStep& step) const {
    if (step.kind != FormulaStep::Kind::Argument && step.kind != FormulaStep::Kind::ArgumentLength)
      return true;
    const std::vector<Symbol> parameters = parametersOf(method_);
    unsigned slot = 0;
    for (std::int64_t position = 0; position < step.value; ++position)
      slot += wordsOf(typeOfDescriptor(parameters.at(position)));
    const auto changesIt = [&](const Instruction& store) {
      return (isLocalStore(store.opcode) || store.opcode == Opcode::iinc) && store.slot == slot;
    };
    const auto input = std::ranges::find(region_.inputs, slot, &CodeRegion::Local::slot);
    step.value = std::ssize(region_.operands) + (input - region_.inputs.begin());
    return input != region_.inputs.end() && std::ranges::none_of(rest_.instructions, changesIt);
  }

  CodeRewriter::Sequence callOf(const Method& part) const {
    CodeRewriter::Sequence call;
    for (const CodeRegion::Local& input : region_.inputs)
      call.push_back(Instruction::load(typeOfDescriptor(input.descriptor), input.slot));
    call.push_back({.opcode = Opcode::invokestatic,
                    .symbolic = MemberRef{part.owner, part.name, part.descriptor, owner_.isInterface()}});
    const Type result = typeOfDescriptor(region_.result);
    if (region_.output) call.push_back(Instruction::store(result, *region_.output));
    if (region_.next == noInstruction) {
      call.push_back(returnInstruction(result));
    } else if (region_.next != region_.end) {
      call.push_back(Instruction::jump(Opcode::goto_, region_.next));
    }
    return call;
  }

  const Class& owner_;
  const Method& method_;
  const CodeRegion& region_;
  Code rest_;
  Code part_;
  std::map<std::pair<unsigned, unsigned>, unsigned> slots_;
};

}  // namespace

OutlinedRegion outline(const Class& owner, const Method& method, const CodeRegion& region) {
  return RegionOutliner(owner, method, region).run();
}

}  // namespace jopt
