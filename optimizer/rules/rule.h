#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "classfile/model/opcode.h"

namespace jopt {

/// An expression in a rule. Operations go by their int opcodes, and stand for the long ones too.
struct Term {
  enum class Kind : std::uint8_t {
    Value,          ///< Any value. `number` tells which.
    Constant,       ///< Any constant. `number` tells which.
    Literal,        ///< `number` itself.
    HighestBit,     ///< 31 for ints, and 63 for longs.
    TrailingZeros,  ///< Of its one operand.
    Operation,
  };
  static constexpr unsigned mostVariables = 4;

  // NOLINTNEXTLINE(google-explicit-constructor): a rule writes a literal as a number.
  Term(std::int64_t literal) : kind(Kind::Literal), number(literal) {}
  Term(Kind sort, std::int64_t variable, std::vector<Term> parts = {})
      : kind(sort), number(variable), operands(std::move(parts)) {}
  Term(Opcode operation, std::vector<Term> parts)
      : kind(Kind::Operation), opcode(operation), operands(std::move(parts)) {}

  Kind kind;
  Opcode opcode = Opcode::nop;
  std::int64_t number = 0;
  std::vector<Term> operands;
};

/// A comparison of two terms without values.
struct RuleCondition {
  Term left;
  Opcode branch;  ///< From if_icmpeq to if_icmple.
  Term right;
};

/// `pattern` is equal to `replacement` wherever the condition holds. A replacement is a value, a term without
/// values, or one operation on those.
struct Rule {
  Term pattern;
  Term replacement;
  std::optional<RuleCondition> condition;
};

/// In the order in which they are tried. A constant operand of a commutative operation is on the right.
std::span<const Rule> peepholeRules();

/// What each variable of a rule stands for, by its number.
using RuleNumbers = std::array<std::int64_t, Term::mostVariables>;

/// The term's value in ints or in longs. Empty if it divides by zero.
std::optional<std::int64_t> evaluate(const Term& term, const RuleNumbers& numbers, Type type);
bool holds(const RuleCondition& condition, const RuleNumbers& numbers, Type type);

}  // namespace jopt
