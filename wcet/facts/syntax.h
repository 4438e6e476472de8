#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/model/flow_facts.h"

namespace jopt {

/// A step of a formula as it was written: a name that is not yet resolved, or else `step`.
struct WrittenStep {
  FormulaStep step;
  std::string name;
};

using WrittenFormula = std::vector<WrittenStep>;

/// A flow fact as it was written, bound to no code.
struct WrittenFact {
  enum class Kind { Loop, LoopTime, Count, Exclusive, Recursion, Cost, Argument, Field, Read, Receiver };

  Kind kind = Kind::Loop;
  WrittenFormula low;   ///< Of a range.
  WrittenFormula high;  ///< Of a range, or the limit of any other fact.
  /// The group, the argument or the field; the method of a scope; or `length` for the length of what is read.
  std::string name;
  unsigned outer = 0;  ///< The scope is the loop this many levels out.
  bool perCall = false;
  WaitingTime::Unit unit = WaitingTime::Unit::Cycles;
  std::vector<std::string> classes;  ///< Of a receiver.

  bool isOfLoop() const { return kind == Kind::Loop || kind == Kind::LoopTime; }
  /// Whether it is about one operation on its line, and not about a statement.
  bool isOfOperation() const { return kind == Kind::Read || kind == Kind::Receiver; }
};

struct WrittenAnnotation {
  std::vector<WrittenFact> facts;
  std::string remark;  ///< Words after the facts.
};

/// A line of a flow-fact file.
struct WrittenFileLine {
  std::string member;  ///< A class, or a method with any descriptor.
  std::optional<std::uint32_t> line;
  std::optional<std::uint32_t> loop;  ///< From 1, in the order of the code.
  std::vector<WrittenFact> facts;     ///< Empty for a blank line.
};

/// Both throw BadInput, with a message that names no place.
WrittenAnnotation parseAnnotation(std::string_view text);
WrittenFileLine parseFactFileLine(std::string_view text);

}  // namespace jopt
