#pragma once

#include <span>
#include <vector>

#include "ir/ssa/control_flow.h"

namespace jopt {

/// One loop of a function, and how its values go from round to round. noLoop stands for the whole function.
class LoopValues {
 public:
  LoopValues(const ssa::Function& whole, const ssa::ControlFlow& shape, LoopId loop)
      : function(whole), flow(shape), id(loop), homes_(definingBlocks(whole, shape)) {}

  /// In reverse postorder.
  std::span<const ssa::BlockId> blocks() const { return id == noLoop ? flow.order : flow.loops[id].vertices; }
  ssa::BlockId header() const { return blocks().front(); }
  bool contains(ssa::BlockId block) const { return flow.loops.contains(id, block); }
  ssa::BlockId homeOf(ssa::Value value) const { return homes_[value]; }
  bool defines(ssa::Value value) const { return homes_[value] != ssa::noBlock && contains(homes_[value]); }
  std::vector<ssa::Value> operations() const;

  /// Those that come from within `from`.
  ssa::Values argumentsOf(ssa::Value phi, LoopId from = noLoop) const;
  ssa::Values argumentsInLoop(ssa::Value phi) const { return argumentsOf(phi, id); }

  /// Whether the block tests something new in each round, as a walk along an array, a tree or a list does.
  bool isWalk(const ssa::Block& block) const;

  const ssa::Function& function;
  const ssa::ControlFlow& flow;
  const LoopId id;

 private:
  bool isPast(ssa::Value value, ssa::Value position, unsigned depth) const;
  bool endsAtNull(ssa::Value position) const;
  bool movesOn(ssa::Value value, unsigned depth) const;

  std::vector<ssa::BlockId> homes_;
};

/// Whether the node is arithmetic, a conversion or a comparison.
inline bool calculates(const ssa::Node& node) {
  return isBetween(node.opcode, Opcode::iadd, Opcode::dcmpg);
}

}  // namespace jopt
