#include "analysis/values/engine/linear_form.h"

#include "analysis/values/domain/induction.h"

namespace jopt {

void LinearForm::add(ssa::Value value, std::int64_t factor) {
  if (const auto constant = integerConstant(function_, value)) {
    addConstant(WideInt{*constant} * factor);
  } else if (const auto term = std::ranges::find(terms_, value, &Term::value); term != terms_.end()) {
    term->factor = wrap(WideInt{term->factor} + factor);
  } else if (!expand(function_[value], factor)) {
    terms_.push_back({value, factor});
  }
}

bool LinearForm::expand(const ssa::Node& node, std::int64_t factor) {
  if (node.kind != ssa::NodeKind::Operation || node.operands.size() != 2 || ++expansions_ > 32) return false;
  const Opcode opcode = type_ == Type::Int ? node.opcode : opcodeAfter(node.opcode, -1);
  const auto left = integerConstant(function_, node.operands[0]);
  const auto right = integerConstant(function_, node.operands[1]);
  if (opcode == Opcode::iadd || opcode == Opcode::isub) {
    add(node.operands[0], factor);
    add(node.operands[1], opcode == Opcode::iadd ? factor : wrap(-WideInt{factor}));
  } else if (opcode == Opcode::imul && (left || right)) {
    add(node.operands[left ? 1 : 0], wrap(WideInt{factor} * (left ? *left : *right)));
  } else if (opcode == Opcode::ishl && right) {
    add(node.operands[0], wrap(factor * (WideInt{1} << (*right & (type_ == Type::Int ? 31 : 63)))));
  } else {
    return false;
  }
  return true;
}

bool LinearForm::isMultipleOf(WideInt divisor) const {
  return constant_ % divisor == 0 &&
         std::ranges::all_of(terms_, [&](const Term& term) { return term.factor % divisor == 0; });
}

Range LinearForm::range(const std::function<Range(ssa::Value)>& rangeOfTerm) const {
  const Range whole = Range::of(type_);
  WideInt low = constant_;
  WideInt high = constant_;
  for (const Term& term : terms_) {
    if (term.factor == 0) continue;
    const Range range = rangeOfTerm(term.value);
    low += WideInt{term.factor} * (term.factor > 0 ? range.low : range.high);
    high += WideInt{term.factor} * (term.factor > 0 ? range.high : range.low);
    if (range.isEmpty() || low < whole.low || high > whole.high) return whole;
  }
  return {static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
}

}  // namespace jopt
