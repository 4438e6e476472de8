// Computes operations on constants, and applies the rules of peepholes.cpp.
//
//     v1 = imul v0, 2
//     v2 = ishl v1, 3    becomes    v2 = ishl v0, 4

#include "optimizer/rules/folding.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "analysis/values/domain/arithmetic.h"
#include "analysis/values/domain/induction.h"
#include "ir/editing/comparison.h"
#include "optimizer/rules/rule.h"

namespace jopt {
namespace {

/// The opcode by which rules name the operation.
Opcode nameInRules(const ssa::Node& node) {
  if (node.kind != ssa::NodeKind::Operation) return Opcode::nop;
  return node.opcode <= Opcode::lxor ? integerOperation(node) : node.opcode;
}

const std::vector<const Rule*>& rulesFor(Opcode operation) {
  static const auto byOpcode = [] {
    std::array<std::vector<const Rule*>, 256> table;
    for (const Rule& rule : peepholeRules()) table[static_cast<int>(rule.pattern.opcode)].push_back(&rule);
    return table;
  }();
  return byOpcode[static_cast<int>(operation)];
}

bool usesValue(const Term& term) {
  return term.kind == Term::Kind::Value || std::ranges::any_of(term.operands, usesValue);
}

/// One try of a rule at one operation.
class RuleMatch {
 public:
  RuleMatch(ssa::Function& function, ssa::Value root)
      : function_(function), root_(root), type_(function[root].type) {
    values_.fill(ssa::noValue);
  }

  bool matches(const Rule& rule) {
    return binds(rule.pattern, root_) && (!rule.condition || holds(*rule.condition, numbers_, type_));
  }

  /// The value that the operation is equal to, or noValue if it was rewritten in place.
  ssa::Value replace(const Term& replacement) {
    if (replacement.kind == Term::Kind::Value || !usesValue(replacement)) return valueOf(replacement, type_);
    const bool shifts = isBetween(replacement.opcode, Opcode::ishl, Opcode::iushr);
    ssa::Values operands;
    for (const Term& operand : replacement.operands)
      operands.push_back(valueOf(operand, shifts && !operands.empty() ? Type::Int : type_));
    function_[root_].opcode =
        replacement.opcode <= Opcode::lxor ? forType(replacement.opcode, type_) : replacement.opcode;
    function_[root_].operands = std::move(operands);
    return ssa::noValue;
  }

 private:
  bool binds(const Term& pattern, ssa::Value value) {
    if (pattern.kind == Term::Kind::Operation) {
      const ssa::Node& node = function_[value];
      return nameInRules(node) == pattern.opcode &&
             std::ranges::equal(pattern.operands, node.operands,
                                [&](const Term& part, ssa::Value operand) { return binds(part, operand); });
    }
    if (pattern.kind != Term::Kind::Value) {
      const std::optional<std::int64_t> constant = integerConstant(function_, value);
      if (!constant || pattern.kind == Term::Kind::Literal) return constant == pattern.number;
      numbers_[pattern.number] = *constant;
    }
    const ssa::Value earlier = std::exchange(values_[pattern.number], value);
    return earlier == ssa::noValue || earlier == value;
  }

  ssa::Value valueOf(const Term& term, Type type) {
    return term.kind == Term::Kind::Value ? values_[term.number]
                                          : makeInteger(function_, type, *evaluate(term, numbers_, type_));
  }

  ssa::Function& function_;
  ssa::Value root_;
  Type type_;
  std::array<ssa::Value, Term::mostVariables> values_{};
  RuleNumbers numbers_{};
};

std::optional<std::int64_t> constantResultOf(const ssa::Function& function, const ssa::Node& node) {
  const std::optional<std::int64_t> left = integerConstant(function, node.operands.front());
  const std::optional<std::int64_t> right = integerConstant(function, node.operands.back());
  if (!left || !right) return std::nullopt;
  return calculate(node.opcode, Range::exactly(*left), Range::exactly(*right)).constant();
}

}  // namespace

Opcode integerOperation(const ssa::Node& node) {
  const bool isInteger = node.type == Type::Int || node.type == Type::Long;
  if (node.kind != ssa::NodeKind::Operation || !isInteger ||
      !isBetween(node.opcode, Opcode::iadd, Opcode::lxor))
    return Opcode::nop;
  return opcodeAfter(node.opcode, node.type == Type::Long ? -1 : 0);
}

ssa::Value fold(ssa::Function& function, ssa::Value operation) {
  ssa::Node& node = function[operation];
  const bool isInteger = node.type == Type::Int || node.type == Type::Long;
  if (!isInteger || !isBetween(node.opcode, Opcode::iadd, Opcode::lcmp)) return ssa::noValue;
  if (const std::optional<std::int64_t> result = constantResultOf(function, node))
    return makeInteger(function, node.type, *result);
  if (commutes(node.opcode) && function.isConstant(node.operands[0]))
    std::swap(node.operands[0], node.operands[1]);
  for (const Rule* rule : rulesFor(nameInRules(node))) {
    RuleMatch match(function, operation);
    if (!match.matches(*rule)) continue;
    const ssa::Value same = match.replace(rule->replacement);
    return same == ssa::noValue ? fold(function, operation) : same;
  }
  return ssa::noValue;
}

}  // namespace jopt
