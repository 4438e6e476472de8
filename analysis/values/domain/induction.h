#pragma once

#include "ir/ssa/control_flow.h"

namespace jopt {

/// `base` plus a constant, in the wrapping arithmetic of its type.
struct OffsetValue {
  ssa::Value base;
  std::int64_t offset;
};

/// Looks through additions and subtractions of constants.
OffsetValue splitOffset(const ssa::Function& function, ssa::Value value);

/// The value of an int or long constant.
std::optional<std::int64_t> integerConstant(const ssa::Function& function, ssa::Value value);

/// An if_icmp<cond> of two ints or, where the branch tests an lcmp, of two longs.
struct Comparison {
  Opcode condition;
  ssa::Value left;
  ssa::Value right;
};

/// What holds on an edge of a branch on integers.
std::optional<Comparison> comparisonOn(const ssa::Function& function, const ssa::Exit& exit,
                                       std::size_t edge);

/// An int or long phi of a loop's header, to which each iteration adds the same constant. It may overflow.
struct InductionVariable {
  ssa::Value phi;
  ssa::Value start;  ///< noValue if the edges into the loop pass different values.
  std::int64_t step;
};

/// A branch that each iteration passes once, and that leaves the loop unless `stays` holds.
struct LoopTest {
  ssa::BlockId block;
  std::size_t exitEdge;
  Comparison stays;
};

/// A test of an induction variable: `stays.left` is `counter.phi + offset`, and `stays.right` is the limit.
struct CounterTest : LoopTest {
  InductionVariable counter;
  std::int64_t offset;
  bool limitIsInvariant;  ///< It is a constant, or defined before the loop.
  /// How often the test is passed before it fails, if the start and the limit are constants. That is the
  /// number of back edges for each entry, unless the loop is left in another way.
  std::optional<std::uint64_t> backEdges;
};

/// All empty for an irreducible loop.
struct LoopInduction {
  std::vector<InductionVariable> variables;
  std::vector<LoopTest> tests;
  std::vector<CounterTest> counterTests;
  unsigned exitEdges = 0;  ///< Exceptional ones included.

  /// The test that makes it a counted loop: the one with the least count, or else the first with an invariant
  /// limit. Null if there is none.
  const CounterTest* countedBy() const;
};

/// By LoopId.
std::vector<LoopInduction> findInductions(const ssa::Function& function, const ssa::ControlFlow& flow);

/// How many of `first`, `first + step` and so on satisfy `condition` with `limit` before one does not.
/// Nothing if they all do, or if an ordering still holds after the first overflow.
std::optional<std::uint64_t> countPasses(Opcode condition, std::int64_t first, std::int64_t step,
                                         std::int64_t limit, Type type);

}  // namespace jopt
