#include "analysis/values/engine/trip_count.h"

#include <bit>

#include "analysis/values/domain/arithmetic.h"
#include "analysis/values/engine/bisection.h"
#include "analysis/values/engine/linear_form.h"
#include "analysis/values/engine/ring_index.h"

namespace jopt {
namespace {

constexpr std::int64_t vagueDistance = 1 << 26;

/// One int or long phi of a loop's header.
class LoopVariable {
 public:
  LoopVariable(const Evaluation& state, LoopId loop, std::size_t position)
      : state_(state),
        plan_(state.plan()),
        loop_(loop),
        header_(plan_.flow.loops[loop].header),
        position_(position),
        phi_(plan_.function.blocks[header_].phis[position]),
        type_(plan_.function[phi_].type) {}

  bool isInteger() const { return type_ == Type::Int || type_ == Type::Long; }
  Range start() const { return state_.input(header_, position_, Evaluation::Inputs::Entries).range; }

  /// What an iteration adds, up to wrapping. Empty if that is not known.
  Range advance() {
    effort_ = 0;
    return advanceInto(header_, position_);
  }

  /// If it only rises or only falls, the ranges on the back edges say how far.
  std::optional<TripCount> countByAdvance() {
    const Range step = advance();
    if (step.isEmpty() || step.contains(0)) return std::nullopt;
    const bool rises = step.low > 0;
    const auto far = [&](Range range) { return rises ? WideInt{range.high} : -WideInt{range.low}; };
    const auto near = [&](Range range) { return rises ? WideInt{range.low} : -WideInt{range.high}; };
    const WideInt lastNext = far(next());
    const WideInt lastBefore = std::min(far(onBackEdges()), std::max(far(start()), lastNext));
    if (lastBefore + far(step) > far(Range::of(type_))) return std::nullopt;
    const WideInt distance =
        std::max<WideInt>(std::min(lastNext, lastBefore + near(step)) - near(start()), 0);
    return TripCount{static_cast<std::uint64_t>(distance / near(step)), false, distance >= vagueDistance};
  }

  /// If a variable of the loop around this one carries it from each entry to the next, then all entries share
  /// one distance.
  std::optional<std::uint64_t> countCarriedBy(const LoopVariable& outer) {
    if (type_ != outer.type_ || !countByAdvance()) return std::nullopt;
    const Range step = advance();
    const int sign = step.low > 0 ? 1 : -1;
    const auto goesOnFrom = [&](const LoopVariable& source, Slot argument) {
      const OffsetValue split = splitOffset(plan_.function, plan_.slots[argument].value);
      const Range before = state_[source.phi_].range;
      const WideInt after = WideInt{sign > 0 ? before.high : before.low} + split.offset;
      return split.base == source.phi_ && WideInt{split.offset} * sign >= 0 &&
             wrapped(after, after, type_).low == after;
    };
    bool isCarried = true;
    for (const EdgeIndex index : plan_.blocks[header_].incoming) {
      const Plan::Edge& edge = plan_.edges[index];
      isCarried = isCarried && (edge.isBackEdge || goesOnFrom(outer, plan_.argument(edge, position_)));
    }
    outer.forEachRepeatingEdge(outer.header_, [&](const Plan::Edge& edge) {
      isCarried = isCarried && goesOnFrom(*this, plan_.argument(edge, outer.position_));
    });
    const WideInt distance =
        sign > 0 ? WideInt{next().high} - outer.start().low : WideInt{outer.start().high} - next().low;
    if (!isCarried || distance >= vagueDistance) return std::nullopt;
    return static_cast<std::uint64_t>(std::max<WideInt>(distance, 0) /
                                      (sign > 0 ? WideInt{step.low} : -WideInt{step.high}));
  }

  /// If each iteration shifts bits out or clears one, and the loop ends at zero.
  std::optional<TripCount> countByBits() const {
    const ssa::Value update = soleUpdate();
    if (update == ssa::noValue) return std::nullopt;
    const bool testsNext = !next().contains(0) || staysIfNonZero(update);
    if (!testsNext && onBackEdges().contains(0) && !staysIfNonZero(phi_)) return std::nullopt;
    const auto [bits, lost] = bitsLostBy(update);
    if (lost == 0) return std::nullopt;
    const unsigned rounds = (bits + lost - 1) / lost;
    return TripCount{testsNext && rounds > 0 ? rounds - 1 : rounds};
  }

