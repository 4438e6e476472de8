#pragma once

#include <unordered_map>

#include "wcet/model/stack_chain.h"
#include "wcet/model/timed_program.h"
#include "wcet/model/walk.h"

namespace jopt {

/// Finds the chains of calls that take most of the stack.
class StackChains {
 public:
  /// `collectorWords` is what a garbage collection takes, or zero to leave it out.
  StackChains(TimedProgram& timed, std::uint64_t collectorWords)
      : timed_(timed), collectorWords_(collectorWords) {}

  /// From the start of the walk's frame on.
  const StackChain& below(const Walk& walk);
  /// The same, where only the marked instructions of the walk's own method make their calls.
  StackChain below(const Walk& walk, const std::vector<bool>& counts);
  /// The method's frame up to that of the callee of the instruction, and then the callee's chain.
  StackChain through(const Method& method, InstructionIndex call, const StackChain& callee);
  /// The known callers of a method, up to the start of its frame. A recursion counts once.
  const StackChain& above(const Method& method);

 private:
  std::uint64_t baseOf(const Method& method, InstructionIndex call);
  bool startsStack(const Method& method) const;

  TimedProgram& timed_;
  std::uint64_t collectorWords_;
  std::unordered_map<const Walk*, StackChain> below_;
  std::unordered_map<const Method*, StackChain> above_;
  std::unordered_map<const Method*, std::vector<unsigned>> operandWords_;
};

}  // namespace jopt
