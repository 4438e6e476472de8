#pragma once

#include "optimizer/cleanup/cleanup.h"

namespace jopt {

/// Bytecode, with what the function that it came from expects of it.
struct Lowered {
  std::shared_ptr<const Code> code;
  std::vector<double> frequencies;  ///< Of each instruction for one call; 0 where no entry can reach.
  /// By header, how often a loop's back edges are expected to be taken for each entry.
  std::vector<std::pair<InstructionIndex, std::uint64_t>> backEdges;
  std::vector<InstructionIndex> starts;  ///< By block of the function; noInstruction for one without code.
};

/// Turns a clean function into bytecode: schedules it for the stack, gives out slots by frequency and lays
/// out blocks.
Lowered lower(ssa::Function function, const Context& context, Aim aim);

/// The method's own code, with the expectations of a function that was just built from it.
Lowered keepCode(const Method& method, const ssa::Function* built);

}  // namespace jopt
