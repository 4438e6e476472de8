// Folds operations and branches, and reuses equal values. It is one walk in reverse postorder. It skips the
// blocks that a folded branch has cut off and sees through the phis that this leaves with one argument, so
// that a constant runs through a whole unrolled loop at once.
//
//     v1 = iadd v0, 1
//     v2 = iadd 1, v0    becomes    v1 = iadd v0, 1
//     v3 = imul v1, v2              v3 = imul v1, v1

#include <algorithm>
#include <unordered_map>

#include "analysis/values/domain/arithmetic.h"
#include "ir/editing/comparison.h"
#include "ir/editing/editing.h"
#include "optimizer/cleanup/passes.h"
#include "optimizer/rules/float_bits.h"
#include "optimizer/rules/folding.h"

namespace jopt {
namespace {

class ValueNumbering {
 public:
  ValueNumbering(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context)
      : function_(function), flow_(flow), context_(context), incoming_(function.blocks.size()) {}

  bool run() {
    for (const ssa::BlockId block : flow_.order) {
      if (block != ssa::entryBlock && incoming_[block].empty()) continue;
      if (flow_.loops.loopHeadedBy(block) == noLoop) seeThroughPhis(block);
      for (const ssa::Value value : function_.blocks[block].body) visit(value, block);
      changed_ |= eraseFromBody(function_.blocks[block],
                                [&](ssa::Value value) { return substitution_.replaces(value); });
      visitExit(block);
    }
    changed_ |= substitution_.applyTo(function_);
    return changed_;
  }

 private:
  void seeThroughPhis(ssa::BlockId block) {
    const std::vector<ssa::Value>& phis = function_.blocks[block].phis;
    for (std::size_t i = 0; i < phis.size(); ++i) {
      const ssa::Value first = incoming_[block].front()->arguments[i];
      if (std::ranges::all_of(incoming_[block],
                              [&](const ssa::Edge* edge) { return edge->arguments[i] == first; }))
        substitution_.replace(phis[i], first);
    }
  }

  void resolve(ssa::Value& use) {
    changed_ |= substitution_.replaces(use);
    use = substitution_.resolve(use);
  }

  void visit(ssa::Value value, ssa::BlockId block) {
    if (function_[value].kind != ssa::NodeKind::Operation) return;
    for (ssa::Value& operand : function_[value].operands) resolve(operand);
    ssa::Value same = fold(function_, value);
    if (same == ssa::noValue) same = foldFloatBits(function_, value, context_.target.semantics());
    if (same == ssa::noValue && isFunctionOfOperands(value)) same = findOrRemember(value, block);
    if (same != ssa::noValue) substitution_.replace(value, same);
  }

  /// One that may throw counts too: if its twin threw, it is not reached.
  bool isFunctionOfOperands(ssa::Value value) const {
    const ssa::Node& node = function_[value];
    if (node.type == Type::Void || node.isRecomputed || node.stated != 0) return false;
    const Effect effect = context_.effectOf(function_, value);
    return !effect.reads && !effect.writes && !effect.barrier;
  }

  ssa::Value findOrRemember(ssa::Value value, ssa::BlockId block) {
    const ssa::Node& node = function_[value];
    auto hash = static_cast<std::size_t>(node.opcode);
    for (const ssa::Value operand : node.operands) hash = combineHashes(hash, operand);
    for (auto [known, end] = table_.equal_range(hash); known != end; ++known) {
      const auto [twin, home] = known->second;
      const ssa::Node& other = function_[twin];
      if (other.opcode == node.opcode && other.operands == node.operands && other.symbolic == node.symbolic &&
          flow_.dominators.dominates(home, block)) {
        return twin;
      }
    }
    // The value of a guarded node exists only on the normal edge.
    const ssa::Block& home = function_.blocks[block];
    if (guardedNode(home) != value) table_.emplace(hash, std::pair(value, block));
    return ssa::noValue;
  }

  void visitExit(ssa::BlockId block) {
    ssa::Exit& exit = function_.blocks[block].exit;
    forEachExitUse(exit, [&](ssa::Value& use) { resolve(use); });
    if (isConditionalBranch(exit.opcode) && function_.isConstant(exit.operands[0]) &&
        !function_.isConstant(exit.operands[1])) {
      std::swap(exit.operands[0], exit.operands[1]);
      exit.opcode = mirrored(exit.opcode);
    }
    std::optional<std::size_t> taken = decidedEdge(function_, exit, exit.operands);
    if (!taken && isConditionalBranch(exit.opcode)) taken = edgeByEarlierBranch(block);
    if (taken) {
      keepOnlyEdge(exit, *taken);
      changed_ = true;
    }
    for (const ssa::Edge& edge : exit.edges) incoming_[edge.target].push_back(&edge);
  }

  /// A dominating branch on the same two values may leave only one outcome.
  std::optional<std::size_t> edgeByEarlierBranch(ssa::BlockId block) const {
    const ssa::Exit& exit = function_.blocks[block].exit;
    constexpr unsigned farthest = 32;
    for (unsigned step = 0; step < farthest && block != ssa::entryBlock; ++step) {
      const ssa::BlockId arm = block;
      block = flow_.dominators.parent(arm);
      const ssa::Exit& earlier = function_.blocks[block].exit;
      if (!isConditionalBranch(earlier.opcode) || earlier.operands != exit.operands ||
          flow_.graph.predecessors(arm).size() != 1 || earlier.edges[0].target == earlier.edges[1].target) {
        continue;
      }
      const Opcode known = earlier.edges[0].target == arm ? earlier.opcode : negated(earlier.opcode);
      bool possible[2] = {false, false};
      for (const int order : {-1, 0, 1}) {
        if (ssa::holds(known, order, 0)) possible[ssa::holds(exit.opcode, order, 0) ? 0 : 1] = true;
      }
      if (possible[0] != possible[1]) return possible[0] ? 0 : 1;
    }
    return std::nullopt;
  }

  ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  const Context& context_;
  ssa::Substitution substitution_;
  std::vector<std::vector<const ssa::Edge*>> incoming_;
  std::unordered_multimap<std::size_t, std::pair<ssa::Value, ssa::BlockId>> table_;
  bool changed_ = false;
};

}  // namespace

bool numberValues(ssa::Function& function, const ssa::ControlFlow& flow, const Context& context) {
  return ValueNumbering(function, flow, context).run();
}

}  // namespace jopt
