// Each block is scheduled from its end. An operand is computed right where it is first needed if it can move
// down to there, which makes expression trees; all else is computed in its old order and waits in a register.

#include <algorithm>

#include "ir/editing/editing.h"
#include "ir/ssa/frequency.h"
#include "optimizer/context/lifetimes.h"
#include "optimizer/lower/stack_code.h"
#include "optimizer/rules/folding.h"

namespace jopt {
namespace {

using Kind = StackOp::Kind;

/// Whether the phis of the edge's target can be written before the branch, because no other edge needs what
/// they hold.
bool canCopyBeforeBranch(const ssa::Function& function, const ssa::ControlFlow& flow, ssa::BlockId block,
                         std::size_t chosen) {
  const ssa::Exit& exit = function.blocks[block].exit;
  const ssa::BlockId target = exit.edges[chosen].target;
  const ssa::Edge& other = exit.edges[1 - chosen];
  if (other.target == target) return false;
  if (!flow.dominators.dominates(target, block)) return true;

  const auto isPhi = [&](ssa::Value use) {
    return std::ranges::find(function.blocks[target].phis, use) != function.blocks[target].phis.end();
  };
  if (std::ranges::any_of(other.arguments, isPhi)) return false;
  std::vector<bool> seen(function.blocks.size());
  std::vector<ssa::BlockId> pending{other.target};
  bool used = false;
  while (!pending.empty() && !used) {
    const ssa::BlockId next = pending.back();
    pending.pop_back();
    if (next == target || seen[next] || !flow.dominators.dominates(target, next)) continue;
    seen[next] = true;
    forEachUse(function, next, [&](ssa::Value use) { used |= isPhi(use); });
    for (const ssa::BlockId successor : flow.graph.successors(next)) pending.push_back(successor);
  }
  return !used;
}

/// The edge of a branch whose copies are better made before it than in a block of their own, which costs a
/// jump.
std::optional<std::size_t> edgeToCopyEarly(const ssa::Function& function, const ssa::ControlFlow& flow,
                                           ssa::BlockId block) {
  const ssa::Exit& exit = function.blocks[block].exit;
  if (!isConditionalBranch(exit.opcode)) return std::nullopt;
  const std::size_t likelier = exit.edges[0].probability >= exit.edges[1].probability ? 0 : 1;
  for (const std::size_t position : {likelier, 1 - likelier}) {
    const ssa::Edge& edge = exit.edges[position];
    if (edge.arguments.empty() || edge.probability < ssa::certain / 4) continue;
    const auto constants =
        std::ranges::count_if(edge.arguments, [&](ssa::Value value) { return function.isConstant(value); });
    const bool pays = flow.loops.isBackEdge(block, edge.target) ||
                      (constants == 1 && exit.edges[1 - position].arguments.empty());
    if (pays && canCopyBeforeBranch(function, flow, block, position)) return position;
  }
  return std::nullopt;
}

/// Afterwards at most one edge of each block has arguments, and they may be copied at the end of the block.
void isolateCopies(ssa::Function& function) {
  const ssa::ControlFlow flow(function);
  std::vector<std::pair<ssa::BlockId, std::size_t>> toSplit;
  for (const ssa::BlockId block : flow.order) {
    const std::vector<ssa::Edge>& edges = function.blocks[block].exit.edges;
    if (edges.size() < 2) continue;
    const std::optional<std::size_t> early = edgeToCopyEarly(function, flow, block);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      if (!edges[edge].arguments.empty() && edge != early) toSplit.emplace_back(block, edge);
    }
  }
  for (const auto& [block, edge] : toSplit) splitEdge(function, block, edge);
}

bool isZeroOrNull(const ssa::Function& function, ssa::Value value) {
  return function.isNull(value) || function.intConstant(value) == 0;
}

class StackScheduler {
 public:
  StackScheduler(StackCode& code, const Context& context)
      : code_(code),
        function_(code.function),
        context_(context),
        uses_(function_.nodes.size()),
        usesToCome_(function_.nodes.size()),
        waiting_(function_.nodes.size()),
        effects_(function_.nodes.size()) {
    for (const ssa::BlockId block : code.order)
      forEachUse(function_, block, [&](ssa::Value use) { ++uses_[use]; });
  }

