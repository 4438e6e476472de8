#pragma once

#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

/// The blocks that one block dominates, where they can become a method: they go on at one place, and hand on
/// at most one value.
struct Extraction {
  std::vector<BlockId> blocks;  ///< The way in is first.
  std::vector<Value> inputs;
  std::vector<Symbol> parameters;  ///< The descriptors of the inputs.
  Symbol result;                   ///< A field descriptor, or `V`.
  BlockId next = noBlock;          ///< Where they go on, unless the method ends in them.
  Values arguments;                ///< For the phis of `next`, with noValue for the result.
};

/// Nothing if the blocks cannot become a method, whatever their operations are.
std::optional<Extraction> planExtraction(const Function& function, const ControlFlow& flow, BlockId first);

/// Copies the blocks into `part`, which has its parameters and no blocks.
void copyExtracted(const Function& function, const Extraction& extraction, Function& part);

/// Puts a call in the place of the blocks.
void callExtracted(Function& function, const Extraction& extraction, const MemberRef& part);

}  // namespace jopt::ssa
