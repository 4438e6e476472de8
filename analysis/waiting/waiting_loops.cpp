#include "analysis/waiting/waiting_loops.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace jopt {
namespace {

/// How far a chain of operations is followed. Beyond that, a loop counts as waiting.
constexpr unsigned deepestStep = 8;

/// All that some values of one loop depend on.
class Dependences {
 public:
  Dependences(const Contacts& contacts, const ssa::Function& function, const ssa::ControlFlow& flow,
              LoopId loop)
      : contacts_(contacts),
        function_(function),
        flow_(flow),
        loop_(loop),
        homes_(definingBlocks(function, flow)),
        isMet_(function.nodes.size()) {}

  void add(ssa::Value value) {
    if (!isMet_[value]) pending_.push_back(value);
    isMet_[value] = true;
  }

  /// For what depends on the path that a round takes.
  void addBranches() {
    if (std::exchange(hasBranches_, true)) return;
    for (const ssa::BlockId block : flow_.loops[loop_].vertices) addChoiceOf(function_.blocks[block]);
  }

  void addChoiceOf(const ssa::Block& block) {
    for (const ssa::Value operand : block.exit.operands) add(operand);
    if (block.exit.hasHandlers() && !block.body.empty()) add(block.body.back());
  }

  /// What they read within the loop.
  Contact close() {
    while (!pending_.empty()) {
      const ssa::Value value = pending_.back();
      pending_.pop_back();
      if (function_[value].kind == ssa::NodeKind::Phi) followPhi(value);
      if (function_[value].kind == ssa::NodeKind::Operation) followOperation(value);
    }
    return contact_;
  }

  /// Whether the block tests something new in each round, as a walk along an array, a tree or a list does.
  bool isWalk(const ssa::Block& block) const {
    return std::ranges::any_of(block.exit.operands, [&](ssa::Value operand) { return movesOn(operand, 0); });
  }

  bool contains(ssa::Value value) const { return isMet_[value]; }
  bool isInLoop(ssa::Value value) const {
    return homes_[value] != ssa::noBlock && flow_.loops.contains(loop_, homes_[value]);
  }

 private:
  void followPhi(ssa::Value phi) {
    for (const ssa::Value argument : argumentsOf(phi, noLoop)) add(argument);
    if (!isInLoop(phi)) return;
    const ssa::Values ofRound = argumentsOf(phi, loop_);
    if (std::ranges::adjacent_find(ofRound, std::not_equal_to()) != ofRound.end()) addBranches();
  }

  /// Those that come from within the loop. noLoop holds all.
  ssa::Values argumentsOf(ssa::Value phi, LoopId from) const {
    const ssa::BlockId home = homes_[phi];
    const std::vector<ssa::Value>& phis = function_.blocks[home].phis;
    const auto position = std::ranges::find(phis, phi) - phis.begin();
    ssa::Values arguments;
    for (const ssa::BlockId before : flow_.graph.predecessors(home)) {
      for (const ssa::Edge& edge : function_.blocks[before].exit.edges) {
        if (edge.target == home && flow_.loops.contains(from, before))
          arguments.push_back(edge.arguments[position]);
      }
    }
    return arguments;
  }

  /// Whether the value is one step or more past `position`. A mask, a remainder or a reset is no step, since
  /// a loop that polls several places in turn comes back by those.
  bool isPast(ssa::Value value, ssa::Value position, unsigned depth) const {
    const ssa::Node& node = function_[value];
    if (depth > deepestStep || !isInLoop(value) || value == position) return false;
    const auto isLater = [&](ssa::Value other) { return isPast(other, position, depth + 1); };
    if (node.kind == ssa::NodeKind::Phi) return std::ranges::all_of(argumentsOf(value, loop_), isLater);
    const auto isFrom = [&](ssa::Value other) { return other == position || isLater(other); };
    if (node.is(Opcode::getfield)) return endsAtNull(position) && isFrom(node.operands[0]);
    if (!isBetween(node.opcode, Opcode::iadd, Opcode::ddiv) &&
        !isBetween(node.opcode, Opcode::ishl, Opcode::lushr))
      return false;
    // `1 - i` comes back too.
    const bool commutes = node.is(Opcode::iadd) || node.is(Opcode::imul);
    return (function_.isConstant(node.operands[1]) && isFrom(node.operands[0])) ||
           (commutes && function_.isConstant(node.operands[0]) && isFrom(node.operands[1]));
  }