 private:
  Range next() const { return state_.input(header_, position_, Evaluation::Inputs::BackEdges).range; }

  template <class Visitor>
  void forEachRepeatingEdge(ssa::BlockId block, Visitor&& visit) const {
    for (const EdgeIndex index : plan_.blocks[block].incoming) {
      if (state_.isFeasible(index) && (block != header_ || plan_.edges[index].isBackEdge))
        visit(plan_.edges[index]);
    }
  }

  Range onBackEdges() const {
    Range range = Range::none();
    forEachRepeatingEdge(header_, [&](const Plan::Edge& edge) {
      range = join(range, state_[plan_.phiOnBackEdge(edge, position_)].range);
    });
    return range;
  }

  Range advanceInto(ssa::BlockId block, std::size_t position) {
    Range all = Range::none();
    bool isKnown = true;
    forEachRepeatingEdge(block, [&](const Plan::Edge& edge) {
      const Range one = advanceOf(plan_.slots[plan_.argument(edge, position)].value);
      isKnown = isKnown && !one.isEmpty();
      all = join(all, one);
    });
    return isKnown ? all : Range::none();
  }

  Range advanceOf(ssa::Value value) {
    if (value == phi_) return Range::exactly(0);
    const Plan::SlotOrigin& origin = plan_.slots[value];
    const LoopTree& loops = plan_.flow.loops;
    if (origin.block == ssa::noBlock || !loops.contains(loop_, origin.block) || ++effort_ > 256)
      return Range::none();
    const ssa::Node& node = plan_.function[value];
    if (node.kind == ssa::NodeKind::Phi) {
      if (loops.loopHeadedBy(origin.block) != noLoop) return Range::none();
      const auto& phis = plan_.function.blocks[origin.block].phis;
      return advanceInto(origin.block, std::ranges::find(phis, value) - phis.begin());
    }
    const bool adds = node.is(Opcode::iadd) || node.is(Opcode::ladd);
    if (!adds && !node.is(Opcode::isub) && !node.is(Opcode::lsub)) return Range::none();
    const Step& step = plan_.steps[origin.step];
    if (const Range left = advanceOf(node.operands[0]); !left.isEmpty())
      return calculate(node.opcode, left, state_[step.right].range);
    const Range right = adds ? advanceOf(node.operands[1]) : Range::none();
    return right.isEmpty() ? right : calculate(node.opcode, state_[step.left].range, right);
  }

  ssa::Value soleUpdate() const {
    std::optional<ssa::Value> update;
    forEachRepeatingEdge(header_, [&](const Plan::Edge& edge) {
      const ssa::Value value = plan_.slots[plan_.argument(edge, position_)].value;
      update = update.value_or(value) == value ? value : ssa::noValue;
    });
    return update.value_or(ssa::noValue);
  }

  bool staysIfNonZero(ssa::Value value) const {
    return std::ranges::any_of(plan_.inductions[loop_].tests, [&](const LoopTest& test) {
      return test.stays.condition == Opcode::if_icmpne && test.stays.left == value &&
             integerConstant(plan_.function, test.stays.right) == 0;
    });
  }

  /// How many bits the variable starts with, and how many of them the update takes at least.
  std::pair<unsigned, unsigned> bitsLostBy(ssa::Value updated) const {
    using enum Opcode;
    const ssa::Node& update = plan_.function[updated];
    if (update.kind != ssa::NodeKind::Operation || update.operands.size() != 2) return {};
    const Opcode opcode = type_ == Type::Int ? update.opcode : opcodeAfter(update.opcode, -1);
    const unsigned width = type_ == Type::Int ? 32 : 64;
    const auto bitsOf = [](std::int64_t number) {
      return static_cast<unsigned>(std::bit_width<std::uint64_t>(std::max<std::int64_t>(number, 0)));
    };
    const unsigned bits = start().low < 0 ? width : bitsOf(start().high);
    if (opcode == iand) {
      const bool isFirst = update.operands[0] == phi_;
      const OffsetValue other = splitOffset(plan_.function, update.operands[isFirst ? 1 : 0]);
      return {bits,
              (isFirst || update.operands[1] == phi_) && other.base == phi_ && other.offset == -1 ? 1 : 0};
    }
    const auto amount = state_[plan_.steps[plan_.slots[updated].step].right].range.constant();
    if (update.operands[0] != phi_ || !amount) return {};
    const unsigned distance = *amount & (width - 1);
    if (opcode == ishl) return {width, distance};
    if (opcode == iushr) return {bits, distance};
    if (opcode == idiv && *amount > 1) return {bits, bitsOf(*amount) - 1};
    if (opcode == ishr && (start().low >= 0 || onBackEdges().low >= 0))
      return {bitsOf(start().high), distance};
    return {};
  }

