#pragma once

#include <map>
#include <span>
#include <string>

#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"
#include "wcet/facts/name_scope.h"

namespace jopt {

/// Turns written facts into the FlowFacts of one method, once their places are known. Its functions throw
/// BadInput, with a message that names no place.
class FactAttacher {
 public:
  /// The method must have code, and outlive this.
  FactAttacher(const Method& method, const NameScope& names);

  const Method& method() const { return method_; }
  const NameScope& names() const { return names_; }
  NameScope& names() { return names_; }
  const LoopTree& loops() const { return loops_; }
  InstructionIndex headerOf(LoopId loop) const;
  std::uint32_t lineOf(InstructionIndex instruction) const;
  /// Whether the line lies between those of the first and the last instruction of the loop's first block.
  bool headerCovers(LoopId loop, std::uint32_t line) const;
  /// Whether it has the shape of a loop that starts with another: several ways back, and no way out at once.
  bool mayBeSeveralStatements(LoopId loop) const;
  /// How often the loop is sure to repeat each time that it is entered, by the method's own code.
  std::uint64_t leastBackEdges(LoopId loop) const;
  std::vector<InstructionIndex> instructionsOn(std::uint32_t line) const;
  /// The first or the last of them.
  InstructionIndex instructionOn(std::uint32_t line, bool last) const;
  /// The innermost loop around the instruction but for one that it starts.
  LoopId loopAround(InstructionIndex instruction) const;

  void attachToLoop(const WrittenFact& fact, LoopId loop, const FactSource& source);
  /// For a count, an exclusion, a read or a receiver. A count or an exclusion is of the line's last
  /// statement, or else of its first.
  void attachToLine(const WrittenFact& fact, std::uint32_t line, bool toLast, const FactSource& source);
  void attachRecursion(const WrittenFact& fact, const FactSource& source);
  void attach(FlowBound bound) { facts_.bounds.push_back(std::move(bound)); }
  void attachDefect(const std::string& problem, const FactSource& source);

  /// The method's code with the facts that were attached, and with those that it had of other subjects.
  std::shared_ptr<const Code> finish();

 private:
  InstructionIndex scopeOf(const WrittenFact& fact, LoopId firstOuter) const;
  FactFormula countAt(const WrittenFact& fact, InstructionIndex place, InstructionIndex scope) const;
  bool isAssignedBefore(std::int64_t argument, InstructionIndex place, InstructionIndex scope) const;
  void attachRead(const WrittenFact& fact, std::span<const InstructionIndex> line, const FactSource& source);
  void attachReceivers(const WrittenFact& fact, std::span<const InstructionIndex> line,
                       const FactSource& source);
  InstructionIndex startOfStatement(InstructionIndex last) const;
  void closeGroup(const std::string& name, FlowBound group);

  const Method& method_;
  NameScope names_;
  Cfg cfg_;
  LoopTree loops_;
  FlowFacts facts_;  ///< Those that were attached.
  std::map<std::string, FlowBound> groups_;
};

/// Adds a fact of the kind Argument, Field or Cost, unless it is there. Throws BadInput.
void addMemberFact(const WrittenFact& fact, const NameScope& names, const Method* method,
                   const FactSource& source, MemberFacts& facts);

}  // namespace jopt
