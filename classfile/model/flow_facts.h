#pragma once

#include <algorithm>
#include <array>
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
  auto operator<=>(const FactSource&) const = default;
};

/// What turns a time into cycles.
struct Clocks {
  std::uint64_t hertz = 0;
  std::uint64_t cyclesPerSerialBit = 0;

  /// As the system device counts them, by a whole divisor.
  std::uint64_t cyclesOfMicroseconds(std::uint64_t count) const {
    return count * (hertz < 1'000'000 ? 1 : hertz / 1'000'000);
  }
};

/// What a loop waits for has come at most this long after each entry. Of the rounds that start later, one may
/// still jump back, since a test can see what the round before it read.
struct WaitingTime {
  enum class Unit : std::uint8_t { Nanoseconds, Cycles, SerialBits };
  static constexpr std::array<std::string_view, 3> unitNames = {"ns", "cycles", "bits"};

  std::uint64_t amount;
  Unit unit;
  FactSource source;

  /// Rounded up.
  std::uint64_t cycles(const Clocks& clocks) const {
    constexpr std::uint64_t second = 1'000'000'000;
    if (unit == Unit::Nanoseconds) return (__uint128_t{amount} * clocks.hertz + second - 1) / second;
    return unit == Unit::Cycles ? amount : amount * clocks.cyclesPerSerialBit;
  }
  std::string text() const {
    return std::to_string(amount) + " " + std::string(unitNames.at(static_cast<int>(unit)));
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
  bool namesArgument() const { return kind == Kind::Argument || kind == Kind::ArgumentLength; }
  bool operator==(const FormulaStep&) const = default;
};

using FactFormula = std::vector<FormulaStep>;

/// A count too high for a long stands for no limit.
inline FactFormula constantFormula(std::uint64_t count) {
  return {{.value = static_cast<std::int64_t>(std::min<std::uint64_t>(count, INT64_MAX))}};
}

/// The count, if the formula is a single number.
inline std::optional<std::uint64_t> plainCountOf(const FactFormula& formula) {
  if (formula.size() != 1 || formula[0].kind != FormulaStep::Kind::Constant) return std::nullopt;
  return std::max<std::int64_t>(formula[0].value, 0);
}

/// The one form of all facts that count: the counts of some places add up to at most `limit` in each scope.
///
///     loop <= 8       back edges to one header, for each entry of its loop
///     never           arrivals at one instruction, with a limit of 0
///     exclusive a     arrivals at several instructions, with a limit of 1 for each iteration
struct FlowBound {
  /// Arrivals at a loop's header leave out those over its back edges.
  enum class Counted : std::uint8_t { BackEdges, Arrivals };

  Counted counted = Counted::BackEdges;
  std::vector<InstructionIndex> places;
  InstructionIndex scope = noInstruction;  ///< The header of a loop around them, or none for each call.
  bool perIteration = false;               ///< Of that loop, and not for each entry.
  FactFormula limit;
  FactSource source;

  static FlowBound ofLoop(InstructionIndex header, InstructionIndex scope, FactFormula limit,
                          const FactSource& source) {
    return {Counted::BackEdges, {header}, scope, false, std::move(limit), source};
  }

  bool counts(Counted what, InstructionIndex place) const {
    return counted == what && std::ranges::find(places, place) != places.end();
  }

  bool operator==(const FlowBound&) const = default;
};

/// At most `maxActivations` calls of the method are on the stack at once.
struct RecursionBound {
  std::uint32_t maxActivations;
  FactSource source;
  bool operator==(const RecursionBound&) const = default;
};

/// An int or a long, or the length of an array or a string, is from `low` to `high`.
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

/// The class of a call's receiver is one of these, and not a subclass.
struct StatedReceivers {
  std::vector<Symbol> classes;
  FactSource source;
  bool operator==(const StatedReceivers&) const = default;
};

struct ReceiverFact {
  InstructionIndex instruction;
  StatedReceivers receivers;
  bool operator==(const ReceiverFact&) const = default;
};

/// An annotation that could not be read or placed. It is an error once the method must be bounded.
struct FactDefect {
  std::string problem;
  FactSource source;
  bool operator==(const FactDefect&) const = default;
};

/// The flow facts of one method, bound to its instructions.
struct FlowFacts {
  std::vector<FlowBound> bounds;
  std::vector<ReadRange> reads;
  std::optional<RecursionBound> recursion;
  std::vector<FactDefect> defects;
  std::vector<LoopTime> loopTimes;
  std::vector<ReceiverFact> receivers;

  /// Calls `visit` with a reference to each instruction index but noInstruction, for code that only moves.
  template <class Visit>
  void forEachIndex(Visit visit) {
    for (FlowBound& fact : bounds) {
      for (InstructionIndex& place : fact.places) visit(place);
      if (fact.scope != noInstruction) visit(fact.scope);
    }
    for (LoopTime& fact : loopTimes) visit(fact.header);
    for (ReadRange& fact : reads) visit(fact.instruction);
    for (ReceiverFact& fact : receivers) visit(fact.instruction);
  }

  /// Drops what is said of the instructions that `goes` is true of. What holds of several holds of the rest.
  template <class Predicate>
  void forget(Predicate goes) {
    for (FlowBound& fact : bounds) std::erase_if(fact.places, goes);
    std::erase_if(bounds, [](const FlowBound& fact) { return fact.places.empty(); });
    std::erase_if(loopTimes, [&](const LoopTime& fact) { return goes(fact.header); });
    std::erase_if(reads, [&](const ReadRange& fact) { return goes(fact.instruction); });
    std::erase_if(receivers, [&](const ReceiverFact& fact) { return goes(fact.instruction); });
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
