#include "optimizer/rules/folding.h"

#include <algorithm>
#include <bit>

#include "ir/editing/comparison.h"

namespace jopt {
namespace {

constexpr bool isShift(Opcode operation) {
  return isBetween(operation, Opcode::ishl, Opcode::lushr);
}

constexpr bool isAssociative(Opcode operation) {
  return operation == Opcode::iadd || operation == Opcode::imul ||
         isBetween(operation, Opcode::iand, Opcode::ixor);
}

/// The low `bits` bits of the result are right.
std::optional<std::int64_t> evaluateBinary(Opcode operation, unsigned bits, std::int64_t a, std::int64_t b) {
  const auto left = static_cast<std::uint64_t>(a);
  const auto right = static_cast<std::uint64_t>(b);
  const unsigned count = right & (bits - 1);
  switch (operation) {
    case Opcode::iadd: return left + right;
    case Opcode::isub: return left - right;
    case Opcode::imul: return left * right;
    case Opcode::idiv: return b == 0 ? std::nullopt : std::optional<std::int64_t>(b == -1 ? 0 - left : a / b);
    case Opcode::irem: return b == 0 ? std::nullopt : std::optional<std::int64_t>(b == -1 ? 0 : a % b);
    case Opcode::ishl: return left << count;
    case Opcode::ishr: return a >> count;
    case Opcode::iushr: return (bits == 32 ? left & UINT32_MAX : left) >> count;
    case Opcode::iand: return a & b;
    case Opcode::ior: return a | b;
    case Opcode::ixor: return a ^ b;
    default: return std::nullopt;
  }
}

std::optional<std::int64_t> evaluateUnary(Opcode operation, std::int64_t a) {
  switch (operation) {
    case Opcode::ineg:
    case Opcode::lneg: return 0 - static_cast<std::uint64_t>(a);
    case Opcode::i2l:
    case Opcode::l2i: return a;
    case Opcode::i2b: return static_cast<std::int8_t>(a);
    case Opcode::i2c: return static_cast<std::uint16_t>(a);
    case Opcode::i2s: return static_cast<std::int16_t>(a);
    default: return std::nullopt;
  }
}

/// Nodes are looked up afresh after each new constant, which moves them.
class Folder {
 public:
  Folder(ssa::Function& function, ssa::Value value)
      : function_(function),
        value_(value),
        type_(function[value].type),
        bits_(type_ == Type::Long ? 64 : 32) {}

  ssa::Value foldUnary() {
    const Opcode operation = node().opcode;
    const ssa::Value operand = node().operands[0];
    if (const auto constant = integerConstant(function_, operand)) {
      const auto result = evaluateUnary(operation, *constant);
      return result ? integer(*result) : ssa::noValue;
    }
    const ssa::Node& inner = function_[operand];
    if (operation == Opcode::l2i && inner.is(Opcode::i2l)) return inner.operands[0];
    if ((operation == Opcode::ineg || operation == Opcode::lneg) && inner.is(operation))
      return inner.operands[0];
    if (isBetween(operation, Opcode::i2b, Opcode::i2s) && inner.is(operation)) return operand;
    if (operation == Opcode::i2c) return rewrite(Opcode::iand, operand, 0xFFFF);
    return ssa::noValue;
  }

