#include "analysis/waiting/waiting_loops.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace jopt {
namespace {

/// All that some values of one loop depend on.
class Dependences {
 public:
  Dependences(const Contacts& contacts, const LoopValues& loop)
      : contacts_(contacts),
        function_(loop.function),
        flow_(loop.flow),
        loop_(loop),
        isMet_(function_.nodes.size()) {}

  void add(ssa::Value value) {
    if (!isMet_[value]) pending_.push_back(value);
    isMet_[value] = true;
  }

  /// For what depends on the path that a round takes.
  void addBranches() {
    if (std::exchange(hasBranches_, true)) return;
    for (const ssa::BlockId block : loop_.blocks()) addChoiceOf(function_.blocks[block]);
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

  bool contains(ssa::Value value) const { return isMet_[value]; }

 private:
  void followPhi(ssa::Value phi) {
    for (const ssa::Value argument : loop_.argumentsOf(phi)) add(argument);
    if (!loop_.defines(phi)) return;
    const ssa::Values ofRound = loop_.argumentsInLoop(phi);
    if (std::ranges::adjacent_find(ofRound, std::not_equal_to()) != ofRound.end()) addBranches();
  }

  void followOperation(ssa::Value value) {
    for (const ssa::Value operand : function_[value].operands) add(operand);
    if (loop_.defines(value)) contact_ |= contacts_.of(function_, value);
    for (const ssa::BlockId block : flow_.order) {
      const bool writesInLoop = loop_.contains(block);
      if (writesInLoop && !loop_.defines(value)) continue;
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
  const LoopValues& loop_;
  std::vector<bool> isMet_;
  std::vector<ssa::Value> pending_;
  bool hasBranches_ = false;
  Contact contact_;
};

}  // namespace

std::optional<Wait> findWait(const Contacts& contacts, const LoopValues& loop,
                             const LoopInduction& induction) {
  const ssa::Function& function = loop.function;
  const ssa::ControlFlow& flow = loop.flow;
  const Loop& shape = flow.loops[loop.id];
  Dependences exits(contacts, loop);
  // A counter that is held against a shared limit reaches it after as many rounds, however fast they are.
  Dependences limits = exits;
  // So does a walk through data that is merely shared.
  Dependences walks = exits;
  for (const ssa::BlockId id : shape.vertices) {
    const ssa::Block& block = function.blocks[id];
    const auto leaves = [&](const ssa::Edge& edge) { return !loop.contains(edge.target); };
    const auto isPassed = [&](ssa::BlockId latch) { return flow.dominators.dominates(id, latch); };
    bool canEnd = std::ranges::any_of(block.exit.edges, leaves);
    if (std::ranges::count(induction.counterTests, id, &CounterTest::block) != 0) {
      limits.addChoiceOf(block);
    } else if (canEnd) {
      (loop.isWalk(block) ? walks : exits).addChoiceOf(block);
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
    if (loop.contains(block)) continue;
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
