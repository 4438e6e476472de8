// Two ways to compute a pure value again instead of keeping it:
//  - One that is unlikely to be used after its block, or is not used on the worst path, is copied into the
//    successors that lead to a use. Users move before their operands, so a whole expression follows its root.
//  - A cheap one that is used several times is computed at each use, which can beat a slow slot.
//
//     code = a * b;                becomes    if (failed) return a * b;
//     if (failed) return code;

#include <algorithm>

#include "ir/editing/editing.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/context/lifetimes.h"

namespace jopt {
namespace {

bool mayCollect(const Context& context, const ssa::Function& function) {
  return std::ranges::any_of(function.blocks, [&](const ssa::Block& block) {
    return std::ranges::any_of(block.body, [&](ssa::Value value) {
      return context.effects.mayCollect(context.effectOf(function, value));
    });
  });
}

bool isMovable(const Context& context, const ssa::Function& function, const ssa::Block& block,
               ssa::Value value) {
  const ssa::Node& node = function[value];
  if (node.kind != ssa::NodeKind::Operation || node.type == Type::Void || guardedNode(block) == value)
    return false;
  // A check that has passed here passes further on, too.
  return context.effectOf(function, value).isPure() &&
         !(usesPerishable(context, function, value) && mayCollect(context, function));
}

/// The blocks that use a value. A phi uses its argument on the edge, which is then given a block of its own.
std::vector<bool> blocksUsing(const ssa::Function& function, const ssa::ControlFlow& flow, ssa::Value value) {
  std::vector<bool> uses(function.blocks.size());
  for (const ssa::BlockId block : flow.order) {
    forEachUse(function, block, [&](ssa::Value use) {
      if (use == value) uses[block] = true;
    });
  }
  return uses;
}

/// The probability that a run which has reached each block goes on to use the value before it is computed
/// anew.
std::vector<double> chancesOfUse(const ssa::Function& function, const ssa::ControlFlow& flow,
                                 ssa::Value value, ssa::BlockId home) {
  std::vector<double> chances(function.blocks.size());
  std::vector<double> repeats(function.blocks.size());  // Of reaching a back edge without a use.
  const auto isUse = [&](ssa::Value use) { return use == value; };
  for (auto id = flow.order.rbegin(); id != flow.order.rend(); ++id) {
    if (!flow.dominators.dominates(home, *id)) continue;
    const ssa::Block& block = function.blocks[*id];
    const bool usesHere = std::ranges::any_of(block.exit.operands, isUse) ||
                          std::ranges::any_of(block.body, [&](ssa::Value user) {
                            return std::ranges::any_of(function[user].operands, isUse);
                          });
    chances[*id] = usesHere ? 1 : 0;
    for (const ssa::Edge& edge : std::span(block.exit.edges).first(usesHere ? 0 : block.exit.edges.size())) {
      const double probability = edge.probability / double{ssa::certain};
      if (std::ranges::any_of(edge.arguments, isUse)) {
        chances[*id] += probability;
      } else if (flow.loops.isBackEdge(*id, edge.target)) {
        repeats[*id] += probability;
      } else {
        chances[*id] += probability * chances[edge.target];
        repeats[*id] += probability * repeats[edge.target];
      }
    }
    // In a loop that lies after the value, each iteration is one more try.
    if (*id != home && flow.loops.loopHeadedBy(*id) != noLoop) {
      chances[*id] = std::min(chances[*id] / std::max(1 - repeats[*id], 1e-9), 1.0);
      repeats[*id] = 0;
    }
  }
  return chances;
}

/// Moves one value down the dominator tree, to the blocks from which each run uses it or which it cannot
/// leave.
class Sinker {
 public:
  Sinker(ssa::Function& function, const ssa::ControlFlow& flow) : function_(function), flow_(flow) {}

