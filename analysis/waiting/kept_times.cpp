#include "analysis/waiting/kept_times.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <unordered_set>
#include <vector>

#include "analysis/values/function_values.h"
#include "analysis/waiting/idle_loops.h"
#include "analysis/waiting/short_calculations.h"
#include "analysis/waiting/time_outs.h"
#include "analysis/waiting/waiting_loops.h"
#include "classfile/model/names.h"
#include "ir/graph/cfg.h"
#include "ir/ssa/delay_loops.h"

namespace jopt {
namespace {

using Reasons = std::unordered_map<const Method*, std::string>;

/// Looks at the loops of one method.
class TimeKeeper {
 public:
  TimeKeeper(const CallGraph& calls, const Contacts& contacts, const FieldRoles& roles,
             const ProgramValues& values, const ssa::BuiltFunction& built, Reasons& reasons)
      : calls_(calls),
        contacts_(contacts),
        roles_(roles),
        values_(values),
        function_(built.function),
        method_(*function_.method),
        flow_(built.flow),
        reasons_(reasons) {}

  void run() {
    const std::vector<LoopInduction> inductions = findInductions(function_, flow_);
    for (LoopId loop = 0; loop < inductions.size(); ++loop) examine(loop, inductions[loop]);
    keepDroppedCalculations();
    const std::optional<RecursionBound>& recursion = method_.code->facts.recursion;
    if (recursion && contactOf(flow_.order).readsDevice) keep(flow_.order, "a recursion that may wait");
  }

 private:
  void examine(LoopId loop, const LoopInduction& induction) {
    const LoopValues inLoop(function_, flow_, loop);
    const std::optional<Wait> wait = findWait(contacts_, inLoop, induction);
    const std::vector<Vertex>& blocks = flow_.loops[loop].vertices;
    const ssa::Block& header = function_.blocks[blocks.front()];
    if (const FactSource* fact = wait ? factThatCounts(loop) : nullptr) {
      const std::string what =
          fmt::format("a loop that waits, whose rounds {} counts; `loop time` would free it", fact->place());
      keep(blocks, what);
      keepWayTo(loop, *wait, what);
      return;
    }
    const Contact contact = contactOf(blocks);
    if (ssa::onlyCounts(function_, flow_.loops[loop]) && !contact.writes && (wait || !contact.throws)) {
      keep(blocks, wait ? "a time-out that counts rounds" : "a delay loop");
    } else if (wait && !isOfPlatform() && isTimeOut(contacts_, roles_, inLoop)) {
      keep(blocks, "a time-out that counts rounds");
    } else if (contact.writes && !contact.runsEntry && isIdleLoop(calls_, contacts_, roles_, inLoop)) {
      keep(blocks, "a delay loop, whose writes lead to no result");
    } else if (header.isDelayLoop &&
               (!wait || std::ranges::count(method_.code->facts.loopTimes, header.instruction,
                                            &LoopTime::header) == 0)) {
      keep(blocks, "a delay loop");
    }
  }

  /// The collector and the collections walk shared data, but give up on nothing.
  bool isOfPlatform() const {
    return calls_.semantics().isRuntimeClass(method_.owner) || method_.owner.view().starts_with("java/");
  }

  /// A delay may return some sum, so that no compiler drops it. Its callers give it away by not using that.
  void keepDroppedCalculations() {
    const std::vector<unsigned> uses = ssa::useCounts(function_, flow_);
    for (const ssa::BlockId block : flow_.order) {
      for (const ssa::Value value : function_.blocks[block].body) {
        if (uses[value] != 0 || function_[value].type == Type::Void || !isInvoke(function_[value].opcode))
          continue;
        const Contact call = contacts_.of(function_, value);
        if (!call.loops || call.readsHeap || call.writes || call.throws || call.senses()) continue;
        const auto isWork = [&](const Method* callee) {
          return isShortCalculation(calls_, values_, *callee);
        };
        if (!std::ranges::all_of(calls_.targets(method_.owner, function_[value].asInstruction()).methods,
                                 isWork))
          keepCalleesOf(value, "a call that can only be a delay");
      }
    }
  }

  Contact contactOf(std::span<const ssa::BlockId> blocks) const {
    Contact contact;
    for (const ssa::BlockId block : blocks) {
      for (const ssa::Value value : function_.blocks[block].body) contact |= contacts_.of(function_, value);
    }
    return contact;
  }

