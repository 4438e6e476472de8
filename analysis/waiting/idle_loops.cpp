#include "analysis/waiting/idle_loops.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "analysis/heap/summaries.h"
#include "analysis/waiting/updates.h"

namespace jopt {
namespace {

/// How a value differs from round to round.
enum class Change : std::uint8_t {
  None,
  Beat,   ///< It repeats, as a toggle or `i & 255` does.
  Count,  ///< It goes on by a constant.
  Data,
};

/// What is known of a loop's rounds as a whole, across the methods that they run.
struct Rounds {
  const CallGraph& calls;
  const Contacts& contacts;
  const FieldRoles& roles;
  const LoopValues& loop;

  std::unordered_set<const Method*> callees = {};
  std::unordered_set<const Field*> tallies = {};   ///< Stepped, and read by the program.
  std::unordered_set<const Field*> counters = {};  ///< They end a loop.
  bool endsByCount = false;
  bool countMatters = false;  ///< It or a beat chooses a path, or the code after the loop uses it.
};

/// Looks for work in the loop itself, or in one method that it runs.
class IdleCode {
 public:
  IdleCode(Rounds& rounds, const LoopValues& code)
      : rounds_(rounds),
        code_(code),
        function_(code.function),
        changes_(function_.nodes.size(), Change::None) {}

  bool check() {
    for (const ssa::BlockId id : code_.blocks()) {
      for (const ssa::Value phi : function_.blocks[id].phis) changes_[phi] = changeOfPhi(phi);
      for (const ssa::Value value : function_.blocks[id].body) {
        if (!isIdle(value)) return false;
        changes_[value] = changeOf(value);
      }
      if (!hasIdleExit(id)) return false;
    }
    const Change result = changeOfResults();
    rounds_.countMatters |= result != Change::None;
    return result != Change::Data;
  }

 private:
  Change greatestOf(const ssa::Values& values) const {
    Change change = Change::None;
    for (const ssa::Value value : values) change = std::max(change, changes_[value]);
    return change;
  }

  Change changeOfPhi(ssa::Value phi) const {
    const LoopId loop = code_.flow.loops.loopHeadedBy(code_.homeOf(phi));
    if (loop == noLoop) return greatestOf(code_.argumentsOf(phi));
    Change change = Change::None;
    for (const ssa::Value next : code_.argumentsOf(phi, loop)) {
      const Update update = updateOf(code_, next, [&](ssa::Value old) { return old == phi; });
      if (update == Update::Other || update == Update::Sum) return Change::Data;
      change = std::max(change, update == Update::Flip ? Change::Beat : Change::Count);
    }
    return std::max(change, greatestOf(code_.argumentsOf(phi)));
  }

  Change changeOf(ssa::Value value) const {
    const ssa::Node& node = function_[value];
    if (calculates(node)) return changeOfCalculation(node);
    const Contact contact = rounds_.contacts.of(function_, value);
    if (contact.readsDevice || contact.writes) return Change::Data;
    const Field* field = rounds_.contacts.fieldOf(node);
    const auto writesField = [&](ssa::Value writer) {
      return rounds_.contacts.mayWrite(rounds_.loop.function, writer, field);
    };
    if (field == nullptr || std::ranges::none_of(rounds_.loop.operations(), writesField))
      return greatestOf(node.operands);
    return rounds_.roles.isToggle(*field) ? Change::Beat : Change::Count;
  }

  Change changeOfCalculation(const ssa::Node& node) const {
    const Change change = greatestOf(node.operands);
    if (change != Change::Count || node.opcode >= Opcode::i2l) return change;
    if (!function_.isConstant(node.operands.back())) return Change::Data;
    if (isBetween(node.opcode, Opcode::iadd, Opcode::dsub)) return Change::Count;
    const bool repeats = isBetween(node.opcode, Opcode::irem, Opcode::lrem) ||
                         isBetween(node.opcode, Opcode::iand, Opcode::land);
    return repeats ? Change::Beat : Change::Data;
  }

  bool isIdle(ssa::Value value) {
    const ssa::Node& node = function_[value];
    if (calculates(node)) return true;
    if (isFieldStore(node.opcode)) return isIdleStore(node);
    const Change change = greatestOf(node.operands);
    const Contact contact = rounds_.contacts.of(function_, value);
    if (isInvoke(node.opcode)) return change <= Change::Beat && isIdleCall(node, contact);
    if (change != Change::None) return false;
    return !contact.writes || contact.signals || (isArrayStore(node.opcode) && isGiven(node.operands.back()));
  }