  void schedule(ssa::BlockId id) {
    const ssa::Block& block = function_.blocks[id];
    body_ = block.body;
    for (const ssa::Value value : body_) {
      waiting_[value] = function_[value].kind != ssa::NodeKind::Caught;
      usesToCome_[value] = 0;
      if (!function_[value].is(ssa::copyOpcode)) effects_[value] = context_.effectOf(function_, value);
    }
    readsClock_ = std::ranges::any_of(body_, [&](ssa::Value value) { return effects_[value].readsClock; });
    forEachUse(function_, id, [&](ssa::Value use) { ++usesToCome_[use]; });

    for (const ssa::Edge& edge : block.exit.edges) copyArguments(edge);
    const ssa::Values& operands = block.exit.operands;
    const bool comparesWithZero =
        isConditionalBranch(block.exit.opcode) && isZeroOrNull(function_, operands[1]);
    for (std::size_t i = comparesWithZero ? 1 : operands.size(); i-- > 0;) push(operands[i]);
    for (; !body_.empty(); body_.pop_back()) {
      if (waiting_[body_.back()] || function_[body_.back()].kind == ssa::NodeKind::Caught)
        computeAndStore(body_.back());
    }
    code_.blocks[id].assign(reversed_.rbegin(), reversed_.rend());
    reversed_.clear();
  }

 private:
  /// A parallel copy: all the arguments are pushed before a phi is written.
  void copyArguments(const ssa::Edge& edge) {
    const std::vector<ssa::Value>& phis = function_.blocks[edge.target].phis;
    std::vector<std::size_t> copies;
    for (std::size_t i = 0; i < edge.arguments.size(); ++i) {
      if (edge.arguments[i] != phis[i]) copies.push_back(i);
    }
    // In the order that they were computed, which is the order in which they can be trees.
    std::ranges::stable_sort(copies, {}, [&](std::size_t i) {
      return std::ranges::find(body_, edge.arguments[i]) - body_.begin();
    });
    const std::size_t firstStore = reversed_.size();
    for (const std::size_t i : copies) reversed_.push_back({Kind::Store, phis[i]});
    for (std::size_t n = copies.size(); n-- > 0;) {
      const ssa::Value argument = edge.arguments[copies[n]];
      const bool overwritten =
          std::ranges::any_of(copies, [&](std::size_t i) { return phis[i] == argument; });
      if (push(argument) && !overwritten) reversed_[firstStore + n].source = argument;
    }
  }

  /// Says whether the value comes from its register.
  bool push(ssa::Value value) {
    if (function_.isConstant(value)) {
      reversed_.push_back({Kind::Node, value});
      return false;
    }
    const bool movesHere =
        --usesToCome_[value] == 0 && waiting_[value] && depth_ < deepestTree && canMoveDown(value);
    if (movesHere && uses_[value] == 1) {
      compute(value);
      return false;
    }
    reversed_.push_back({Kind::Load, value});
    if (movesHere) computeAndStore(value);
    return true;
  }

  void computeAndStore(ssa::Value value) {
    const ssa::Node& node = function_[value];
    const std::size_t store = reversed_.size();
    if (node.type != Type::Void) reversed_.push_back({uses_[value] > 0 ? Kind::Store : Kind::Pop, value});
    if (compute(value)) reversed_[store].source = node.operands[0];
  }

  /// Says whether it is a mere copy of a register.
  bool compute(ssa::Value value) {
    waiting_[value] = false;
    const ssa::Node& node = function_[value];
    if (node.is(ssa::copyOpcode)) return push(node.operands[0]);
    reversed_.push_back({Kind::Node, value});
    ssa::Values operands = node.operands;
    if (commutes(node.opcode) && position(operands[0]) > position(operands[1]) && position(operands[1]) >= 0)
      std::swap(operands[0], operands[1]);
    ++depth_;
    for (std::size_t i = operands.size(); i-- > 0;) push(operands[i]);
    --depth_;
    return false;
  }

