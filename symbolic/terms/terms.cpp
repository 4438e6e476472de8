#include "symbolic/terms/terms.h"

#include <algorithm>
#include <bit>

#include "classfile/model/opcode.h"
#include "support/symbol.h"

namespace jopt::symbolic {
namespace {

std::size_t hashOfNode(const Node& node) {
  std::size_t hash = combineHashes(static_cast<std::size_t>(node.operation), node.tag);
  for (const Term operand : node.operands)
    hash = combineHashes(hash, operand.node + (static_cast<std::size_t>(operand.value) << 20U));
  return hash;
}

/// A constant comes last, and otherwise the later node.
void orderOperands(Operands& operands) {
  if (operands[0].node - 1 > operands[1].node - 1) std::swap(operands[0], operands[1]);
}

bool commutesInFloats(Opcode opcode) {
  return opcode == Opcode::fadd || opcode == Opcode::fmul || opcode == Opcode::dadd || opcode == Opcode::dmul;
}

}  // namespace

Term Terms::make(Node node) {
  if (node.operation != Operation::Unknown) {
    if (std::ranges::all_of(node.operands, &Term::isConstant)) return evaluate(node);
    if (const std::optional<Term> simpler = normalise(node)) return *simpler;
  }
  const std::size_t hash = hashOfNode(node);
  for (auto [known, end] = byHash_.equal_range(hash); known != end; ++known) {
    if (nodes_[known->second - 1] == node) return at(known->second);
  }
  nodes_.push_back(std::move(node));
  byHash_.emplace(hash, size());
  return at(size());
}

Term Terms::add(Term a, Term b, std::int64_t factorOfB) {
  const auto number = [&](std::uint64_t value) {
    return Term::of(static_cast<std::int64_t>(value), a.isWide);
  };
  if (a.isConstant() && b.isConstant())
    return number(static_cast<std::uint64_t>(a.value) + static_cast<std::uint64_t>(b.value) * factorOfB);
  return make({Operation::Sum, a.isWide, 0, {number(0), a, number(1), b, number(factorOfB)}});
}

std::optional<Term> Terms::normalise(Node& node) {
  const Term a = node.operands.front();
  const Term b = node.operands.back();
  switch (node.operation) {
    using enum Operation;
    case Sum: return normaliseSum(node);
    case Product:
      orderOperands(node.operands);
      return node.operands[1].isConstant() ? std::optional(scaled(node.operands[0], node.operands[1].value))
                                           : std::nullopt;
    case Quotient: return b.is(1) || b.is(-1) ? std::optional(scaled(a, b.value)) : std::nullopt;
    case Remainder: return b.is(1) || b.is(-1) ? std::optional(Term::of(0, a.isWide)) : std::nullopt;
    case And:
    case Or:
    case Xor: return normaliseBits(node);
    case ShiftLeft:
      if (b.isConstant()) return scaled(a, static_cast<std::int64_t>(std::uint64_t{1} << b.value));
      [[fallthrough]];
    case ShiftRight:
    case UnsignedShiftRight: return a.is(0) || b.is(0) ? std::optional(a) : std::nullopt;
    case Resize: return normaliseResize(node);
    case Equal: return normaliseEqual(node);
    case Less: return normaliseLess(node);
    case Choice: return normaliseChoice(node);
    case Float:
      if (commutesInFloats(static_cast<Opcode>(node.tag))) orderOperands(node.operands);
      break;
    case Unknown: break;
  }
  return std::nullopt;
}

std::optional<Term> Terms::normaliseSum(Node& node) const {
  // A longer sum stays one operand, or adding up an array would take quadratic time.
  constexpr std::size_t longestOpened = 1 + 2 * 16;
  std::uint64_t constant = node.operands[0].value;
  boost::container::small_vector<std::pair<Term, std::uint64_t>, 8> parts;
  for (std::size_t i = 1; i < node.operands.size(); i += 2) {
    const Term part = node.operands[i];
    const std::uint64_t factor = node.operands[i + 1].value;
    const Node* inner = find(part, Operation::Sum);
    if (part.isConstant()) {
      constant += factor * part.value;
    } else if (inner == nullptr || inner->operands.size() > longestOpened) {
      parts.emplace_back(part, factor);
    } else {
      constant += factor * inner->operands[0].value;
      for (std::size_t j = 1; j < inner->operands.size(); j += 2)
        parts.emplace_back(inner->operands[j], factor * inner->operands[j + 1].value);
    }
  }
  std::ranges::sort(parts);
  const auto number = [&](std::uint64_t value) {
    return Term::of(static_cast<std::int64_t>(value), node.isWide);
  };
  Operands& sum = node.operands = {number(constant)};
  for (auto part = parts.begin(); part != parts.end();) {
    const Term term = part->first;
    std::uint64_t factor = 0;
    for (; part != parts.end() && part->first == term; ++part) factor += part->second;
    if (!number(factor).is(0)) sum.insert(sum.end(), {term, number(factor)});
  }
  if (sum.size() == 1) return sum[0];
  return sum.size() == 3 && sum[0].is(0) && sum[2].is(1) ? std::optional(sum[1]) : std::nullopt;
}

std::optional<Term> Terms::normaliseBits(Node& node) {
  orderOperands(node.operands);
  const Term a = node.operands[0];
  const Term b = node.operands[1];
  const Operation operation = node.operation;
  if (a == b) return operation == Operation::Xor ? Term::of(0, a.isWide) : a;
  if (b.is(operation == Operation::And ? -1 : 0)) return a;
  if (operation != Operation::Xor && b.is(operation == Operation::And ? 0 : -1)) return b;
  const Node* inner = find(a, operation);
  if (!b.isConstant() || inner == nullptr || !inner->operands[1].isConstant()) return std::nullopt;
  return binary(operation, inner->operands[0], binary(operation, inner->operands[1], b));
}

/// The low word of a sum is the sum of the low words, and so for products and for operations on bits.
std::optional<Term> Terms::normaliseResize(const Node& node) {
  if (node.isWide) return std::nullopt;
  const Node& wide = (*this)[node.operands[0]];
  if (wide.operation == Operation::Resize) return wide.operands[0];
  const auto isShallow = [&](Term part) {
    return part.isConstant() || find(part, Operation::Resize) != nullptr ||
           find(part, Operation::Unknown) != nullptr;
  };
  const bool keepsToLowWord = wide.operation == Operation::Sum || wide.operation == Operation::Product ||
                              (wide.operation >= Operation::And && wide.operation <= Operation::Xor);
  if (!keepsToLowWord || !std::ranges::all_of(wide.operands, isShallow)) return std::nullopt;
  Node narrow{wide.operation};
  for (const Term part : wide.operands)
    narrow.operands.push_back(make({Operation::Resize, false, 0, {part}}));
  return make(std::move(narrow));
}

/// The result of `lcmp` is a choice of constants, and a test of it is one of its operands.
std::optional<Term> Terms::comparedThroughChoice(const Node& node) {
  const Node* chosen = find(node.operands[0], Operation::Choice);
  if (chosen == nullptr || !node.operands[1].isConstant() || !chosen->operands[1].isConstant())
    return std::nullopt;
  const Node* rest = find(chosen->operands[2], Operation::Choice);
  if (rest != nullptr && !rest->operands[2].isConstant()) return std::nullopt;
  const auto compared = [&](Term part) { return make({node.operation, false, 0, {part, node.operands[1]}}); };
  const Term first = compared(chosen->operands[1]);
  return choice(chosen->operands[0], first, compared(chosen->operands[2]));
}

/// It becomes `sum == constant`, where the sum has no constant and starts with a positive factor.
std::optional<Term> Terms::normaliseEqual(Node& node) {
  const Node* left = find(node.operands[0], Operation::And);
  const Node* right = find(node.operands[1], Operation::And);
  if (left != nullptr && right != nullptr && left->operands[1].isConstant() &&
      left->operands[1] == right->operands[1] &&
      std::has_single_bit(static_cast<std::uint64_t>(left->operands[1].value) + 1)) {
    const Term distance = add(left->operands[0], right->operands[0], -1);
    if (distance.isConstant()) return Term::of((distance.value & left->operands[1].value) == 0 ? 1 : 0);
  }
  Term difference = add(node.operands[0], node.operands[1], -1);
  if (difference.isConstant()) return Term::of(difference.is(0) ? 1 : 0);
  Term constant = Term::of(0, difference.isWide);
  if (const Node* sum = find(difference, Operation::Sum); sum != nullptr && sum->operands[2].value < 0)
    difference = scaled(difference, -1);
  if (const Node* sum = find(difference, Operation::Sum)) constant = scaled(sum->operands[0], -1);
  node.operands = {add(difference, constant), constant};
  return comparedThroughChoice(node);
}

/// A constant comes last, and `(x << 16) < 0` tests a bit.
std::optional<Term> Terms::normaliseLess(const Node& node) {
  const Term a = node.operands[0];
  const Term b = node.operands[1];
  const std::int64_t most = a.isWide ? INT64_MAX : INT32_MAX;
  if (a == b || a.is(most) || b.is(-most - 1)) return Term::of(0);
  if (a.isConstant()) return negation(less(b, Term::of(a.value + 1, a.isWide)));
  if (const Node* sum = find(a, Operation::Sum);
      sum != nullptr && b.is(0) && sum->operands.size() == 3 && sum->operands[0].is(0)) {
    const auto factor = static_cast<std::uint64_t>(sum->operands[2].value);
    const int shift = std::countr_zero(factor);
    if (Term::of(static_cast<std::int64_t>(std::uint64_t{1} << shift), a.isWide) == sum->operands[2]) {
      const Term bit = Term::of(std::int64_t{1} << (a.bits() - 1 - shift), a.isWide);
      return negation(equal(binary(Operation::And, sum->operands[1], bit), b));
    }
  }
  return comparedThroughChoice(node);
}

std::optional<Term> Terms::normaliseChoice(const Node& node) {
  const Term condition = node.operands[0];
  const Term a = node.operands[1];
  const Term b = node.operands[2];
  if (condition.isConstant()) return condition.is(0) ? b : a;
  if (a == b) return a;
  if (!node.isWide && a.is(1) && b.is(0)) return condition;
  if (!node.isWide && a.is(0) && b.is(1)) return negation(condition);
  return std::nullopt;
}

std::vector<bool> nodesBelow(const Terms& terms, std::span<const Term> roots) {
  std::vector<bool> isBelow(terms.size() + 1);
  for (const Term root : roots) isBelow[root.node] = true;
  for (std::uint32_t node = terms.size(); node > 0; --node) {
    if (!isBelow[node]) continue;
    for (const Term operand : terms[terms.at(node)].operands) isBelow[operand.node] = true;
  }
  return isBelow;
}

}  // namespace jopt::symbolic
