#include "wcet/facts/formula.h"

#include <algorithm>
#include <bit>

#include "support/error.h"

namespace jopt {
namespace {

/// Wide enough for the product of two longs.
using FormulaInteger = __int128_t;

/// So far out that no long brings it back into range, by a sum or by a quotient, and twice it still fits.
constexpr FormulaInteger formulaInfinity = (FormulaInteger(1) << 126) - 1;

FormulaInteger widenedEnd(std::int64_t end) {
  if (end == INT64_MAX) return formulaInfinity;
  return end == INT64_MIN ? -formulaInfinity : end;
}

Range rangeFromTo(FormulaInteger low, FormulaInteger high) {
  return {static_cast<std::int64_t>(std::clamp<FormulaInteger>(low, INT64_MIN, INT64_MAX - 1)),
          static_cast<std::int64_t>(std::clamp<FormulaInteger>(high, INT64_MIN + 1, INT64_MAX))};
}

template <class Operation>
Range rangeOfCorners(Range a, Range b, Operation operation) {
  const auto [low, high] = std::minmax({operation(a.low, b.low), operation(a.low, b.high),
                                        operation(a.high, b.low), operation(a.high, b.high)});
  return rangeFromTo(low, high);
}

Range negatedRange(Range a) {
  return rangeFromTo(-widenedEnd(a.high), -widenedEnd(a.low));
}

Range sumOfRanges(Range a, Range b) {
  return rangeFromTo(widenedEnd(a.low) + widenedEnd(b.low), widenedEnd(a.high) + widenedEnd(b.high));
}

Range productOfRanges(Range a, Range b) {
  // With 2^63 for no upper limit, a change of sign gives no lower limit.
  const auto factor = [](std::int64_t end) { return FormulaInteger(end) + (end == INT64_MAX ? 1 : 0); };
  return rangeOfCorners(a, b, [&](std::int64_t x, std::int64_t y) { return factor(x) * factor(y); });
}

Range quotientOfRanges(Range a, Range b) {
  if (b.low <= 0 && b.high >= 0) return {};
  return rangeOfCorners(a, b, [](std::int64_t x, std::int64_t y) { return widenedEnd(x) / y; });
}

Range bitLengthOfRange(Range a) {
  if (a.low < 0) return {0, 64};
  const auto length = [](std::int64_t x) { return std::bit_width(static_cast<std::uint64_t>(x)); };
  return rangeFromTo(length(a.low), length(a.high));
}

Range combinedRanges(FormulaStep::Kind kind, Range a, Range b) {
  using enum FormulaStep::Kind;
  switch (kind) {
    case Add: return sumOfRanges(a, b);
    case Subtract: return sumOfRanges(a, negatedRange(b));
    case Multiply: return productOfRanges(a, b);
    case Divide: return quotientOfRanges(a, b);
    case Minimum: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    default: return {std::max(a.low, b.low), std::max(a.high, b.high)};
  }
}

}  // namespace

Range evaluate(const FactFormula& formula, const std::function<Range(const FormulaStep&)>& valueOf) {
  using enum FormulaStep::Kind;
  std::vector<Range> stack;
  const auto pop = [&] {
    if (stack.empty()) throw BadInput("a flow fact holds a malformed formula");
    const Range top = stack.back();
    stack.pop_back();
    return top;
  };
  for (const FormulaStep& step : formula) {
    if (step.kind == Constant) {
      stack.push_back({step.value, step.value});
    } else if (step.kind < Negate) {
      stack.push_back(valueOf(step));
    } else if (step.kind == Negate || step.kind == BitLength) {
      stack.push_back(step.kind == Negate ? negatedRange(pop()) : bitLengthOfRange(pop()));
    } else {
      const Range right = pop();
      stack.push_back(combinedRanges(step.kind, pop(), right));
    }
  }
  return pop();
}

std::optional<std::int64_t> constantOf(const FactFormula& formula) {
  return evaluate(formula, [](const FormulaStep&) { return Range(); }).constant();
}

}  // namespace jopt
