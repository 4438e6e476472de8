#include "optimizer/rules/rule.h"

#include <bit>

#include "analysis/values/domain/arithmetic.h"
#include "optimizer/rules/folding.h"

namespace jopt {

std::optional<std::int64_t> evaluate(const Term& term, const RuleNumbers& numbers, Type type) {
  std::array<Range, 2> operands;
  for (std::size_t i = 0; i < term.operands.size(); ++i) {
    const std::optional<std::int64_t> operand = evaluate(term.operands[i], numbers, type);
    if (!operand) return std::nullopt;
    operands[i] = Range::exactly(*operand);
  }
  switch (term.kind) {
    case Term::Kind::Value:
    case Term::Kind::Constant: return numbers[term.number];
    case Term::Kind::Literal: return term.number;
    case Term::Kind::HighestBit: return type == Type::Long ? 63 : 31;
    case Term::Kind::TrailingZeros: return std::countr_zero(static_cast<std::uint64_t>(operands[0].low));
    case Term::Kind::Operation: break;
  }
  const Opcode opcode = term.opcode <= Opcode::lxor ? forType(term.opcode, type) : term.opcode;
  return calculate(opcode, operands[0], operands[1]).constant();
}

bool holds(const RuleCondition& condition, const RuleNumbers& numbers, Type type) {
  const std::optional<std::int64_t> left = evaluate(condition.left, numbers, type);
  const std::optional<std::int64_t> right = evaluate(condition.right, numbers, type);
  return left && right &&
         !satisfying(condition.branch, Range::exactly(*left), Range::exactly(*right)).isEmpty();
}

}  // namespace jopt
