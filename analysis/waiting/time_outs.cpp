#include "analysis/waiting/time_outs.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "analysis/heap/summaries.h"
#include "analysis/values/domain/induction.h"
#include "analysis/waiting/updates.h"

namespace jopt {
namespace {

/// Follows the tests that end a loop back to what they depend on within the loop. findWait errs towards a
/// wait, which costs little. A time-out freezes all that it runs, so here a branch counts only if it decides
/// the end, and a fault ends nothing.
class EndOfLoop {
 public:
  EndOfLoop(const Contacts& contacts, const FieldRoles& roles, const LoopValues& loop)
      : contacts_(contacts),
        roles_(roles),
        loop_(loop),
        function_(loop.function),
        operations_(loop.operations()) {}

  bool isTimeOut() {
    for (const ssa::BlockId id : loop_.blocks()) {
      const ssa::Block& block = function_.blocks[id];
      const auto leaves = [&](const ssa::Edge& edge) {
        return !edge.exceptional && !loop_.contains(edge.target);
      };
      if (std::ranges::any_of(block.exit.edges, leaves)) addTest(id);
      for (const ssa::Value value : block.body) addThrow(value);
    }
    while (!pending_.empty()) {
      const auto [value, test] = pending_.back();
      pending_.pop_back();
      follow(value, test);
    }
    return polls_ && counts_;
  }

 private:
  /// What a test may read without being a poll.
  enum class Test : std::uint8_t {
    Limit,  ///< Anything, as the limit of a counter.
    Walk,   ///< Data that is merely shared.
    Plain,
  };

  void add(ssa::Value value, Test test) {
    if (loop_.defines(value) && met_.emplace(value, test).second) pending_.emplace_back(value, test);
  }

  /// Most calls that may throw are work that checks its input. Three kinds are there to end the loop: one
  /// that only throws, one that only looks, and one that only counts.
  void addThrow(ssa::Value call) {
    const Contact contact = contacts_.of(function_, call);
    if (!contact.throws) return;
    if (contacts_.neverReturns(function_, call)) return addTestsBefore(loop_.homeOf(call));
    if (!contact.writes) {
      add(call, takesCounter(call) ? Test::Limit : Test::Plain);
    } else if (!contact.loops && !contact.readsDevice) {
      counts_ = counts_ || countsInCallee(call);
    }
  }

  void addTest(ssa::BlockId id) {
    const ssa::Block& block = function_.blocks[id];
    if (block.exit.operands.empty() || !tests_.insert(id).second) return;
    ssa::Values operands = block.exit.operands;
    if (isBetween(function_[operands[0]].opcode, Opcode::lcmp, Opcode::dcmpg))
      operands = function_[operands[0]].operands;
    const bool isOfCounter = std::ranges::any_of(
        operands, [&](ssa::Value operand) { return isCounter(splitOffset(function_, operand).base); });
    counts_ = counts_ || comesFrom(operands, false, [&](ssa::Value value) { return isCounter(value); });
    const bool isWalk = loop_.isWalk(block) ||
                        comesFrom(operands, true, [&](ssa::Value value) { return isSteppedField(value); });
    for (const ssa::Value operand : operands)
      add(operand, isOfCounter ? Test::Limit : isWalk ? Test::Walk : Test::Plain);
    addTestsBefore(id);
  }

  /// Those that decide whether a round gets to the block.
  void addTestsBefore(ssa::BlockId target) {
    std::set<ssa::BlockId> before;
    for (std::vector<ssa::BlockId> pending = {target}; !pending.empty();) {
      const ssa::BlockId block = pending.back();
      pending.pop_back();
      if (!before.insert(block).second || block == loop_.header()) continue;
      for (const ssa::BlockId earlier : loop_.flow.graph.predecessors(block)) {
        if (loop_.contains(earlier)) pending.push_back(earlier);
      }
    }
    const auto turnsAway = [&](const ssa::Edge& edge) {
      return !edge.exceptional && (edge.target == loop_.header() || !before.contains(edge.target));
    };
    for (const ssa::BlockId block : before) {
      if (block != target && std::ranges::any_of(function_.blocks[block].exit.edges, turnsAway))
        addTest(block);
    }
  }

  void follow(ssa::Value value, Test test) {
    const ssa::Node& node = function_[value];
    if (node.kind == ssa::NodeKind::Phi) return followPhi(value, test);
    const Contact contact = contacts_.of(function_, value);
    if (contact.runsEntry && contact.writes) return;
    const bool senses =
        contact.readsDevice || contact.readsVolatile || (contact.readsShared && test == Test::Plain);
    polls_ = polls_ || (senses && test != Test::Limit);
    counts_ = counts_ || countsInCallee(value);
    for (const ssa::Value operand : node.operands) add(operand, test);
    for (const ssa::Value writer : operations_) {
      if (!feeds(writer, value)) continue;
      const bool isStore = !isInvoke(function_[writer].opcode);
      add(writer, isStore && !isCounter(value) ? Test::Plain : test);
      addTestsBefore(loop_.homeOf(writer));
    }
  }

