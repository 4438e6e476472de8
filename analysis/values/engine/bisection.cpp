#include "analysis/values/engine/bisection.h"

#include <bit>

#include "analysis/values/domain/arithmetic.h"

namespace jopt {
namespace {

class Bisection {
 public:
  /// `low` and `high` are positions among the header's phis.
  Bisection(const Evaluation& state, LoopId loop, std::size_t low, std::size_t high, bool includesHigh)
      : state_(state),
        plan_(state.plan()),
        function_(plan_.function),
        loop_(loop),
        header_(plan_.flow.loops[loop].header),
        lowPosition_(low),
        highPosition_(high),
        low_(function_.blocks[header_].phis[low]),
        high_(function_.blocks[header_].phis[high]),
        lowStart_(state.input(header_, low, Evaluation::Inputs::Entries).range),
        highStart_(state.input(header_, high, Evaluation::Inputs::Entries).range),
        includesHigh_(includesHigh) {}

  std::optional<std::uint64_t> count(bool testsAtEnd) {
    if (function_[low_].type != Type::Int || lowStart_.low < 0 || (testsAtEnd && highStart_.low < 0))
      return std::nullopt;
    if (highStart_.high == INT32_MAX && includesHigh_) return std::nullopt;
    // The first round of such a loop may start with the two crossed.
    mayBeCrossed_ = testsAtEnd && lowStart_.high > highStart_.low;
    if (testsAtEnd && std::max(lowStart_.high, highStart_.high) >= INT32_MAX / 2) return std::nullopt;
    for (const EdgeIndex index : plan_.blocks[header_].incoming) {
      const Plan::Edge& edge = plan_.edges[index];
      if (edge.isBackEdge && state_.isFeasible(index) &&
          !halves(argument(edge, lowPosition_), argument(edge, highPosition_)))
        return std::nullopt;
    }
    const std::uint64_t candidates =
        std::max<std::int64_t>(highStart_.high - lowStart_.low + (includesHigh_ ? 1 : 0), 0);
    return std::bit_width(testsAtEnd ? candidates / 2 : candidates);
  }

 private:
  ssa::Value argument(const Plan::Edge& edge, std::size_t phi) const {
    return plan_.slots[plan_.argument(edge, phi)].value;
  }

  /// What the value is half of, or noValue.
  ssa::Value halved(ssa::Value value) const {
    const ssa::Node& node = function_[value];
    const bool isShift = node.is(Opcode::ishr) || node.is(Opcode::iushr);
    return (isShift || node.is(Opcode::idiv)) && function_.intConstant(node.operands[1]) == (isShift ? 1 : 2)
               ? node.operands[0]
               : ssa::noValue;
  }

  bool is(ssa::Value value, Opcode opcode, const ssa::Values& operands) const {
    return value != ssa::noValue && function_[value].is(opcode) && function_[value].operands == operands;
  }

  bool isMiddle(ssa::Value value) const {
    const ssa::Node& node = function_[value];
    if (node.is(Opcode::iadd)) {
      const ssa::Value half = node.operands[node.operands[0] == low_ ? 1 : 0];
      if (mayBeCrossed_ && function_[half].is(Opcode::iushr)) return false;
      return std::ranges::count(node.operands, low_) == 1 && is(halved(half), Opcode::isub, {high_, low_});
    }
    const bool cannotOverflow = node.is(Opcode::iushr) || highStart_.high <= INT32_MAX / 2;
    return cannotOverflow &&
           (is(halved(value), Opcode::iadd, {low_, high_}) || is(halved(value), Opcode::iadd, {high_, low_}));
  }

  bool isMerge(ssa::Value value) const {
    const ssa::BlockId block = plan_.slots[value].block;
    return function_[value].kind == ssa::NodeKind::Phi && block != header_ &&
           plan_.flow.loops.loopOf(block) == loop_;
  }

  /// Whether these next values leave at most half of the candidates, on each path.
  bool halves(ssa::Value low, ssa::Value high) {
    if (++effort_ > 64) return false;
    if (isMerge(low) || isMerge(high)) return halvesOnEachInput(low, high);
    const OffsetValue nextLow = splitOffset(function_, low);
    const OffsetValue nextHigh = splitOffset(function_, high);
    if (high == high_) return nextLow.offset == 1 && (isMiddle(nextLow.base) || nextLow.base == high_);
    const bool isBelow = nextHigh.offset == -1 || (nextHigh.offset == 0 && !includesHigh_);
    return low == low_ && isBelow && (isMiddle(nextHigh.base) || nextHigh.base == low_);
  }

  bool halvesOnEachInput(ssa::Value low, ssa::Value high) {
    ssa::BlockId merge = plan_.slots[isMerge(low) ? low : high].block;
    if (isMerge(high) && plan_.flow.dominators.dominates(merge, plan_.slots[high].block))
      merge = plan_.slots[high].block;
    const auto& phis = function_.blocks[merge].phis;
    return std::ranges::all_of(plan_.blocks[merge].incoming, [&](EdgeIndex edge) {
      const auto before = [&](ssa::Value value) {
        const auto phi = std::ranges::find(phis, value);
        return phi == phis.end() ? value : argument(plan_.edges[edge], phi - phis.begin());
      };
      return !state_.isFeasible(edge) || halves(before(low), before(high));
    });
  }

  const Evaluation& state_;
  const Plan& plan_;
  const ssa::Function& function_;
  LoopId loop_;
  ssa::BlockId header_;
  std::size_t lowPosition_;
  std::size_t highPosition_;
  ssa::Value low_;
  ssa::Value high_;
  Range lowStart_;
  Range highStart_;
  bool includesHigh_;
  bool mayBeCrossed_ = false;
  unsigned effort_ = 0;
};

}  // namespace

std::optional<std::uint64_t> countBisections(const Evaluation& state, LoopId loop, const LoopTest& test) {
  const Plan& plan = state.plan();
  Comparison stays = test.stays;
  if (stays.condition == Opcode::if_icmpgt || stays.condition == Opcode::if_icmpge)
    stays = {mirrored(stays.condition), stays.right, stays.left};
  if (stays.condition != Opcode::if_icmplt && stays.condition != Opcode::if_icmple) return std::nullopt;
  const ssa::BlockId header = plan.flow.loops[loop].header;
  const auto& phis = plan.function.blocks[header].phis;
  for (const bool testsAtEnd : {false, true}) {
    const auto positionOf = [&](ssa::Value tested) {
      for (std::size_t i = 0; i < phis.size(); ++i) {
        const auto passesIt = [&](EdgeIndex edge) {
          return !plan.edges[edge].isBackEdge ||
                 plan.slots[plan.argument(plan.edges[edge], i)].value == tested;
        };
        if (testsAtEnd ? std::ranges::all_of(plan.blocks[header].incoming, passesIt) : phis[i] == tested)
          return i;
      }
      return phis.size();
    };
    const std::size_t low = positionOf(stays.left);
    const std::size_t high = positionOf(stays.right);
    if (low < phis.size() && high < phis.size())
      return Bisection(state, loop, low, high, stays.condition == Opcode::if_icmple).count(testsAtEnd);
  }
  return std::nullopt;
}

}  // namespace jopt