  bool endsAtNull(ssa::Value position) const {
    const ssa::Values& tested = function_.blocks[flow_.loops[loop_].header].exit.operands;
    return tested.size() == 2 && tested[0] == position && function_.isNull(tested[1]);
  }

  bool movesOn(ssa::Value value, unsigned depth) const {
    if (depth > deepestStep || !isInLoop(value)) return false;
    if (function_[value].kind != ssa::NodeKind::Phi) {
      return std::ranges::any_of(function_[value].operands,
                                 [&](ssa::Value operand) { return movesOn(operand, depth + 1); });
    }
    const bool isOfHeader = homes_[value] == flow_.loops[loop_].header;
    return std::ranges::all_of(argumentsOf(value, loop_), [&](ssa::Value argument) {
      return isOfHeader ? isPast(argument, value, 0) : movesOn(argument, depth + 1);
    });
  }

  void followOperation(ssa::Value value) {
    for (const ssa::Value operand : function_[value].operands) add(operand);
    if (isInLoop(value)) contact_ |= contacts_.of(function_, value);
    for (const ssa::BlockId block : flow_.order) {
      const bool writesInLoop = flow_.loops.contains(loop_, block);
      if (writesInLoop && !isInLoop(value)) continue;
      for (const ssa::Value writer : function_.blocks[block].body) {
        if (!contacts_.mayChange(function_, writer, value)) continue;
        add(writer);
        if (writesInLoop) addBranches();
      }
    }
  }

  const Contacts& contacts_;
  const ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  LoopId loop_;
  std::vector<ssa::BlockId> homes_;
  std::vector<bool> isMet_;
  std::vector<ssa::Value> pending_;
  bool hasBranches_ = false;
  Contact contact_;
};

}  // namespace

std::optional<Wait> findWait(const Contacts& contacts, const ssa::Function& function,
                             const ssa::ControlFlow& flow, LoopId loop, const LoopInduction& induction) {
  const Loop& shape = flow.loops[loop];
  Dependences exits(contacts, function, flow, loop);
  // A counter that is held against a shared limit reaches it after as many rounds, however fast they are.
  Dependences limits = exits;
  // So does a walk through data that is merely shared.
  Dependences walks = exits;
  for (const ssa::BlockId id : shape.vertices) {
    const ssa::Block& block = function.blocks[id];
    const auto leaves = [&](const ssa::Edge& edge) { return !flow.loops.contains(loop, edge.target); };
    const auto isPassed = [&](ssa::BlockId latch) { return flow.dominators.dominates(id, latch); };
    bool canEnd = std::ranges::any_of(block.exit.edges, leaves);
    if (std::ranges::count(induction.counterTests, id, &CounterTest::block) != 0) {
      limits.addChoiceOf(block);
    } else if (canEnd) {
      (walks.isWalk(block) ? walks : exits).addChoiceOf(block);
    }
    for (const ssa::Value value : block.body) {
      if (!contacts.of(function, value).throws) continue;
      exits.add(value);
      canEnd = true;
    }
    if (canEnd && !std::ranges::all_of(shape.latches, isPassed)) exits.addBranches();
  }
  const bool limitIsDevice = limits.close().readsDevice;
  const Contact ofWalks = walks.close();
  if (!exits.close().senses() && !limitIsDevice && !ofWalks.readsDevice && !ofWalks.readsVolatile)
    return std::nullopt;

  Wait wait;
  for (const ssa::BlockId block : flow.order) {
    if (flow.loops.contains(loop, block)) continue;
    for (const ssa::Value value : function.blocks[block].body) {
      const Contact contact = contacts.of(function, value);
      if (contact.signals ||
          (contact.senses() && (exits.contains(value) || limits.contains(value) || walks.contains(value))))
        wait.starts.push_back(value);
    }
  }
  return wait;
}

}  // namespace jopt