  void followPhi(ssa::Value phi, Test test) {
    const ssa::Values arguments = loop_.argumentsInLoop(phi);
    for (const ssa::Value argument : arguments) add(argument, test);
    if (std::ranges::count(arguments, arguments.front()) == std::ssize(arguments)) return;
    for (const ssa::BlockId block : loop_.flow.graph.predecessors(loop_.homeOf(phi))) {
      if (!loop_.contains(block)) continue;
      addTest(block);
      addTestsBefore(block);
    }
  }

  /// Two calls that deal with devices always seem to conflict, so such a pair does not count.
  bool feeds(ssa::Value writer, ssa::Value reader) const {
    const ssa::Node& writing = function_[writer];
    if (isArrayLoad(function_[reader].opcode) && !isArrayStore(writing.opcode)) return false;
    if (!isInvoke(function_[reader].opcode)) return contacts_.mayChange(function_, writer, reader);
    return isFieldStore(writing.opcode) && contacts_.mayTouch(function_, reader, contacts_.fieldOf(writing));
  }

  bool isCounter(ssa::Value value) const {
    if (!loop_.defines(value)) return false;
    if (function_[value].kind == ssa::NodeKind::Phi) {
      const auto isStep = [&](ssa::Value step) {
        return isBetween(function_[step].opcode, Opcode::iadd, Opcode::dsub) &&
               comesFrom(function_[step].operands, false, [&](ssa::Value old) { return old == value; });
      };
      return loop_.homeOf(value) == loop_.header() && comesFrom(loop_.argumentsInLoop(value), false, isStep);
    }
    if (!isArrayLoad(function_[value].opcode)) return isSteppedField(value);
    const auto isElement = [&](ssa::Value old) { return isArrayLoad(function_[old].opcode); };
    return std::ranges::any_of(operations_, [&](ssa::Value store) {
      return feeds(store, value) &&
             updateOf(loop_, function_[store].operands.back(), isElement) >= Update::Sum;
    });
  }

  bool isSteppedField(ssa::Value load) const {
    const Field* field = contacts_.fieldOf(function_[load]);
    return field != nullptr && roles_.isStepped(*field) && isWritten(field);
  }

  bool isWritten(const Field* field) const {
    return std::ranges::any_of(
        operations_, [&](ssa::Value writer) { return contacts_.mayWrite(function_, writer, field); });
  }

  bool takesCounter(ssa::Value call) const {
    return comesFrom(function_[call].operands, false, [&](ssa::Value value) { return isCounter(value); });
  }

  bool countsInCallee(ssa::Value call) const {
    if (!isInvoke(function_[call].opcode) || contacts_.of(function_, call).runsEntry) return false;
    return takesCounter(call) || std::ranges::any_of(roles_.counters(), [&](const Field* counter) {
             return contacts_.mayTouch(function_, call, counter) && isWritten(counter);
           });
  }

  /// Whether one of the values is calculated, in the same round, from one that passes the test.
  template <class Predicate>
  bool comesFrom(ssa::Values pending, bool throughLoads, const Predicate& isSource) const {
    for (std::set<ssa::Value> met; !pending.empty();) {
      const ssa::Value value = pending.back();
      pending.pop_back();
      if (!loop_.defines(value) || !met.insert(value).second) continue;
      if (isSource(value)) return true;
      const ssa::Node& node = function_[value];
      const bool isMerge = node.kind == ssa::NodeKind::Phi && loop_.homeOf(value) != loop_.header();
      if (!isMerge && !calculates(node) && !(throughLoads && isArrayLoad(node.opcode))) continue;
      const ssa::Values sources = isMerge ? loop_.argumentsInLoop(value) : node.operands;
      pending.insert(pending.end(), sources.begin(), sources.end());
    }
    return false;
  }

  const Contacts& contacts_;
  const FieldRoles& roles_;
  const LoopValues& loop_;
  const ssa::Function& function_;
  const std::vector<ssa::Value> operations_;
  std::set<ssa::BlockId> tests_;
  std::set<std::pair<ssa::Value, Test>> met_;
  std::vector<std::pair<ssa::Value, Test>> pending_;
  bool polls_ = false;
  bool counts_ = false;
};

}  // namespace

bool isTimeOut(const Contacts& contacts, const FieldRoles& roles, const LoopValues& loop) {
  return EndOfLoop(contacts, roles, loop).isTimeOut();
}

}  // namespace jopt