  /// A stated fact that more rounds of the loop could break, or null.
  const FactSource* factThatCounts(LoopId loop) const {
    const InstructionIndex header = function_.blocks[flow_.loops[loop].header].instruction;
    const Cfg cfg(*method_.code);
    const LoopTree loops(cfg.graph());
    const LoopId inCode = loops.loopOf(cfg.blockOf(header));
    const auto isInLoop = [&](InstructionIndex at) {
      return at != noInstruction && loops.contains(inCode, cfg.blockOf(at));
    };
    const std::optional<std::uint64_t> derived =
        FunctionValues(function_, flow_, &values_).maxBackEdges(loop);
    for (const FlowBound& fact : method_.code->facts.bounds) {
      const bool isOfLoop = fact.counts(FlowBound::Counted::BackEdges, header);
      const std::optional<std::uint64_t> count = plainCountOf(fact.limit);
      const bool isProved =
          fact.source.derived || (isOfLoop && fact.scope == header && derived && count && *derived <= *count);
      const bool spansRounds = fact.scope == header ? !fact.perIteration : !isInLoop(fact.scope);
      const auto repeats = [&](InstructionIndex place) {
        return place == header ? isOfLoop : isInLoop(place);
      };
      if (!isProved && spansRounds && std::ranges::any_of(fact.places, repeats)) return &fact.source;
    }
    return nullptr;
  }

  void keep(std::span<const ssa::BlockId> blocks, const std::string& what) {
    reasons_[&method_] = "it has " + what;
    for (const ssa::BlockId block : blocks) {
      for (const ssa::Value value : function_.blocks[block].body) keepCalleesOf(value, what);
    }
  }

  /// What runs between the start of a wait and its loop shortens the loop.
  void keepWayTo(LoopId loop, const Wait& wait, const std::string& what) {
    std::vector<bool> leadsToLoop(function_.blocks.size());
    leadsToLoop[flow_.loops[loop].header] = true;
    for (auto block = flow_.order.rbegin(); block != flow_.order.rend(); ++block) {
      if (std::ranges::any_of(flow_.graph.successors(*block), [&](Vertex next) {
            return leadsToLoop[next] && !flow_.loops.isBackEdge(*block, next);
          }))
        leadsToLoop[*block] = true;
    }
    std::vector<bool> hasStarted(function_.blocks.size());
    for (const ssa::BlockId block : flow_.order) {
      bool isUnderWay = std::ranges::any_of(flow_.graph.predecessors(block),
                                            [&](Vertex before) { return hasStarted[before]; });
      for (const ssa::Value value : function_.blocks[block].body) {
        isUnderWay = isUnderWay || std::ranges::count(wait.starts, value) != 0;
        if (isUnderWay && liesBefore(block, loop, leadsToLoop)) keepCalleesOf(value, what);
      }
      hasStarted[block] = isUnderWay;
    }
  }

  /// An earlier loop lies before it as a whole.
  bool liesBefore(ssa::BlockId block, LoopId loop, const std::vector<bool>& leadsToLoop) const {
    const ssa::BlockId header = flow_.loops[loop].header;
    for (LoopId around = flow_.loops.loopOf(block); !flow_.loops.contains(around, header);
         around = flow_.loops[around].parent)
      block = flow_.loops[around].header;
    return leadsToLoop[block];
  }

  /// With the handlers of software bytecodes.
  void keepCalleesOf(ssa::Value value, const std::string& what) {
    if (function_[value].kind != ssa::NodeKind::Operation) return;
    std::vector<const Method*> pending =
        calls_.targets(method_.owner, function_[value].asInstruction()).methods;
    while (!pending.empty()) {
      const Method* callee = pending.back();
      pending.pop_back();
      if (!keptCallees_.insert(callee).second) continue;
      reasons_.try_emplace(
          callee, fmt::format("its time counts in {}, which has {}", displayName(method_.ref()), what));
      std::ranges::copy(calls_.callees(*callee), std::back_inserter(pending));
    }
  }

  const CallGraph& calls_;
  const Contacts& contacts_;
  const FieldRoles& roles_;
  const ProgramValues& values_;
  const ssa::Function& function_;
  const Method& method_;
  const ssa::ControlFlow& flow_;
  Reasons& reasons_;
  std::unordered_set<const Method*> keptCallees_;
};

}  // namespace

Reasons methodsThatKeepTheirTime(const CallGraph& calls, const Effects& effects,
                                 const ProgramValues& values) {
  Reasons reasons;
  if (!calls.semantics().timeIsObservable()) return reasons;
  const Contacts contacts(calls, effects);
  const FieldRoles roles(calls, contacts);
  for (const Method* method : calls.methods()) {
    if (const auto built = calls.functions()->of(*method))
      TimeKeeper(calls, contacts, roles, values, *built, reasons).run();
  }
  return reasons;
}

}  // namespace jopt
