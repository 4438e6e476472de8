#pragma once

#include <map>
#include <vector>

#include "optimizer/context/context.h"

namespace jopt {

/// What some code takes of JOP's stack. All figures are words from the start of its frame.
struct FrameUse {
  /// One method that an invoke or a software bytecode may run.
  struct Call {
    InstructionIndex instruction;
    const Method* callee;  ///< Null for code that cannot be seen.
    unsigned base;         ///< Where the callee's frame starts. The arguments are part of it.
  };

  FrameUse(const Context& context, const Method& method, std::shared_ptr<const Code> used);

  Origin originOf(InstructionIndex instruction) const { return code->instructions[instruction].origin; }

  std::shared_ptr<const Code> code;
  unsigned words;                 ///< The locals, the links and the most operands.
  std::vector<unsigned> heights;  ///< While each instruction runs, with its handler if that is only stated.
  std::vector<Call> calls;
  std::map<InstructionIndex, unsigned>
      statedFrames;  ///< The end of the links of each handler that is only stated.
};

}  // namespace jopt
