#include "symbolic/terms/path.h"

#include <bit>

namespace jopt::symbolic {
namespace {

constexpr Interval eitherWay{0, 1};

Interval truthOf(bool isSure, bool isRuledOut) {
  return {isSure ? 1 : 0, isRuledOut && !isSure ? 0 : 1};
}

/// The least run of ones that is no less than a number that is not negative.
std::int64_t onesCovering(std::int64_t number) {
  return static_cast<std::int64_t>((std::uint64_t{1} << std::bit_width(static_cast<std::uint64_t>(number))) -
                                   1);
}

Interval rangeOfBits(Operation operation, Interval a, Interval b, Interval any) {
  if (a.isSingle() && b.isSingle()) {
    const std::int64_t value =
        evaluate({operation, true, 0, {Term::of(a.low, true), Term::of(b.low, true)}}).value;
    return {value, value};
  }
  if (operation != Operation::And)
    return a.low >= 0 && b.low >= 0 ? Interval{0, onesCovering(a.high | b.high)} : any;
  return (a.low >= 0 ? Interval{0, a.high} : any) & (b.low >= 0 ? Interval{0, b.high} : any);
}

Interval rangeOfShift(Operation operation, Interval a, Interval count, Interval any) {
  if (!count.isSingle()) return a.low >= 0 ? Interval{0, a.high} : any;
  if (operation == Operation::ShiftRight || a.low >= 0) return {a.low >> count.low, a.high >> count.low};
  if (count.low == 0) return a;
  const std::int64_t most = any.high >> (count.low - 1);
  return {a.high < 0 ? most / 2 + 1 : 0, most};
}

}  // namespace

void Path::assume(Term condition, bool holds) {
  if (const std::optional<bool> sure = known(condition)) {
    isImpossible_ |= *sure != holds;
    return;
  }
  conditions_.push_back(holds ? condition : terms_.negation(condition));
  narrow(condition, truthOf(holds, !holds));
}

void Path::assumeWithin(Term term, Interval interval) {
  const Interval range = rangeOf(term, 0);
  const Interval both = range & interval;
  isImpossible_ |= both.isEmpty();
  if (isImpossible_) return;
  if (both.low > range.low) assume(terms_.less(term, Term::of(both.low, term.isWide)), false);
  if (both.high < range.high) assume(terms_.less(term, Term::of(both.high + 1, term.isWide)));
}

std::optional<bool> Path::known(Term condition) {
  const Interval range = rangeOf(condition);
  return range.isSingle() ? std::optional(range.low != 0) : std::nullopt;
}

Interval Path::rangeOf(Term term, unsigned depth) {
  if (term.isConstant()) return {term.value, term.value};
  while (ranges_.size() <= term.node) {
    const Interval range = rangeOf(terms_[terms_.at(ranges_.size())], 0);
    ranges_.push_back(range);
  }
  if (depth == 0 || ranges_[term.node].isSingle()) return ranges_[term.node];
  const Interval both = rangeOf(terms_[term], depth - 1) & ranges_[term.node];
  isImpossible_ |= both.isEmpty();
  return both.isEmpty() ? ranges_[term.node] : ranges_[term.node] = both;
}

std::optional<Interval> Path::exactRangeOf(const Node& sum, unsigned depth) {
  const Interval any = Interval::ofWidth(sum.isWide);
  __int128_t low = sum.operands[0].value;
  __int128_t high = low;
  for (std::size_t i = 1; i < sum.operands.size(); i += 2) {
    const Interval part = rangeOf(sum.operands[i], depth);
    const __int128_t factor = sum.operands[i + 1].value;
    low += factor * (factor < 0 ? part.high : part.low);
    high += factor * (factor < 0 ? part.low : part.high);
    constexpr __int128_t far = __int128_t{1} << 100;
    if (low < -far || high > far) return std::nullopt;
  }
  if (low < any.low || high > any.high) return std::nullopt;
  return Interval{static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
}

Interval Path::rangeOf(const Node& node, unsigned depth) {
  using enum Operation;
  const Interval any = Interval::ofWidth(node.isWide);
  if (node.operation == Unknown || node.operation == Float) return any;
  if (node.operation == Sum) return exactRangeOf(node, depth).value_or(any);
  const Interval a = rangeOf(node.operands.front(), depth);
  const Interval b = rangeOf(node.operands.back(), depth);
  switch (node.operation) {
    case Quotient: return b.isSingle() && b.low > 0 ? Interval{a.low / b.low, a.high / b.low} : any;
    case Remainder: return b.low > 0 ? Interval{1 - b.high, b.high - 1} & (a | Interval{0, 0}) : any;
    case And:
    case Or:
    case Xor: return rangeOfBits(node.operation, a, b, any);
    case ShiftRight:
    case UnsignedShiftRight: return rangeOfShift(node.operation, a, b, any);
    case Resize: return a.isWithin(any) ? a : any;
    case Equal: return truthOf(a.isSingle() && b.isWithin(a), (a & b).isEmpty());
    case Less: return truthOf(a.high < b.low, a.low >= b.high);
    case Choice: {
      const Interval first = rangeOf(node.operands[1], depth);
      return a.isSingle() ? (a.low != 0 ? first : b) : first | b;
    }
    default: return any;
  }
}

void Path::narrow(Term term, Interval interval) {
  const Interval old = rangeOf(term, 0);
  Interval range = old & interval;
  const auto isHole = [&](std::int64_t value) { return holes_.contains({term.node, value}); };
  while (range.low < range.high && isHole(range.low)) ++range.low;
  while (range.low < range.high && isHole(range.high)) --range.high;
  isImpossible_ |= range.isEmpty() || (range.isSingle() && isHole(range.low));
  if (isImpossible_ || old.isWithin(range)) return;
  ranges_[term.node] = range;
  const Node& node = terms_[term];
  if (range.isSingle() && old.isWithin(eitherWay)) learnFrom(node, range.low != 0);
  const bool isOffset =
      node.operation == Operation::Sum && node.operands.size() == 3 && node.operands[2].is(1);
  if (isOffset && !node.isWide && exactRangeOf(node, 0))
    narrow(node.operands[1], {range.low - node.operands[0].value, range.high - node.operands[0].value});
}

void Path::learnFrom(const Node& condition, bool holds) {
  if (condition.operands.size() != 2) return;
  const Term a = condition.operands[0];
  const Term b = condition.operands[1];
  if (condition.operation == Operation::Xor && b.is(1)) {
    narrow(a, truthOf(!holds, holds));
  } else if (condition.operation == Operation::Equal) {
    if (!holds) holes_.emplace(a.node, b.value);
    narrow(a, holds ? rangeOf(b, 0) : Interval());
  } else if (condition.operation == Operation::Less && !holds) {
    narrow(a, {rangeOf(b, 0).low, INT64_MAX});
    narrow(b, {INT64_MIN, rangeOf(a, 0).high});
  } else if (condition.operation == Operation::Less) {
    narrow(a, {INT64_MIN, std::max(rangeOf(b, 0).high, INT64_MIN + 1) - 1});
    narrow(b, {std::min(rangeOf(a, 0).low, INT64_MAX - 1) + 1, INT64_MAX});
    if (!b.isConstant()) narrow(terms_.less(b, a), {0, 0});
  }
}

/// A mask, a remainder or a sign extension may change nothing, and the division of a positive number is a
/// shift.
Term Path::withoutIdleOperation(const Node& original, Node rebuilt, std::span<const Term> simpler) {
  using enum Operation;
  if (original.operands.size() != 2 || original.operation == Unknown || !rebuilt.operands[1].isConstant())
    return terms_.make(std::move(rebuilt));
  const Term a = rebuilt.operands[0];
  const std::int64_t constant = rebuilt.operands[1].value;
  const Interval range = rangeOf(original.operands[0], 0);
  const Operation operation = original.operation;
  if (operation == And && range.low >= 0 && (onesCovering(range.high) & ~constant) == 0) return a;
  if (operation == Remainder && constant > 0 && range.isWithin({1 - constant, constant - 1})) return a;
  if (operation == UnsignedShiftRight && range.low >= 0)
    return terms_.binary(ShiftRight, a, rebuilt.operands[1]);
  if (range.low >= 0 && constant > 0 && std::has_single_bit(static_cast<std::uint64_t>(constant))) {
    const Term shift = Term::of(std::countr_zero(static_cast<std::uint64_t>(constant)), a.isWide);
    if (operation == Quotient) return terms_.binary(ShiftRight, a, shift);
    if (operation == Remainder) return terms_.binary(And, a, Term::of(constant - 1, a.isWide));
  }
  const Node* sum =
      operation == ShiftRight && constant < a.bits() - 1 ? terms_.find(original.operands[0], Sum) : nullptr;
  if (sum == nullptr || !exactRangeOf(*sum, 0)) return terms_.make(std::move(rebuilt));
  Node divided = *sum;
  for (std::size_t i = 0; i < divided.operands.size(); ++i) {
    Term& part = divided.operands[i];
    if (i % 2 == 0 && part.value % (std::int64_t{1} << constant) != 0) return terms_.make(std::move(rebuilt));
    part = i % 2 == 0 ? Term::of(part.value >> constant, part.isWide) : simpler[part.node];
  }
  return terms_.make(std::move(divided));
}

std::vector<Term> Path::simplified(std::span<const Term> terms) {
  const std::vector<bool> isNeeded = nodesBelow(terms_, terms);
  std::vector<Term> simpler(isNeeded.size());
  const auto simplerOf = [&](Term term) { return term.isConstant() ? term : simpler[term.node]; };
  for (std::uint32_t id = 1; id < isNeeded.size(); ++id) {
    if (!isNeeded[id]) continue;
    const Term term = terms_.at(id);
    if (const Interval range = rangeOf(term, 1); range.isSingle()) {
      simpler[id] = Term::of(range.low, term.isWide);
      continue;
    }
    Node rebuilt = terms_[term];
    std::ranges::transform(rebuilt.operands, rebuilt.operands.begin(), simplerOf);
    simpler[id] = withoutIdleOperation(terms_[term], std::move(rebuilt), simpler);
  }
  std::vector<Term> result(terms.size());
  std::ranges::transform(terms, result.begin(), simplerOf);
  return result;
}

}  // namespace jopt::symbolic
