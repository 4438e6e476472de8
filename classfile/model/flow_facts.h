#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "classfile/model/instruction.h"

namespace jopt {

/// Where a fact was stated: a source file or a flow-fact file.
struct FactSource {
  Symbol file;
  std::uint32_t line = 0;
  bool derived = false;  ///< Proved from the method's own code, and not stated by anyone.

  /// `File.java:12`.
  std::string place() const { return file.str() + ":" + std::to_string(line); }
  bool operator==(const FactSource&) const = default;
};

/// The back edges to `header` are taken at most `maxBackEdges` times for each entry of the loop at `scope`.
/// That is the loop itself, one that encloses it, or (noInstruction) one call of the method.
struct LoopBound {
  InstructionIndex header;
  InstructionIndex scope;
  std::uint64_t maxBackEdges;
  FactSource source;
  bool operator==(const LoopBound&) const = default;
};

/// What a loop waits for has come at most this long after each entry. Of the rounds that start later, one may
/// still jump back, since a test can see what the round before it read.
struct WaitingTime {
  std::uint64_t amount;
  bool inCycles;  ///< Or else in nanoseconds.
  FactSource source;

  /// Rounded up.
  std::uint64_t cycles(std::uint64_t clockHertz) const {
    constexpr std::uint64_t second = 1'000'000'000;
    return inCycles ? amount : (__uint128_t{amount} * clockHertz + second - 1) / second;
  }
  bool operator==(const WaitingTime&) const = default;
};

struct LoopTime {
  InstructionIndex header;
  WaitingTime time;
  bool operator==(const LoopTime&) const = default;
};

/// One step of a formula in postfix order. Arguments have the values that they had at the call.
struct FormulaStep {
  enum class Kind : std::uint8_t {
    Constant,        ///< Pushes `value`.
    Argument,        ///< Pushes the parameter at position `value`. The receiver is parameter 0.
    ArgumentLength,  ///< Pushes the length of the array there.
    Field,           ///< Pushes any value that `field` can hold.
    FieldLength,     ///< Pushes the length of any array that it can hold.
    Negate,
    BitLength,
    Add,
    Subtract,
    Multiply,
    Divide,
    Minimum,
    Maximum,
  };
  Kind kind = Kind::Constant;
  std::int64_t value = 0;
  MemberRef field;
  bool operator==(const FormulaStep&) const = default;
};

using FactFormula = std::vector<FormulaStep>;

/// A LoopBound whose count depends on the method's arguments.
struct ParametricLoopBound {
  InstructionIndex header;
  InstructionIndex scope;
  FactFormula maxBackEdges;
  FactSource source;
  bool operator==(const ParametricLoopBound&) const = default;
};

/// The instruction runs at most `maxCount` times for each entry of the loop at `scope`, or (noInstruction)
/// for each call. Infeasible code has a count of 0.
struct CountBound {
  InstructionIndex instruction;
  InstructionIndex scope;
  FactFormula maxCount;
  FactSource source;
  bool operator==(const CountBound&) const = default;
};

/// At most one of the instructions runs in each iteration of the loop at `scope`, or (noInstruction) in each
/// call. No deeper loop holds any of them.
struct Exclusion {
  std::vector<InstructionIndex> instructions;
  InstructionIndex scope;
  FactSource source;
  bool operator==(const Exclusion&) const = default;
};

/// At most `maxActivations` calls of the method are on the stack at once.
struct RecursionBound {
  std::uint32_t maxActivations;
  FactSource source;
  bool operator==(const RecursionBound&) const = default;
};

/// An int or a long, or the length of an array, is from `low` to `high`.
struct StatedRange {
  std::int64_t low;
  std::int64_t high;
  bool ofLength = false;
  FactSource source;
  bool operator==(const StatedRange&) const = default;
};

/// Holds of what the instruction pushes: a call, which may read a device, or a load of a field or an element.
struct ReadRange {
  InstructionIndex instruction;
  StatedRange range;
  bool operator==(const ReadRange&) const = default;
};

/// An annotation that could not be read or placed. It is an error once the method must be bounded.
struct FactDefect {
  std::string problem;
  FactSource source;
  bool operator==(const FactDefect&) const = default;
};

/// The flow facts of one method, bound to its instructions.
struct FlowFacts {
  std::vector<LoopBound> loops;
  std::vector<ParametricLoopBound> parametricLoops;
  std::vector<CountBound> counts;
  std::vector<Exclusion> exclusions;
  std::vector<ReadRange> reads;
  std::optional<RecursionBound> recursion;
  std::vector<FactDefect> defects;
  std::vector<LoopTime> loopTimes;

  /// Whether there is a fact that transformations cannot update, so that the method must keep its code, and
  /// must not be inlined.
  bool pinCode() const {
    return !parametricLoops.empty() || !counts.empty() || !exclusions.empty() || !reads.empty() ||
           recursion || !defects.empty();
  }

  /// Calls `visit` with a reference to each instruction index but noInstruction, for code that only moves.
  template <class Visit>
  void forEachIndex(Visit visit) {
    const auto visitBoth = [&](InstructionIndex& place, InstructionIndex& scope) {
      visit(place);
      if (scope != noInstruction) visit(scope);
    };
    for (LoopBound& fact : loops) visitBoth(fact.header, fact.scope);
    for (ParametricLoopBound& fact : parametricLoops) visitBoth(fact.header, fact.scope);
    for (LoopTime& fact : loopTimes) visit(fact.header);
    for (CountBound& fact : counts) visitBoth(fact.instruction, fact.scope);
    for (ReadRange& fact : reads) visit(fact.instruction);
    for (Exclusion& fact : exclusions) {
      for (InstructionIndex& instruction : fact.instructions) visit(instruction);
      if (fact.scope != noInstruction) visit(fact.scope);
    }
  }

  bool operator==(const FlowFacts&) const = default;
};

/// Holds at each call of the method. The receiver is parameter 0.
struct ArgumentRange {
  MemberRef method;
  unsigned position;
  StatedRange range;
  bool operator==(const ArgumentRange&) const = default;
};

/// Holds at each read of the field.
struct FieldRange {
  MemberRef field;
  StatedRange range;
  bool operator==(const FieldRange&) const = default;
};

/// The body and the return of a method without code take at most this long, with all that they load into
/// the method cache. They may evict anything.
struct StatedCost {
  MemberRef method;
  std::uint64_t cycles;
  FactSource source;
  bool operator==(const StatedCost&) const = default;
};

/// The facts that belong to no instruction. Each names the class that declares its member, which may be in a
/// library, with `ownerIsInterface` false.
struct MemberFacts {
  std::vector<ArgumentRange> arguments;
  std::vector<FieldRange> fields;
  std::vector<StatedCost> costs;

  bool operator==(const MemberFacts&) const = default;
};

}  // namespace jopt
