#include "optimizer/queue/checked_passes.h"

#include "analysis/calls/unknowns.h"
#include "classfile/store.h"
#include "optimizer/checking/self_check.h"
#include "optimizer/queue/rounds.h"
#include "wcet/wcet.h"

namespace jopt {

bool CheckedPasses::run(std::uint64_t sizeLimit, const std::shared_ptr<ssa::FunctionCache>& functions,
                        const RunsByMethod& runs) {
  for (;;) {
    Context context(program_, target_, usage_, options_.disabledKinds, functions);
    if (passes_ == 0 && differing_.empty()) warnAboutUnknowns(context.calls, diagnostics_);
    context.verifiesEachPass = options_.verifyEachPass;
    OptimizerResult pass{.sizeBefore = writtenCodeSize(program_), .sizeLimit = sizeLimit};
    if (!usage_.entries.empty()) pass.before = boundEntries(target_, context);
    context.values.dropCode();
    const SelfCheck check(program_, context, target_);
    const Absorptions absorbed = runRounds(program_, context, options_, pass.before, runs, pass);
    if (options_.checksItself && !accept(check.run(absorbed))) {
      check.restoreInput();
      continue;
    }
    for (const auto& [method, reason] : context.keptTimes)
      options_.keptFromBefore.try_emplace(method->ref(), reason);
    const bool gains = !std::ranges::equal(
        pass.curve.back().bounds, pass.curve.front().bounds,
        [](std::uint64_t after, std::uint64_t before) { return before - before / 200 <= after; });
    add(std::move(pass));
    return gains;
  }
}

bool CheckedPasses::accept(std::vector<MethodVerdict> verdicts) {
  const bool agree = countOf(verdicts, symbolic::Verdict::Differs) == 0;
  for (MethodVerdict& verdict : verdicts) {
    if (verdict.comparison.verdict == symbolic::Verdict::Differs) {
      options_.miscompiled.insert(verdict.method);
      differing_.push_back(std::move(verdict));
    } else if (agree) {
      MethodVerdict& weakest = weakest_.try_emplace(verdict.method, verdict).first->second;
      if (verdict.comparison.verdict > weakest.comparison.verdict) weakest = std::move(verdict);
    }
  }
  return agree;
}

/// What a pass turned down is tried again by the next, which has the last word on it.
void CheckedPasses::add(OptimizerResult pass) {
  if (passes_++ == 0)
    std::tie(result_.methods, result_.methodsNotRepresented) =
        std::pair(pass.methods, pass.methodsNotRepresented);
  result_.curve.insert(result_.curve.end(), pass.curve.begin(), pass.curve.end());
  const auto subjectOf = [](const Decision& decision) {
    return std::tie(decision.kind, decision.method, decision.subject);
  };
  std::set<std::tuple<std::string, MemberRef, std::string>> again;
  for (const Decision& decision : pass.decisions) again.insert(subjectOf(decision));
  std::erase_if(result_.decisions, [&](const Decision& decision) {
    return !decision.applied && again.contains(subjectOf(decision));
  });
  std::ranges::move(pass.decisions, std::back_inserter(result_.decisions));
}

void CheckedPasses::finish() {
  CurvePoint input{result_.sizeBefore};
  for (const EntryBound& entry : result_.before) input.bounds.push_back(entry.bound);
  result_.curve.front() = std::move(input);
  if (!options_.checksItself) return;
  warnOfDifferences(differing_, diagnostics_);
  result_.checked = std::move(differing_);
  for (auto& [method, verdict] : weakest_) {
    if (!options_.miscompiled.contains(method) && program_.resolveMethod(method) != nullptr)
      result_.checked->push_back(std::move(verdict));
  }
}

}  // namespace jopt
