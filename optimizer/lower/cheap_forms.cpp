// The clean-up passes keep one form of each operation, so that equal ones are seen to be equal. This picks
// the form that the target runs fastest.

#include <bit>

#include "ir/editing/editing.h"
#include "optimizer/lower/stack_code.h"

namespace jopt {
namespace {

class FormPicker {
 public:
  FormPicker(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context)
      : function_(function), context_(context), uses_(useCounts(function, flow)) {}

  void visit(ssa::BlockId block) {
    ssa::Exit& exit = function_.blocks[block].exit;
    if (isBetween(exit.opcode, Opcode::if_icmpeq, Opcode::if_icmple)) {
      testBitBySign(exit);
      pickLimit(exit);
    }
    for (const ssa::Value value : function_.blocks[block].body) pickOperation(value);
  }

 private:
  /// Cycles first, then bytes.
  std::pair<std::uint64_t, unsigned> pushCost(std::int32_t constant) const {
    const Instruction push = Instruction::push(constant);
    return {context_.cyclesOf(function_.method->owner, push), encodedSize(push, 0)};
  }

  void rewrite(ssa::Value value, Opcode opcode, ssa::Values operands) {
    function_[value].opcode = opcode;
    function_[value].operands = std::move(operands);
  }

  void pickOperation(ssa::Value value) {
    const ssa::Node& node = function_[value];
    if (node.kind != ssa::NodeKind::Operation || node.type != Type::Int || node.operands.empty()) return;
    const Opcode opcode = node.opcode;
    const ssa::Value left = node.operands.front();
    const std::optional<std::int32_t> constant = function_.intConstant(node.operands.back());
    if (opcode == Opcode::ineg && pushCost(0).first + context_.cyclesOf(function_, Opcode::isub) <
                                      context_.cyclesOf(function_, opcode)) {
      rewrite(value, Opcode::isub, {function_.constant(0), left});
    } else if (opcode == Opcode::iand && constant == 0xFFFF) {
      rewrite(value, Opcode::i2c, {left});
    } else if (opcode == Opcode::iadd && constant && *constant != INT32_MIN &&
               pushCost(-*constant) < pushCost(*constant)) {
      rewrite(value, Opcode::isub, {left, function_.constant(-*constant)});
    }
  }

  /// `(x & 0x8000) != 0` is `(x << 16) < 0`.
  void testBitBySign(ssa::Exit& exit) {
    const ssa::Value masked = exit.operands[0];
    if (exit.opcode > Opcode::if_icmpne || function_.intConstant(exit.operands[1]) != 0) return;
    if (!function_[masked].is(Opcode::iand) || uses_[masked] != 1) return;
    const std::optional<std::int32_t> mask = function_.intConstant(function_[masked].operands[1]);
    if (!mask || !std::has_single_bit(static_cast<std::uint32_t>(*mask))) return;
    const int count = std::countl_zero(static_cast<std::uint32_t>(*mask));
    if (pushCost(count) >= pushCost(*mask)) return;
    const ssa::Value tested = function_[masked].operands[0];
    rewrite(masked, Opcode::ishl, {tested, function_.constant(count)});
    exit.opcode = exit.opcode == Opcode::if_icmpeq ? Opcode::if_icmpge : Opcode::if_icmplt;
  }

  /// `x < 6` is `x <= 5`, and a limit of zero need not be pushed at all.
  void pickLimit(ssa::Exit& exit) {
    const std::optional<std::int32_t> limit = function_.intConstant(exit.operands[1]);
    if (!limit || exit.opcode <= Opcode::if_icmpne || *limit == 0 || *limit == INT32_MIN ||
        *limit == INT32_MAX)
      return;
    const bool limitIsAbove = exit.opcode == Opcode::if_icmplt || exit.opcode == Opcode::if_icmpge;
    const std::int32_t other = *limit + (limitIsAbove ? -1 : 1);
    if (other != 0 && pushCost(other) >= pushCost(*limit)) return;
    exit.operands[1] = function_.constant(other);
    // lt, ge, gt, le: each has its twin at the same distance from the other end.
    exit.opcode =
        opcodeAfter(Opcode::if_icmple, static_cast<int>(Opcode::if_icmplt) - static_cast<int>(exit.opcode));
  }

  ssa::Function& function_;
  const Context& context_;
  std::vector<unsigned> uses_;
};

}  // namespace

void pickCheapForms(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context) {
  FormPicker picker(function, flow, context);
  for (const ssa::BlockId block : flow.order) picker.visit(block);
}

}  // namespace jopt
