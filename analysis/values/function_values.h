#pragma once

#include <memory>

#include "analysis/values/program/program_values.h"
#include "ir/ssa/control_flow.h"

namespace jopt {

/// Ranges, lengths and nullness within one function, narrowed by the branches and checks that dominate a
/// block. The function may be edited afterwards: the answers are those for what it was, and know nothing of
/// new values. `flow` must stay as it is, and for `canFail` the function too. Nothing is known in code that
/// is not reached.
class FunctionValues {
 public:
  /// With no `program`, it uses the function's own code alone.
  FunctionValues(const ssa::Function& function, const ssa::ControlFlow& flow, const ProgramValues* program);
  FunctionValues(FunctionValues&&) noexcept;
  FunctionValues& operator=(FunctionValues&&) noexcept;
  ~FunctionValues();

  ValueInfo of(ssa::Value value) const;
  /// At the start of `block`, or at the value's definition if that is in `block`.
  ValueInfo at(ssa::Value value, ssa::BlockId block) const;
  /// Whether the edge at this position of the block's exit can be taken.
  bool isFeasible(ssa::BlockId block, std::size_t edge) const;
  /// Whether feasible edges lead to the block. It may still have no feasible edge itself.
  bool isReachable(ssa::BlockId block) const;
  /// False for arithmetic, and for an access to a field or an array whose checks must pass where it stands.
  bool canFail(ssa::Value operation) const;

  /// How often the loop's back edges can be taken for each entry, if that can be derived. A count that says
  /// little more than that an int is finite is left out.
  std::optional<std::uint64_t> maxBackEdges(LoopId loop) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jopt
