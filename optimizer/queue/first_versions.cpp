#include "optimizer/queue/first_versions.h"

#include <algorithm>

#include "classfile/model/names.h"
#include "classfile/verify/verifier.h"
#include "ir/editing/editing.h"
#include "ir/editing/facts.h"
#include "ir/ssa/frequency.h"
#include "optimizer/context/lifetimes.h"
#include "optimizer/goals/probabilities.h"
#include "optimizer/queue/legality.h"
#include "optimizer/queue/trial.h"
#include "support/parallel.h"

namespace jopt {
namespace {

constexpr std::string_view cleanUpKind = "clean-up";

void logKeptCode(DecisionLog& log, MethodId id, const Method& method, const std::string& reason) {
  log.record(
      {id, cleanUpKind},
      {std::string(cleanUpKind), method.ref(), method.code->instructions.front().origin, {}, false, reason});
}

/// What the method's own code proves holds in any program, and later rewrites may hide it from the analysis.
void noteDerivedBounds(ssa::Function& function) {
  const ssa::ControlFlow flow(function);
  if (flow.loops.loops().empty()) return;
  // A higher bound tends to come from a type's range, and says little of a run.
  constexpr std::uint64_t mostExpected = 1024;
  const FunctionValues values(function, flow, nullptr);
  for (LoopId loop = 0; loop < flow.loops.loops().size(); ++loop) {
    const ssa::BlockId id = flow.loops[loop].header;
    ssa::Block& header = function.blocks[id];
    const std::optional<std::uint64_t> derived = values.maxBackEdges(loop);
    if (!header.expectedBackEdges && derived && *derived <= mostExpected) header.expectedBackEdges = derived;
    const Origin origin = header.exit.origin;
    if (derived) boundLoop(function, id, *derived, {origin.file(), origin.line(), true});
  }
}

}  // namespace

std::vector<std::shared_ptr<const Version>> firstVersions(const Context& context,
                                                          const OptimizerOptions& options,
                                                          const std::vector<EntryBound>& bounds,
                                                          const RunsByMethod& runs, DecisionLog& log,
                                                          OptimizerResult& result) {
  std::map<MemberRef, std::vector<const MethodTiming*>> timings;
  for (const EntryBound& entry : bounds) {
    for (const MethodTiming& timing : entry.methods) timings[timing.method].push_back(&timing);
  }
  const NamePatterns untouched(options.untouchedPatterns);
  const std::vector<const Method*>& methods = context.calls.methods();
  std::vector<std::shared_ptr<const Version>> versions(methods.size());
  std::vector<std::string> reasons(methods.size());
  std::vector<char> isRepresented(methods.size());

  parallelFor(methods.size(), [&](std::size_t id) {
    const Method& method = *methods[id];
    const auto timing = timings.find(method.ref());
    if (!method.code || (timing == timings.end() && context.program.findClass(method.owner)->isFromJdk))
      return;
    const bool isOnPath = options.objective == Objective::Worst && timing != timings.end();
    std::optional<ssa::Function> function;
    if (const auto built = context.calls.functions()->of(method)) function = built->function;
    // Only the bounds of entries are worked out again.
    if (bounds.empty()) context.calls.functions()->forget(method);
    reasons[id] = untouched.matches(method.ref())
                      ? "--no-optimize names it"
                      : reasonToKeepCode(context, method, function ? &*function : nullptr);
    if (const auto kept = options.keptFromBefore.find(method.ref()); kept != options.keptFromBefore.end())
      reasons[id] = kept->second;
    if (options.miscompiled.contains(method.ref()))
      reasons[id] = "the self-check found that its new code differs";
    if (function) {
      attachFacts(*function, *method.code);
      if (isOnPath) expectWorstCase(*function, timing->second);
      if (reasons[id].empty()) {
        noteDerivedBounds(*function);
        noteHolds(*function);
      }
      const ssa::ControlFlow flow(*function);
      isRepresented[id] = static_cast<char>(flow.loops.isReducible());
      estimateProbabilities(*function, flow);
      const auto ran = runs.find(&method);
      if (!isOnPath && ran != runs.end() && ran->second.counts) expectProfile(*function, *ran->second.counts);
    }
    MethodPrice price(context, method, keepCode(method, function ? &*function : nullptr), isOnPath);
    versions[id] = std::make_shared<const Version>(
        Version{reasons[id].empty() ? std::make_shared<const ssa::Function>(std::move(*function)) : nullptr,
                method.code, std::move(price), false, reasons[id]});
  });

  for (MethodId id = 0; id < methods.size(); ++id) {
    if (!versions[id] || !context.program.classes().contains(methods[id]->owner)) continue;
    ++result.methods;
    if (isRepresented[id] == 0) ++result.methodsNotRepresented;
    if (!reasons[id].empty()) logKeptCode(log, id, *methods[id], reasons[id]);
  }
  return versions;
}

void shrinkMethods(const Context& context, MethodTable& table, Steering& steering, History& history,
                   DecisionLog& log, bool atAnyCost) {
  std::vector<TrialOutcome> outcomes(table.size(), std::string());
  parallelFor(table.size(), [&](std::size_t id) {
    if (!table.isLive(id) || !table.version(id)->function) return;
    outcomes[id] = tryCandidate(context, table, steering, id, nullptr, Aim::Size);
    const auto* trial = std::get_if<Trial>(&outcomes[id]);
    if (const auto failure =
            trial ? verify(context.program, table.method(id), *trial->version->code) : std::nullopt)
      outcomes[id] = "the result would not verify: " + failure->reason;
  });

  for (MethodId id = 0; id < table.size(); ++id) {
    const std::shared_ptr<const Version> current = table.version(id);
    if (!current || !current->function) continue;
    if (const auto* refusal = std::get_if<std::string>(&outcomes[id])) {
      if (!refusal->empty()) logKeptCode(log, id, table.method(id), *refusal);
      // Candidates need a clean function, and this one cannot be turned back into code.
      table.replace(
          id, std::make_shared<const Version>(Version{nullptr, current->code, current->price, false,
                                                      refusal->empty() ? "nothing calls it" : *refusal}));
      continue;
    }
    const Trial& trial = std::get<Trial>(outcomes[id]);
    const bool isTuned = trial.version->isTuned && current->price.ownCycles <= trial.version->price.ownCycles;
    table.replace(id, std::make_shared<const Version>(
                          Version{trial.version->function, current->code, current->price, isTuned}));
    const bool isBetter = trial.version->price.bytes < current->price.bytes &&
                          (atAnyCost || steering.weightOf(id) <= 0 || steering.gainOf(id, trial) >= 0);
    if (isBetter && history.reserveStack(id, *trial.version))
      history.take({id, table.version(id), trial.version, {id, cleanUpKind}});
  }
}

}  // namespace jopt
