#include "optimizer/context/lifetimes.h"

#include <algorithm>
#include <vector>

namespace jopt {
namespace {

/// How long each store's value stays in its slot, and how long each argument does.
struct SlotHolds {
  explicit SlotHolds(const Code& code)
      : ofStore(code.instructions.size()), ofArgument(code.maxLocals + 2, ssa::Hold::ToTheEnd) {
    InstructionIndex earliestTarget = noInstruction;
    for (InstructionIndex at = code.instructions.size(); at-- > 0;) {
      const Instruction& instruction = code.instructions[at];
      forEachTarget(instruction,
                    [&](InstructionIndex target) { earliestTarget = std::min(earliestTarget, target); });
      for (const ExceptionHandler& row : code.handlers) {
        if (row.end == at + 1) earliestTarget = std::min(earliestTarget, row.handler);
      }
      if (!isLocalStore(instruction.opcode)) continue;
      // So far, `ofArgument` tells of the stores after this one.
      ssa::Hold& hold = ofArgument[instruction.slot];
      const bool mayRepeat = earliestTarget <= at;
      ofStore[at] = mayRepeat && hold == ssa::Hold::ToTheEnd ? ssa::Hold::Unknown : hold;
      const bool storesNull = at > 0 && code.instructions[at - 1].opcode == Opcode::aconst_null;
      hold = storesNull ? ssa::Hold::UntilNulled : ssa::Hold::Unknown;
      if (wordsOf(movedType(instruction.opcode)) == 2) ofArgument[instruction.slot + 1] = ssa::Hold::Unknown;
    }
  }

  std::vector<ssa::Hold> ofStore;     ///< By instruction.
  std::vector<ssa::Hold> ofArgument;  ///< By slot.
};

}  // namespace

void noteHolds(ssa::Function& function) {
  const Code& code = *function.method->code;
  const SlotHolds holds(code);
  unsigned slot = 0;
  for (const ssa::Value parameter : function.parameters) {
    function[parameter].hold = holds.ofArgument[slot];
    slot += wordsOf(function[parameter].type);
  }
  for (ssa::Value value = 0; value < function.nodes.size(); ++value) {
    const ssa::Node& node = function[value];
    if (node.kind != ssa::NodeKind::Operation || node.instruction + 1 >= code.instructions.size()) continue;
    // A new object is stored after its constructor has run.
    const bool constructs =
        node.is(Opcode::invokespecial) && function[node.operands[0]].is(Opcode::new_) &&
        code.instructions[function[node.operands[0]].instruction + 1].opcode == Opcode::dup &&
        node.member().name == "<init>";
    const ssa::Value stored = constructs ? node.operands[0] : value;
    if (function[stored].type == Type::Reference) function[stored].hold = holds.ofStore[node.instruction + 1];
  }
}

bool isPerishable(const Context& context, const ssa::Function& function, ssa::Value value) {
  const ssa::Node& node = function[value];
  if (node.type != Type::Reference || function.isConstant(value) || node.hold == ssa::Hold::ToTheEnd)
    return false;
  if (node.is(Opcode::checkcast) || node.is(ssa::copyOpcode)) return usesPerishable(context, function, value);
  const bool isLoad = node.is(Opcode::getstatic) || node.is(Opcode::getfield);
  const Field* field = isLoad ? context.effects.resolveField(node.member()) : nullptr;
  return !field || !field->flags.has(Flag::Final) || usesPerishable(context, function, value);
}

bool usesPerishable(const Context& context, const ssa::Function& function, ssa::Value operation) {
  return std::ranges::any_of(function[operation].operands,
                             [&](ssa::Value operand) { return isPerishable(context, function, operand); });
}

}  // namespace jopt