  const Evaluation& state_;
  const Plan& plan_;
  LoopId loop_;
  ssa::BlockId header_;
  std::size_t position_;
  ssa::Value phi_;
  Type type_;
  unsigned effort_ = 0;
};

/// The test of a counter, for what ranges alone miss: `!=`, and a limit that is relative to the start.
class CountedExit {
 public:
  CountedExit(const Evaluation& state, LoopId loop, const CounterTest& test)
      : state_(state),
        plan_(state.plan()),
        test_(test),
        loop_(loop),
        header_(plan_.flow.loops[loop].header),
        type_(plan_.function[test.counter.phi].type) {}

  std::optional<TripCount> count() const {
    const Slot limitSlot = plan_.slotAt(test_.stays.right, test_.block);
    if (!state_.reachesExit(test_.block) || !state_.isCurrent(limitSlot)) return std::nullopt;
    const Range limit = state_[limitSlot].range;
    const auto& phis = plan_.function.blocks[header_].phis;
    const Range start =
        LoopVariable(state_, loop_, std::ranges::find(phis, test_.counter.phi) - phis.begin()).start();
    const Range first = wrapped(WideInt{start.low} + test_.offset, WideInt{start.high} + test_.offset, type_);
    if (first.constant() && limit.constant()) {
      const auto passes = countPasses(test_.stays.condition, first.low, test_.counter.step, limit.low, type_);
      return passes ? std::optional(TripCount{*passes, true}) : std::nullopt;
    }
    if (!limit.constant() && !limitIsInvariant()) return std::nullopt;
    return test_.stays.condition == Opcode::if_icmpne ? countToEquality(first, limit)
                                                      : countToOrder(first, limit);
  }

 private:
  bool rises() const { return test_.counter.step > 0; }
  WideInt stride() const { return rises() ? WideInt{test_.counter.step} : -WideInt{test_.counter.step}; }

  bool limitIsInvariant() const {
    const ssa::Node& limit = plan_.function[test_.stays.right];
    if (test_.limitIsInvariant || !limit.is(Opcode::arraylength)) return test_.limitIsInvariant;
    const ssa::BlockId home = plan_.slots[limit.operands[0]].block;
    return home == ssa::noBlock || !plan_.flow.loops.contains(loop_, home);
  }

  /// From the first value tested to the limit, in the direction of the counter, up to wrapping.
  std::optional<LinearForm> distance() const {
    if (test_.counter.start == ssa::noValue) return std::nullopt;
    const int sign = rises() ? 1 : -1;
    LinearForm form(plan_.function, type_);
    form.add(test_.stays.right, sign);
    form.add(test_.counter.start, -sign);
    form.addConstant(-sign * WideInt{test_.offset});
    return form;
  }

  Range rangeOf(const LinearForm& form) const {
    return form.range([&](ssa::Value term) { return state_[plan_.slotAt(term, header_)].range; });
  }

  std::optional<TripCount> countToEquality(Range first, Range limit) const {
    const auto form = distance();
    if (stride() != 1 && !(form && form->isMultipleOf(stride()))) return std::nullopt;
    const Range relative = form ? rangeOf(*form) : Range{};
    // Wrapping keeps a multiple a multiple only for a power of two.
    const bool survivesWrapping = std::has_single_bit(static_cast<std::uint64_t>(stride()));
    if (!survivesWrapping && relative.low < 0) return std::nullopt;
    WideInt most = (WideInt{1} << (type_ == Type::Int ? 32 : 64)) - 1;
    const Range from = rises() ? first : limit;
    const Range to = rises() ? limit : first;
    if (to.low >= from.high) most = WideInt{to.high} - from.low;
    if (relative.low >= 0) most = std::min<WideInt>(most, relative.high);
    const bool isExact = relative.constant() && relative.low >= 0;
    return TripCount{static_cast<std::uint64_t>(most / stride()), isExact, !isExact && most >= vagueDistance};
  }