  /// Says whether it moved.
  bool sink(ssa::Value value, ssa::BlockId home) {
    uses_ = blocksUsing(function_, flow_, value);
    if (uses_[home]) return false;
    leadsToUse_ = uses_;
    for (auto block = flow_.order.rbegin(); *block != ssa::entryBlock; ++block) {
      if (leadsToUse_[*block]) leadsToUse_[flow_.dominators.parent(*block)] = true;
    }
    std::vector<ssa::BlockId> places;
    if (!findPlacesBelow(home, home, places) || places.empty()) return false;

    std::erase(function_.blocks[home].body, value);
    for (const ssa::BlockId place : places) {
      const ssa::Value copy = function_.add(function_[value]);
      function_[copy].isRecomputed = true;
      std::vector<ssa::Value>& body = function_.blocks[place].body;
      body.insert(body.begin() + (isLanding(function_, place) ? 1 : 0), copy);
      for (const ssa::BlockId block : flow_.order) {
        if (!uses_[block] || !flow_.dominators.dominates(place, block)) continue;
        forEachUse(function_, block, [&](ssa::Value& use) {
          if (use == value) use = copy;
        });
      }
    }
    return true;
  }

 private:
  /// Fails if that would take the value into a loop, which is hotter.
  bool findPlacesBelow(ssa::BlockId block, ssa::BlockId home, std::vector<ssa::BlockId>& places) const {
    for (const ssa::BlockId child : flow_.dominators.children(block)) {
      if (!leadsToUse_[child]) continue;
      if (!flow_.loops.contains(flow_.loops.loopOf(child), home)) return false;
      std::vector<ssa::BlockId> deeper;
      if (uses_[child] || !findPlacesBelow(child, home, deeper)) deeper = {child};
      places.insert(places.end(), deeper.begin(), deeper.end());
    }
    return true;
  }

  ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  std::vector<bool> uses_;
  std::vector<bool> leadsToUse_;
};

void sinkExpression(Rewrite& rewrite, ssa::Value root, ssa::BlockId home) {
  ssa::Function& function = rewrite.function;
  for (ssa::BlockId block = 0, count = function.blocks.size(); block < count; ++block) {
    for (std::size_t edge = 0;
         function.blocks[block].exit.edges.size() > 1 && edge < function.blocks[block].exit.edges.size();
         ++edge) {
      if (std::ranges::count(function.blocks[block].exit.edges[edge].arguments, root) > 0)
        splitEdge(function, block, edge);
    }
  }
  const ssa::ControlFlow flow(function);
  const std::vector<ssa::BlockId> homes = definingBlocks(function, flow);
  Sinker sinker(function, flow);
  if (!sinker.sink(root, home)) {
    rewrite.refusal = "it would move into a hotter loop";
    return;
  }
  // An operand that stays because of one user may move once that user has.
  for (std::vector<ssa::Value> pending(function[root].operands.begin(), function[root].operands.end());
       !pending.empty();) {
    const ssa::Value value = pending.back();
    pending.pop_back();
    if (homes[value] != home || std::ranges::count(function.blocks[home].body, value) == 0) continue;
    if (!isMovable(rewrite.context, function, function.blocks[home], value) || !sinker.sink(value, home))
      continue;
    pending.insert(pending.end(), function[value].operands.begin(), function[value].operands.end());
  }
}

double cyclesOfExpression(const MethodView& view, const ssa::Block& block, ssa::Value value, unsigned depth) {
  constexpr double guessForCallee = 100;
  const ssa::Node& node = view.function[value];
  if (depth == 0 || std::ranges::count(block.body, value) == 0 ||
      !isMovable(view.context, view.function, block, value))
    return 1;
  double cycles =
      static_cast<double>(view.context.cyclesOf(view.function.method->owner, node.asInstruction())) +
      (isInvoke(node.opcode) ? guessForCallee : 0);
  for (const ssa::Value operand : node.operands)
    cycles += cyclesOfExpression(view, block, operand, depth - 1);
  return cycles;
}

void proposeSinking(const MethodView& view, ssa::BlockId home, std::vector<Candidate>& candidates) {
  const ssa::Block& block = view.function.blocks[home];
  if (block.offPath || block.exit.edges.empty()) return;
  std::vector<bool> usedInBlock(view.function.nodes.size());
  for (const ssa::Value value : block.body) {
    for (const ssa::Value operand : view.function[value].operands) usedInBlock[operand] = true;
  }
  for (const ssa::Value operand : block.exit.operands) usedInBlock[operand] = true;
  for (const ssa::Value value : block.body) {
    if (usedInBlock[value] || !isMovable(view.context, view.function, block, value)) continue;
    const double chance = chancesOfUse(view.function, view.flow, value, home)[home];
    if (chance > 0.75) continue;
    candidates.push_back(
        {.origin = view.function[value].origin,
         .subject = std::string(nameOf(view.function[value].opcode)) + ", moved to its uses",
         .cycles = view.frequencies[home] * (1 - chance) * (cyclesOfExpression(view, block, value, 4) + 2),
         .apply = [value, home](Rewrite& rewrite) { sinkExpression(rewrite, value, home); }});
  }
}

/// One quick operation with a constant, on a value that has a slot anyway.
bool isCheap(const MethodView& view, ssa::Value value, const std::vector<unsigned>& uses) {
  const ssa::Node& node = view.function[value];
  if (node.kind != ssa::NodeKind::Operation || node.type != Type::Int ||
      !isBetween(node.opcode, Opcode::iadd, Opcode::ixor))
    return false;
  if (node.operands.size() != 2 || uses[value] < 2 || uses[value] > 3 || uses[node.operands[0]] < 2)
    return false;
  const std::optional<std::int32_t> constant = view.function.intConstant(node.operands[1]);
  return constant && *constant >= -5 && *constant <= 5 &&
         view.context.cyclesOf(view.function, node.opcode) <= 1;
}

void recomputeAtUses(ssa::Function& function, const std::vector<bool>& chosen) {
  for (ssa::Block& block : function.blocks) {
    std::vector<ssa::Value> body;
    for (const ssa::Value user : block.body) {
      for (std::size_t i = 0; i < function[user].operands.size(); ++i) {
        const ssa::Value operand = function[user].operands[i];
        if (operand >= chosen.size() || !chosen[operand]) continue;
        const ssa::Value copy = body.emplace_back(function.add(function[operand]));
        function[copy].isRecomputed = true;
        function[user].operands[i] = copy;
      }
      body.push_back(user);
    }
    block.body = std::move(body);
  }
}

/// All the cheap values of the method at once, since each alone seldom frees a fast slot.
void proposeRecomputing(const MethodView& view, std::vector<Candidate>& candidates) {
  const std::vector<unsigned> uses = useCounts(view.function, view.flow);
  std::vector<bool> chosen(view.function.nodes.size());
  Candidate candidate{.subject = "cheap values, computed at each use"};
  for (const ssa::BlockId block : view.flow.order) {
    for (const ssa::Value value : view.function.blocks[block].body) {
      chosen[value] = isCheap(view, value, uses);
      forEachExitUse(view.function.blocks[block].exit,
                     [&](ssa::Value use) { chosen[value] = chosen[value] && use != value; });
      if (!chosen[value]) continue;
      if (!candidate.origin.known()) candidate.origin = view.function[value].origin;
      candidate.cycles += view.frequencies[block];
    }
  }
  if (candidate.cycles == 0) return;
  candidate.apply = [chosen](Rewrite& rewrite) { recomputeAtUses(rewrite.function, chosen); };
  candidates.push_back(std::move(candidate));
}

}  // namespace

void proposeRematerializing(const MethodView& view, std::vector<Candidate>& candidates) {
  // Only what is computed after the last read of the clock can move without passing one.
  std::size_t first = 0;
  const std::vector<ssa::BlockId>& order = view.flow.order;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (view.context.readsClock(view.function, std::span(order).subspan(i, 1))) first = i + 1;
  }
  for (std::size_t i = first; i < order.size(); ++i) proposeSinking(view, order[i], candidates);
  if (first == 0) proposeRecomputing(view, candidates);
}

}  // namespace jopt
