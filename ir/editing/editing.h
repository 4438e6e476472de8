#pragma once

#include <functional>

#include "ir/ssa/control_flow.h"

// The small edits that passes are made of. Each leaves valid SSA with probabilities that sum to one.

namespace jopt::ssa {

/// Replacements of values, gathered during a pass and applied in one sweep.
class Substitution {
 public:
  void replace(Value old, Value replacement);
  bool replaces(Value value) const { return value < replacements_.size() && replacements_[value] != noValue; }
  Value resolve(Value value) const;

  /// Rewrites every use, and says whether one changed. The replaced nodes stay where they are.
  bool applyTo(Function& function) const;

 private:
  std::vector<Value> replacements_;
};

/// Appends operations to a list of nodes, such as the body that a pass is rebuilding.
class Appender {
 public:
  Appender(Function& function, std::vector<Value>& body, Origin origin)
      : function_(function), body_(body), origin_(origin) {}

  Value operator()(Opcode opcode, Type type, Values operands) const {
    return body_.emplace_back(function_.addOperation(opcode, type, std::move(operands), origin_));
  }

 private:
  Function& function_;
  std::vector<Value>& body_;
  Origin origin_;
};

Exit jumpTo(BlockId target, Values arguments, Origin origin);

/// The node that can throw to the block's handlers, or noValue.
Value guardedNode(const Block& block);
bool isLanding(const Function& function, BlockId block);
void dropHandlers(Exit& exit);

/// Takes nodes out of a block's body, and the handlers with the node that they guard. Says whether one went.
bool eraseFromBody(Block& block, const std::function<bool(Value)>& shouldGo);
/// Takes phis out of their blocks, and their arguments off the edges. Says whether one went.
bool erasePhis(Function& function, const std::function<bool(Value)>& shouldGo);

/// Turns a branch or a switch into a jump along one of its edges.
void keepOnlyEdge(Exit& exit, std::size_t edge);

/// Puts a new, empty block on a normal edge.
BlockId splitEdge(Function& function, BlockId from, std::size_t edge);
/// Moves the body from `position` on, and the exit, to a new block that the old one jumps to.
BlockId splitBlock(Function& function, BlockId block, std::size_t position);

/// The block outside the loop that is its only way in and leads nowhere else, or noBlock.
BlockId preheaderOf(const Function& function, const ControlFlow& flow, LoopId loop);
/// Gives each loop a preheader. If it says that it added one, the control flow is stale.
bool addPreheaders(Function& function, const ControlFlow& flow);

/// Drops the blocks that are not reached and the nodes that are not placed, and renumbers the rest.
void compact(Function& function);

/// A measure of size: the phis, operations and exits of these blocks.
std::size_t countNodes(const Function& function, std::span<const BlockId> blocks);

}  // namespace jopt::ssa
