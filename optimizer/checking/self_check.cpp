#include "optimizer/checking/self_check.h"

#include <fmt/core.h>

#include "analysis/reach/reachability.h"
#include "classfile/model/listing.h"
#include "ir/graph/closure.h"
#include "optimizer/checking/program_facts.h"
#include "support/memory.h"
#include "support/parallel.h"

namespace jopt {
namespace {

/// Each method of firmware gets the whole effort, but for the runtime's, which are the same in every program.
/// Those of a library for a JVM, which may be thousands, share that of a few.
symbolic::Effort effortFor(const Method& method, std::size_t methods, const Target& target) {
  const std::int64_t ofFirmware = target.semantics().isRuntimeClass(method.owner) ? 6 : 1;
  const std::int64_t share = target.traits().timingIsExact
                                 ? ofFirmware
                                 : std::clamp<std::int64_t>(static_cast<std::int64_t>(methods) / 40, 1, 100);
  return {.inputs = share < 10 ? 12U : 3U,
          .stepsForRun = 2'000'000 / (share * share) + 4'000,
          .stepsForInputs = 4'000'000 / (share * share) + 20'000,
          .stepsForPaths = 200'000 / share + 8'000,
          .rounds = share < 10 ? 12U : 2U,
          .workForSolver = 1'000'000 / share + 30'000,
          .workForQuestion = static_cast<unsigned>(130'000 / share + 20'000),
          .afterIsNoSlower = true};
}

}  // namespace

SelfCheck::SelfCheck(Program& program, const Analyses& analyses, const Target& target)
    : program_(program), analyses_(analyses), target_(target) {
  for (const auto& [name, type] : program.classes()) {
    for (const Method& method : type.methods) input_.emplace(&method, method.code);
  }
}

MethodVerdict SelfCheck::check(const Method& method, const Absorptions& absorbed,
                               const symbolic::Effort& effort) const {
  std::unordered_set<const Method*> followed;
  addClosure(followed, method, [&](const Method& host) {
    const auto found = absorbed.find(&host);
    return found == absorbed.end() ? std::span<const Method* const>() : std::span(found->second);
  });
  const auto codeToFollow = [&](const Method& callee) -> const Code* {
    if (&callee == &method || !followed.contains(&callee)) return nullptr;
    const auto original = input_.find(&callee);
    return (original == input_.end() ? callee.code : original->second).get();
  };
  const Code& before = *input_.at(&method);
  ProgramFacts facts(analyses_, target_, ProgramFacts::Trust::Analyses);
  MethodVerdict verdict{method.ref(), compare({program_, method, before, codeToFollow},
                                              {program_, method, *method.code, codeToFollow}, facts, effort)};
  if (const std::optional<symbolic::Difference>& difference = verdict.comparison.difference) {
    verdict.reproducer =
        fmt::format("{} for {}, {}\nThe input {}:\n{}The output {}:\n{}", fullName(method.ref()),
                    target_.name(), textOfInput(*difference), difference->before, listingOf(before),
                    difference->after, listingOf(*method.code));
  }
  return verdict;
}

std::vector<MethodVerdict> SelfCheck::run(const Absorptions& absorbed) const {
  const Reachability reach(program_, analyses_.calls.semantics(), analyses_.calls.usage());
  std::vector<const Method*> changed;
  for (const auto& [name, type] : program_.classes()) {
    for (const Method& method : type.methods) {
      const auto original = input_.find(&method);
      if (original != input_.end() && original->second != method.code && reach.isReachable(method))
        changed.push_back(&method);
    }
  }
  // The solver's tables are too large for the gaps that the trials have left.
  releaseFreedMemory();
  std::vector<MethodVerdict> verdicts(changed.size());
  parallelFor(changed.size(), [&](std::size_t i) {
    verdicts[i] = check(*changed[i], absorbed, effortFor(*changed[i], changed.size(), target_));
  });
  return verdicts;
}

void SelfCheck::restoreInput() const {
  for (auto& [name, type] : program_.classes()) {
    type.methods.remove_if([&](const Method& method) { return !input_.contains(&method); });
    for (Method& method : type.methods) method.code = input_.at(&method);
  }
}

void warnOfDifferences(std::span<const MethodVerdict> differing, Diagnostics& diagnostics) {
  if (differing.empty()) return;
  for (const MethodVerdict& verdict : differing) {
    diagnostics.warn(fmt::format("{} keeps its code, since jopt's new code for it was wrong: {}",
                                 displayName(verdict.method), verdict.comparison.reason));
  }
  const auto lengthOfReproducer = [](const MethodVerdict& verdict) { return verdict.reproducer.size(); };
  diagnostics.warn("the output is not affected, but this is a fault in jopt. Please send this in:\n" +
                   std::ranges::min_element(differing, {}, lengthOfReproducer)->reproducer);
}

}  // namespace jopt