  /// Among the nodes that are still to be scheduled, or -1.
  std::ptrdiff_t position(ssa::Value value) const {
    return waiting_[value] ? std::find(body_.rbegin(), body_.rend(), value).base() - body_.begin() - 1 : -1;
  }

  bool canMoveDown(ssa::Value value) const {
    const bool holdsObject = usesPerishable(context_, function_, value);
    if (effects_[value].isPure() && !readsClock_ && !holdsObject) return true;
    for (std::size_t i = body_.size(); body_[--i] != value;) {
      if (!waiting_[body_[i]]) continue;
      if (!canPass(value, body_[i]) || (holdsObject && context_.effects.mayCollect(effects_[body_[i]])))
        return false;
    }
    return true;
  }

  /// The one rule for whether two operations may change places.
  bool canPass(ssa::Value first, ssa::Value second) const {
    const Effect& a = effects_[first];
    const Effect& b = effects_[second];
    if (a.readsClock || b.readsClock) return false;
    if (a.isPure()) return true;
    // A mark must not count a run that an exception or a fault ends before it.
    if (function_[second].kind == ssa::NodeKind::Mark) return !a.throws;
    // The first may be the very check that keeps the second from faulting.
    if (a.throws && function_[second].cannotFault) return false;
    if (b.isPure()) return true;
    if (a.barrier || b.barrier) return false;
    if (!a.isObservable()) return !b.writes || !context_.effects.mayClobber(function_, second, first);
    if (!b.isObservable()) return !a.writes || !context_.effects.mayClobber(function_, first, second);
    return false;
  }

  static constexpr unsigned deepestTree = 200;

  StackCode& code_;
  const ssa::Function& function_;
  const Context& context_;
  std::vector<unsigned> uses_;
  std::vector<unsigned> usesToCome_;  ///< In this block, and not scheduled yet.
  std::vector<bool> waiting_;
  std::vector<Effect> effects_;
  std::vector<ssa::Value> body_;
  std::vector<StackOp> reversed_;
  unsigned depth_ = 0;
  bool readsClock_ = false;
};

/// Parameters move to registers of their own, so that one which is rarely used can give up its fast slot.
void receiveArguments(StackCode& code) {
  std::vector<StackOp> loads;
  std::vector<StackOp> stores;
  for (const ssa::Value parameter : code.function.parameters) {
    const Register argument = code.arguments.emplace_back(code.function.add(code.function[parameter]));
    const auto loadsParameter = [&](const std::vector<StackOp>& ops) {
      return std::ranges::any_of(ops, [&](const StackOp& op) { return op.is(Kind::Load, parameter); });
    };
    if (std::ranges::none_of(code.blocks, loadsParameter)) continue;
    loads.push_back({Kind::Load, argument});
    stores.push_back({Kind::Store, parameter, argument});
  }
  loads.insert(loads.end(), stores.rbegin(), stores.rend());
  code.blocks[ssa::entryBlock].insert(code.blocks[ssa::entryBlock].begin(), loads.begin(), loads.end());
}

}  // namespace

std::pair<unsigned, unsigned> StackCode::stackEffect(const StackOp& op) const {
  switch (op.kind) {
    case Kind::Load: return {0, 1};
    case Kind::Store:
    case Kind::Pop: return {1, 0};
    case Kind::Duplicate: return {1, 2};
    case Kind::Clear: return {0, 0};
    case Kind::Node: break;
  }
  return {function[op.operand].operands.size(), function[op.operand].type == Type::Void ? 0 : 1};
}

StackCode scheduleForStack(ssa::Function function, const Context& context) {
  isolateCopies(function);
  const ssa::ControlFlow flow(function);
  StackCode code{.order = flow.order, .frequencies = blockFrequencies(function, flow)};
  code.blocks.resize(function.blocks.size());
  code.function = std::move(function);
  StackScheduler scheduler(code, context);
  for (const ssa::BlockId block : code.order) scheduler.schedule(block);
  receiveArguments(code);
  return code;
}

}  // namespace jopt