  ssa::Value foldBinary() {
    const Opcode operation = integerOperation(node());
    ssa::Values& operands = node().operands;
    if (isAssociative(operation) && function_.isConstant(operands[0])) std::swap(operands[0], operands[1]);
    const ssa::Value left = operands[0];
    const ssa::Value right = operands[1];
    const auto a = integerConstant(function_, left);
    const auto b = integerConstant(function_, right);
    if (node().is(Opcode::lcmp)) return a && b ? integer(int{*a > *b} - int{*a < *b}) : ssa::noValue;
    if (operation == Opcode::nop) return ssa::noValue;
    if (a && b) {
      const auto result = evaluateBinary(operation, bits_, *a, *b);
      return result ? integer(*result) : ssa::noValue;
    }
    if (b) return foldWithConstant(operation, left, isShift(operation) ? *b & (bits_ - 1) : *b);
    if (a == 0 && isShift(operation)) return left;
    if (left == right && (operation == Opcode::iand || operation == Opcode::ior)) return left;
    if (left == right && (operation == Opcode::isub || operation == Opcode::ixor)) return integer(0);
    if (integerOperation(function_[right]) == Opcode::ineg &&
        (operation == Opcode::iadd || operation == Opcode::isub)) {
      node().opcode = forType(operation == Opcode::iadd ? Opcode::isub : Opcode::iadd, type_);
      node().operands[1] = function_[right].operands[0];
    }
    return ssa::noValue;
  }

 private:
  ssa::Node& node() { return function_[value_]; }
  ssa::Value integer(std::int64_t value) { return makeInteger(function_, type_, value); }

  ssa::Value rewrite(Opcode operation, ssa::Value left, std::int64_t constant) {
    const ssa::Value right = makeInteger(function_, isShift(operation) ? Type::Int : type_, constant);
    node().opcode = forType(operation, type_);
    node().operands = {left, right};
    return foldBinary();
  }

  ssa::Value foldWithConstant(Opcode operation, ssa::Value left, std::int64_t c) {
    switch (operation) {
      case Opcode::isub:
        return rewrite(Opcode::iadd, left, static_cast<std::int64_t>(0 - static_cast<std::uint64_t>(c)));
      case Opcode::imul:
        if (c == 0) return integer(0);
        if (c > 0 && (c & (c - 1)) == 0)
          return rewrite(Opcode::ishl, left, std::countr_zero(static_cast<std::uint64_t>(c)));
        break;
      case Opcode::idiv: return c == 1 ? left : ssa::noValue;
      case Opcode::irem: return c == 1 || c == -1 ? integer(0) : ssa::noValue;
      case Opcode::iand:
        if (c == 0) return integer(0);
        if (c == -1) return left;
        break;
      default:
        if (c == 0) return left;
    }
    return combineConstants(operation, left, c);
  }

  /// (x op a) op b is x op (a op b), and two shifts are one.
  ssa::Value combineConstants(Opcode operation, ssa::Value left, std::int64_t c) {
    const ssa::Node& inner = function_[left];
    if (inner.type != type_ || integerOperation(inner) != operation) return ssa::noValue;
    const std::optional<std::int64_t> first = integerConstant(function_, inner.operands[1]);
    if (!first) return ssa::noValue;
    if (isAssociative(operation))
      return rewrite(operation, inner.operands[0], *evaluateBinary(operation, bits_, *first, c));
    const std::int64_t count = (*first & (bits_ - 1)) + c;
    if (count >= bits_ && operation != Opcode::ishr) return integer(0);
    return rewrite(operation, inner.operands[0], std::min<std::int64_t>(count, bits_ - 1));
  }

  ssa::Function& function_;
  ssa::Value value_;
  Type type_;
  unsigned bits_;
};

}  // namespace

Opcode integerOperation(const ssa::Node& node) {
  const bool isInteger = node.type == Type::Int || node.type == Type::Long;
  if (node.kind != ssa::NodeKind::Operation || !isInteger ||
      !isBetween(node.opcode, Opcode::iadd, Opcode::lxor))
    return Opcode::nop;
  return opcodeAfter(node.opcode, node.type == Type::Long ? -1 : 0);
}

ssa::Value fold(ssa::Function& function, ssa::Value operation) {
  const ssa::Node& node = function[operation];
  const bool isInteger = node.type == Type::Int || node.type == Type::Long;
  if (!isInteger || !isBetween(node.opcode, Opcode::iadd, Opcode::lcmp)) return ssa::noValue;
  Folder folder(function, operation);
  return node.operands.size() == 1 ? folder.foldUnary() : folder.foldBinary();
}

}  // namespace jopt
