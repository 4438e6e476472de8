#pragma once

#include "analysis/ssa/control_flow.h"
#include "analysis/values/program_values.h"

namespace jopt {

/// Ranges, lengths and nullness within one function, narrowed by the branches and checks that dominate a
/// block.
class FunctionValues {
 public:
  /// With no `program`, it uses the function's own code alone.
  FunctionValues(const ssa::Function& function, const ssa::ControlFlow& flow, const ProgramValues* program);

  ValueInfo of(ssa::Value value) const;
  /// At the start of `block`, or at the value's definition if that is in `block`.
  ValueInfo at(ssa::Value value, ssa::BlockId block) const;
  /// Whether the edge at this position of the block's exit can be taken.
  bool isFeasible(ssa::BlockId block, std::size_t edge) const;

  /// How often the loop's back edges can be taken for each entry, if that can be derived.
  std::optional<std::uint64_t> maxBackEdges(LoopId loop) const;
};

}  // namespace jopt