  std::optional<TripCount> countToOrder(Range first, Range limit) const {
    const Opcode condition = rises() ? test_.stays.condition : mirrored(test_.stays.condition);
    const auto form = distance();
    if (!form || (condition != Opcode::if_icmplt && condition != Opcode::if_icmple)) return std::nullopt;
    const int inclusive = condition == Opcode::if_icmple ? 1 : 0;
    const Range whole = Range::of(type_);
    const WideInt roomAhead = rises() ? WideInt{whole.high} - limit.high : WideInt{limit.low} - whole.low;
    const WideInt roomBehind = rises() ? WideInt{first.low} - whole.low : WideInt{whole.high} - first.high;
    const Range relative = rangeOf(*form);
    // A limit that wraps ahead only ends the loop sooner. One that wraps behind is far away.
    if (roomAhead < stride() - 1 + inclusive || roomBehind + relative.low < 0) return std::nullopt;
    const WideInt most = std::max<WideInt>(WideInt{relative.high} + inclusive, 0);
    return TripCount{static_cast<std::uint64_t>((most + stride() - 1) / stride()), false,
                     !relative.constant() && most >= vagueDistance};
  }

  const Evaluation& state_;
  const Plan& plan_;
  const CounterTest& test_;
  LoopId loop_;
  ssa::BlockId header_;
  Type type_;
};

}  // namespace

std::optional<TripCount> deriveTripCount(const Evaluation& state, LoopId loop) {
  const Plan& plan = state.plan();
  const ssa::BlockId header = plan.flow.loops[loop].header;
  if (!state.hasInput(header, Evaluation::Inputs::BackEdges)) return TripCount{0};
  if (plan.flow.loops[loop].irreducible) return std::nullopt;
  if (!state.hasInput(header, Evaluation::Inputs::Entries)) return TripCount{0};
  std::optional<TripCount> best;
  const auto consider = [&](const std::optional<TripCount>& count) {
    if (!count || (best && best->backEdges <= count->backEdges)) return;
    best = TripCount{count->backEdges, count->isExact, count->isVague && (!best || best->isVague)};
  };
  for (const LoopTest& test : plan.inductions[loop].tests) {
    if (const auto rounds = countBisections(state, loop, test)) consider(TripCount{*rounds});
    if (const auto rounds = countRoundsOfRing(state, loop, test)) consider(TripCount{*rounds});
  }
  for (const CounterTest& test : plan.inductions[loop].counterTests)
    consider(CountedExit(state, loop, test).count());
  for (std::size_t i = 0; i < plan.function.blocks[header].phis.size(); ++i) {
    LoopVariable variable(state, loop, i);
    if (!variable.isInteger()) continue;
    consider(variable.countByAdvance());
    consider(variable.countByBits());
  }
  return best;
}

std::optional<std::uint64_t> deriveTripsWithinParent(const Evaluation& state, LoopId loop) {
  const Plan& plan = state.plan();
  const Loop& inner = plan.flow.loops[loop];
  const Loop& outer = plan.flow.loops[inner.parent];
  if (inner.irreducible || outer.irreducible || !state.hasInput(inner.header, Evaluation::Inputs::BackEdges))
    return std::nullopt;
  std::optional<std::uint64_t> best;
  for (std::size_t i = 0; i < plan.function.blocks[inner.header].phis.size(); ++i) {
    LoopVariable variable(state, loop, i);
    for (std::size_t j = 0; variable.isInteger() && j < plan.function.blocks[outer.header].phis.size(); ++j) {
      const auto count = variable.countCarriedBy(LoopVariable(state, inner.parent, j));
      if (count) best = std::min(best.value_or(*count), *count);
    }
  }
  return best;
}

Range rangeAfterTrips(const Evaluation& state, LoopId loop, std::size_t phi, std::uint64_t backEdges) {
  LoopVariable variable(state, loop, phi);
  if (!variable.isInteger() || state.plan().flow.loops[loop].irreducible || backEdges > INT64_MAX) return {};
  const Range step = variable.advance();
  if (step.isEmpty()) return {};
  const Range start = variable.start();
  const ssa::Function& function = state.plan().function;
  return wrapped(start.low + WideInt{std::min<std::int64_t>(step.low, 0)} * backEdges,
                 start.high + WideInt{std::max<std::int64_t>(step.high, 0)} * backEdges,
                 function[function.blocks[state.plan().flow.loops[loop].header].phis[phi]].type);
}

}  // namespace jopt