  bool isGiven(ssa::Value value) const {
    return function_.isConstant(value) || function_[value].kind == ssa::NodeKind::Parameter;
  }

  bool isIdleStore(const ssa::Node& store) {
    const Field* field = rounds_.contacts.fieldOf(store);
    if (field == nullptr || (store.is(Opcode::putfield) && changes_[store.operands[0]] != Change::None))
      return false;
    if (rounds_.roles.isDummy(*field)) return true;
    const ssa::Value stored = store.operands.back();
    if (rounds_.calls.semantics().isHardwareField(rounds_.calls.program(), *field) ||
        rounds_.roles.isToggle(*field) || isGiven(stored))
      return changes_[stored] <= Change::Beat;

    // `while (angle >= 360) angle -= 360` is work, and `for (n = 0; n < 360; n += 2)` is not.
    const auto starts = [&](const ssa::Node& other) {
      return isFieldStore(other.opcode) && other.member() == store.member() && isGiven(other.operands.back());
    };
    rounds_.tallies.insert(field);
    const Update update = updateBy(code_, store);
    return update == Update::UnitStep ||
           (update == Update::ConstantStep && std::ranges::any_of(function_.nodes, starts));
  }

  bool isIdleCall(const ssa::Node& call, const Contact& contact) {
    if (contact.throws) return false;
    if (!contact.writes) return !contact.loops || call.type == Type::Void;
    if (rounds_.calls.semantics().intrinsic(call.member())) return contact.signals;
    const CallTargets& targets = rounds_.calls.targets(function_.method->owner, call.opcode, call.member());
    return std::ranges::all_of(targets.methods, [&](const Method* callee) {
      if (!rounds_.callees.insert(callee).second) return true;
      const auto built = rounds_.calls.functions()->of(*callee);
      if (!built || rounds_.calls.isRecursive(*callee)) return false;
      const LoopValues whole(built->function, built->flow, noLoop);
      return IdleCode(rounds_, whole).check();
    });
  }

  bool hasIdleExit(ssa::BlockId block) {
    const ssa::Exit& exit = function_.blocks[block].exit;
    if (isReturn(exit.opcode)) return true;
    const Change change = greatestOf(exit.operands);
    const auto leaves = [&](LoopId loop) {
      return std::ranges::any_of(
          exit.edges, [&](const ssa::Edge& edge) { return !code_.flow.loops.contains(loop, edge.target); });
    };
    if (change == Change::Count && leaves(code_.flow.loops.loopOf(block))) {
      rounds_.endsByCount |= leaves(code_.id);
      for (const ssa::Value operand : exit.operands) addCounters(operand);
    } else if (change != Change::None) {
      rounds_.countMatters = true;
    }
    return change != Change::Data;
  }

  void addCounters(ssa::Value tested) {
    if (changes_[tested] != Change::Count) return;
    rounds_.counters.insert(rounds_.contacts.fieldOf(function_[tested]));
    for (const ssa::Value operand : function_[tested].operands) addCounters(operand);
  }

  /// Of the values that the code after the loop uses.
  Change changeOfResults() const {
    Change change = Change::None;
    const auto use = [&](ssa::Value value) { change = std::max(change, changes_[value]); };
    for (const ssa::BlockId block : code_.flow.order) {
      if (!code_.contains(block)) forEachUse(function_, block, use);
      for (const ssa::Edge& edge : function_.blocks[block].exit.edges) {
        if (!code_.contains(edge.target)) std::ranges::for_each(edge.arguments, use);
      }
    }
    return change;
  }

  Rounds& rounds_;
  const LoopValues& code_;
  const ssa::Function& function_;
  std::vector<Change> changes_;
};

}  // namespace

bool isIdleLoop(const CallGraph& calls, const Contacts& contacts, const FieldRoles& roles,
                const LoopValues& loop) {
  Rounds rounds{calls, contacts, roles, loop};
  if (!IdleCode(rounds, loop).check() || !rounds.endsByCount) return false;
  // A tally of all rounds says nothing new. One of some rounds does, and so does a quotient beside its
  // remainder.
  return !rounds.countMatters || std::ranges::all_of(rounds.tallies, [&](const Field* field) {
    return rounds.counters.contains(field);
  });
}

}  // namespace jopt
