#include "schedule/tasks/constant_threads.h"

#include <array>
#include <set>
#include <tuple>

#include "analysis/calls/method_starts.h"
#include "analysis/values/context/context_values.h"
#include "ir/graph/cfg.h"
#include "ir/graph/closure.h"
#include "ir/graph/loops.h"

namespace jopt {
namespace {

using Methods = std::unordered_set<const Method*>;
/// Each priority, with its period and its offset.
using Timings = std::set<std::array<std::int64_t, 3>>;

/// Counts the calls below one root that make or place a thread.
class ThreadCalls {
 public:
  /// Empty if the number of calls, or a number that one passes, is not known.
  using Count = std::optional<std::size_t>;

  ThreadCalls(const Analyses& analyses, const ThreadContract& contract, const Methods& leading,
              const Method& root, Timings& timings)
      : contract_(contract), leading_(leading), contexts_(analyses.values, root), timings_(timings) {}

  Count below(ContextId context) {
    if (!leading_.contains(&contexts_.method(context))) return 0;
    // A recursion finds its own count still empty.
    const auto [known, isNew] = counts_.try_emplace(context);
    if (isNew) known->second = count(context);
    return known->second;
  }

 private:
  bool makesMainThread(ContextId caller, InstructionIndex call, ContextId callee) const {
    return contract_.isConstructor(contexts_.method(callee)) &&
           !contexts_.operand(caller, call, 1).maybeObject;
  }

  Count countConstructor(ContextId context) {
    for (const std::vector<ValueInfo>& arguments : contexts_.argumentLists(context)) {
      const auto priority = arguments[2].range.constant();
      const auto period = arguments[3].range.constant();
      const auto offset = arguments[4].range.constant();
      if (!priority || !period || !offset) return std::nullopt;
      if (arguments[1].maybeObject) timings_.insert({*priority, *period, *offset});
    }
    return 1;
  }

  Count countPlacement(ContextId context) const {
    for (const std::vector<ValueInfo>& arguments : contexts_.argumentLists(context)) {
      if (!arguments[1].range.constant()) return std::nullopt;
    }
    return 1;
  }

  Count count(ContextId context) {
    const Method& method = contexts_.method(context);
    if (contract_.isConstructor(method)) return countConstructor(context);
    if (contract_.place.matches(method.ref())) return countPlacement(context);
    const Cfg cfg(*method.code);
    const LoopTree loops(cfg.graph());
    std::size_t total = 0;
    for (InstructionIndex at = 0; at < method.code->instructions.size(); ++at) {
      if (!contexts_.isReachable(context, at)) continue;
      for (const ContextId callee : contexts_.callees(context, at)) {
        if (makesMainThread(context, at, callee)) continue;
        const Count calls = below(callee);
        if (!calls || (*calls != 0 && loops.loopOf(cfg.blockOf(at)) != noLoop)) return std::nullopt;
        total += *calls;
      }
    }
    return total;
  }

  const ThreadContract& contract_;
  const Methods& leading_;
  ContextValues contexts_;
  Timings& timings_;
  std::map<ContextId, Count> counts_;
};

}  // namespace

bool hasConstantThreads(const Analyses& analyses, const ThreadContract& contract, const Mission& mission) {
  const CallGraph& calls = analyses.calls;
  Methods leading;
  for (const Method* method : calls.methods()) {
    if (contract.isConstructor(*method) || contract.place.matches(method->ref()))
      addClosure(leading, *method, [&](const Method& callee) { return calls.callers(callee); });
  }
  const Method* main = MethodStarts(calls).main();
  if (main == nullptr) return false;
  std::size_t total = 0;
  Timings timings;
  for (const Method* root : leading) {
    if (root != main && !root->isClassInitialiser()) continue;
    const ThreadCalls::Count count = ThreadCalls(analyses, contract, leading, *root, timings).below(0);
    if (!count) return false;
    total += *count;
  }
  std::set<std::tuple<std::optional<std::int32_t>, std::uint64_t, std::uint64_t>> seen;
  for (const Task& thread : mission.threads) seen.emplace(thread.priority, thread.period, thread.offset);
  return total == mission.threads.size() + mission.placements && timings.size() == seen.size();
}

}  // namespace jopt
