#include "prepare/split/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "classfile/model/descriptor.h"
#include "prepare/legalize/instructions.h"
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
    OutlinedRegion outlined{std::move(part), rewriter.finish(), std::move(partSources_)};
    for (InstructionIndex at = 0; at < rest_.instructions.size(); ++at)
      outlined.restSources.resize(rewriter.newIndexOf(at + 1), at);
    return outlined;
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
    partSources_.push_back(source);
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

  void moveFacts() {
    FlowFacts& kept = rest_.facts;
    const auto moves = [&](InstructionIndex at) { return region_.contains(at); };
    FlowFacts taken{
        .bounds = kept.bounds, .reads = kept.reads, .loopTimes = kept.loopTimes, .receivers = kept.receivers};
    // The arrivals at the region's start are those at the call, so their count stays behind.
    constexpr InstructionIndex call = noInstruction - 1;
    for (std::vector<FlowBound>* bounds : {&kept.bounds, &taken.bounds}) {
      for (FlowBound& fact : *bounds) {
        if (fact.counted == FlowBound::Counted::Arrivals && !moves(fact.scope))
          std::ranges::replace(fact.places, region_.begin, call);
      }
    }
    taken.forget([&](InstructionIndex at) { return !moves(at); });
    kept.forget(moves);
    for (FlowBound& fact : kept.bounds) std::ranges::replace(fact.places, call, region_.begin);
    for (FlowBound& fact : std::exchange(taken.bounds, {})) {
      if (!moves(fact.scope)) fact.scope = noInstruction;
      if (std::ranges::all_of(fact.limit, [&](FormulaStep& step) { return renameArgument(step); })) {
        taken.bounds.push_back(std::move(fact));
        continue;
      }
      taken.defects.push_back(
          {fmt::format("{} is too long and was split, and the part with this fact does not get the argument "
                       "that it names; state a number, or split the method yourself",
                       displayName(method_.ref())),
           fact.source});
    }
    taken.forEachIndex([&](InstructionIndex& at) { at = moved(at); });
    part_.facts = std::move(taken);
  }

  /// Fails unless the part gets the argument as the method got it.
  bool renameArgument(FormulaStep& step) const {
    if (!step.namesArgument()) return true;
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
  std::vector<InstructionIndex> partSources_;
  std::map<std::pair<unsigned, unsigned>, unsigned> slots_;
};

}  // namespace

OutlinedRegion outline(const Class& owner, const Method& method, const CodeRegion& region) {
  return RegionOutliner(owner, method, region).run();
}

}  // namespace jopt
