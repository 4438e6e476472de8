#pragma once

#include "analysis/calls/call_graph.h"
#include "analysis/values/domain/induction.h"
#include "analysis/values/domain/value_info.h"

// A function, compiled once for all its abstract evaluations. Each value has a slot, and each branch or check
// that tells more about it gives it another, which the code that it dominates reads instead. So evaluating is
// a walk over an array of steps, with no state to copy or to merge but the phis.

namespace jopt {

/// Those below the number of nodes belong to the nodes.
using Slot = std::uint32_t;
using StepIndex = std::uint32_t;
using EdgeIndex = std::uint32_t;
constexpr Slot noSlot = UINT32_MAX;
constexpr StepIndex noStep = UINT32_MAX;

/// A step that leaves no value in its slot ends its block or its edge.
struct Step {
  enum class Kind : std::uint8_t {
    Operation,  ///< Does `node`.
    Throws,     ///< Passes if `node`, whose operands it has, can throw.
    NonNull,    ///< `left`, after a null check.
    InBounds,   ///< `left`, after indexing the array `right`.
    Compare,    ///< `left`, where the branch `opcode` with `right` is taken.
    Operand,    ///< The operand `right` of `node`, whose result is `left`.
    Case,       ///< `left`, where it equals `number`.
    Default,    ///< `left`, where it is no key of the switch that ends the block `number`.
  };

  Kind kind;
  Opcode opcode = Opcode::nop;
  Slot result = noSlot;
  Slot left = noSlot;
  Slot right = noSlot;
  ssa::Value node = ssa::noValue;
  std::uint32_t firstOperand = 0;
  std::int64_t number = 0;  ///< For an Operand step, what `node` adds.
  const Field* field = nullptr;
  const CallTargets* targets = nullptr;  ///< Of an invoke that is no intrinsic.
};

struct IndexSpan {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

class Plan {
 public:
  struct Edge {
    ssa::BlockId source;
    ssa::BlockId target;
    IndexSpan steps;
    std::uint32_t firstArgument = 0;
    bool isBackEdge = false;
  };

  struct Block {
    IndexSpan steps;
    IndexSpan edges;  ///< In the order of its exit.
    Slot exitOperand = noSlot;
    boost::container::small_vector<EdgeIndex, 2> incoming;
  };

  /// With no `calls`, it resolves no member, and counts only on what both JOP and the JVM check.
  Plan(const ssa::Function& code, const ssa::ControlFlow& shape, const CallGraph* callGraph);

  std::span<const Slot> operandsOf(const Step& step) const {
    return {operands.data() + step.firstOperand, function[step.node].operands.size()};
  }
  Slot argument(const Edge& edge, std::size_t phi) const { return operands[edge.firstArgument + phi]; }
  /// The phi of its header, as narrowed by the time that a back edge is taken.
  Slot phiOnBackEdge(const Edge& edge, std::size_t phi) const {
    return argument(edge, function.blocks[edge.target].phis.size() + phi);
  }
  /// What describes the value at the start of the block.
  Slot slotAt(ssa::Value value, ssa::BlockId block) const;
  /// The blocks of a loop, or all for noLoop, in the order of `order`.
  std::span<const ssa::BlockId> blocksOf(LoopId loop) const;
  bool faultsAreExceptions() const { return calls != nullptr && calls->semantics().faultsAreExceptions(); }

  struct SlotOrigin {
    ssa::Value value;  ///< What the slot describes.
    StepIndex step = noStep;
    ssa::BlockId block = ssa::noBlock;  ///< Where it is computed.
    ssa::BlockId scope = ssa::noBlock;  ///< A narrowed slot holds in the blocks that this dominates.
    bool holdsOnEntry = false;          ///< Of that block.
    bool isNonNull = false;
    Slot earlier = noSlot;  ///< The value's narrowed slot before this one; of a node's own slot, the last.
  };

  const ssa::Function& function;
  const ssa::ControlFlow& flow;
  const CallGraph* calls;
  /// A reverse postorder in which the blocks of each loop are together.
  std::vector<ssa::BlockId> order;
  std::vector<std::uint32_t> loopStarts;  ///< Positions in `order`.
  std::vector<LoopInduction> inductions;
  std::vector<Block> blocks;
  std::vector<Edge> edges;
  std::vector<Step> steps;
  std::vector<Slot> operands;
  std::vector<SlotOrigin> slots;
};

}  // namespace jopt
