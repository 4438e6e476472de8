#include "analysis/waiting/waiting_loops.h"

#include <algorithm>
#include <utility>

namespace jopt {
namespace {

/// All that some values of one loop depend on.
class Dependences {
 public:
  Dependences(const Contacts& contacts, const ssa::Function& function, const ssa::ControlFlow& flow,
              LoopId loop, const LoopInduction& induction)
      : contacts_(contacts),
        function_(function),
        flow_(flow),
        loop_(loop),
        induction_(induction),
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

  bool contains(ssa::Value value) const { return isMet_[value]; }
  bool isInLoop(ssa::Value value) const {
    return homes_[value] != ssa::noBlock && flow_.loops.contains(loop_, homes_[value]);
  }

 private:
  void followPhi(ssa::Value phi) {
    const ssa::BlockId home = homes_[phi];
    const std::vector<ssa::Value>& phis = function_.blocks[home].phis;
    const auto position = std::ranges::find(phis, phi) - phis.begin();
    ssa::Value inLoop = ssa::noValue;
    for (const ssa::BlockId before : flow_.graph.predecessors(home)) {
      for (const ssa::Edge& edge : function_.blocks[before].exit.edges) {
        if (edge.target != home) continue;
        const ssa::Value argument = edge.arguments[position];
        add(argument);
        if (!isInLoop(phi) || !flow_.loops.contains(loop_, before)) continue;
        if (inLoop != ssa::noValue && inLoop != argument) addBranches();
        inLoop = argument;
      }
    }
  }

  void followOperation(ssa::Value value) {
    for (const ssa::Value operand : function_[value].operands) add(operand);
    if (isInLoop(value)) {
      Contact own = contacts_.of(function_, value);
      own.readsShared = own.readsShared && !walksArray(function_[value]);
      contact_ |= own;
    }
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

  /// It never reads an element twice, so it waits for none.
  bool walksArray(const ssa::Node& load) const {
    return isArrayLoad(load.opcode) &&
           std::ranges::any_of(induction_.variables, [&](const InductionVariable& index) {
             return index.step != 0 && index.phi == splitOffset(function_, load.operands[1]).base;
           });
  }

  const Contacts& contacts_;
  const ssa::Function& function_;
  const ssa::ControlFlow& flow_;
  LoopId loop_;
  const LoopInduction& induction_;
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
  Dependences exits(contacts, function, flow, loop, induction);
  // A counter that is held against a shared limit reaches it after as many rounds, however fast they are.
  Dependences limits = exits;
  for (const ssa::BlockId id : shape.vertices) {
    const ssa::Block& block = function.blocks[id];
    const auto leaves = [&](const ssa::Edge& edge) { return !flow.loops.contains(loop, edge.target); };
    const auto isPassed = [&](ssa::BlockId latch) { return flow.dominators.dominates(id, latch); };
    bool canEnd = std::ranges::any_of(block.exit.edges, leaves);
    if (std::ranges::count(induction.counterTests, id, &CounterTest::block) != 0) {
      limits.addChoiceOf(block);
    } else if (canEnd) {
      exits.addChoiceOf(block);
    }
    for (const ssa::Value value : block.body) {
      if (!contacts.of(function, value).throws) continue;
      exits.add(value);
      canEnd = true;
    }
    if (canEnd && !std::ranges::all_of(shape.latches, isPassed)) exits.addBranches();
  }
  const bool limitIsDevice = limits.close().readsDevice;
  if (!exits.close().senses() && !limitIsDevice) return std::nullopt;

  Wait wait;
  for (const ssa::BlockId block : flow.order) {
    if (flow.loops.contains(loop, block)) continue;
    for (const ssa::Value value : function.blocks[block].body) {
      const Contact contact = contacts.of(function, value);
      if (contact.signals || (contact.senses() && (exits.contains(value) || limits.contains(value))))
        wait.starts.push_back(value);
    }
  }
  return wait;
}

}  // namespace jopt
