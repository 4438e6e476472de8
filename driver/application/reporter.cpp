#include "driver/application/reporter.h"

#include <fmt/format.h>

#include "analysis/reach/roots.h"
#include "classfile/store.h"
#include "driver/cli/quantities.h"
#include "report/document.h"
#include "report/numbers.h"
#include "report/observed_calls.h"
#include "report/schedule_report.h"
#include "report/summary.h"
#include "support/error.h"
#include "targets/linker/linker.h"
#include "wcet/results/assumptions.h"

namespace jopt {
namespace {

bool jsonReplacesBaseline(const Arguments& arguments) {
  std::error_code absent;
  return arguments.has("json") && equivalent(*arguments.path("json"), *arguments.path("baseline"), absent);
}

/// From half the target's cache to four times it, in blocks of the same size.
std::vector<CacheVariant> boundsWithOtherCaches(const Application& application) {
  const MethodCache& cache = application.target.cache();
  std::vector<CacheVariant> variants;
  if (cache.blocks == 0 || application.usage.entries.empty()) return variants;
  for (const unsigned halves : {1, 2, 4, 8}) {
    CacheVariant variant{cache.bytes * halves / 2, cache.blocks * halves / 2};
    try {
      const Target other = application.target.with(
          {fmt::format("cache-bytes={}", variant.bytes), fmt::format("cache-blocks={}", variant.blocks)});
      for (const EntryBound& entry : boundEntries(application.program, other, application.usage)) {
        variant.bounds.push_back(entry.bound);
      }
    } catch (const BadInput&) {
      continue;  // The processor cannot be built with that cache.
    }
    variants.push_back(std::move(variant));
  }
  return variants;
}

}  // namespace

Options Reporter::options() {
  return {deadlineOption,
          profileOption,
          jsonOption,
          htmlOption,
          {"baseline", "FILE", "Show what changed since this earlier JSON report."},
          {"tolerance", "AMOUNT", "How far a bound may rise over the baseline, as a time or a percentage."}};
}

Reporter::Reporter(Invocation& invocation, const Application& application, std::string command)
    : invocation_(invocation),
      application_(application),
      profile_(loadProfile(invocation, application.program)) {
  const Arguments& arguments = invocation.arguments();
  page_ = {.command = std::move(command), .sourcePaths = arguments.searchPath("source-path")};
  if (profile_ && arguments.has("html")) {
    for (const MemberRef& entry : application.usage.entries) {
      PathNode calls = observedCalls(*profile_, application.program, application.target, entry);
      if (calls.calls != 0) page_.observations.push_back({std::move(calls)});
    }
  }
  if (const auto file = arguments.path("baseline")) baseline_.emplace(*file);
  if (const auto typed = arguments.value("tolerance")) {
    if (!baseline_) throw BadInput("--tolerance needs a --baseline");
    const auto cycles = parseCycles(*typed, application.target.clockHertz());
    const auto percentage = parsePercentage(*typed);
    if (!cycles && !percentage) {
      throw BadInput(
          fmt::format("--tolerance {}: expected an amount such as 2%, 100 (cycles) or 5us", *typed));
    }
    tolerance_ = {cycles.value_or(0), percentage.value_or(0)};
  }
  invocation.outputs().checkDepfileAhead();
}

BoundOptions Reporter::detail() const {
  const bool hasPage = invocation_.arguments().has("html");
  return {.path = true,
          .criticality = hasPage,
          .rivalPaths = hasPage || invocation_.wantsJson(),
          .locks = true,
          .allocation = true};
}

void Reporter::report(Findings findings, const std::string& preface, const std::string& postscript) {
  const Setting setting = application_.setting();
  if (baseline_) findings.comparison = baseline_->compare(setting, findings.bounds);
  std::vector<std::string> failures = regressionsIn(findings);
  // Otherwise a second try would pass, against the very bounds that failed.
  const bool keepsBaseline = !failures.empty() && jsonReplacesBaseline(invocation_.arguments());
  if (invocation_.wantsJson() && !keepsBaseline) invocation_.writeJson(documentOf(setting, findings));
  if (invocation_.arguments().has("html")) {
    page_.cacheVariants = boundsWithOtherCaches(application_);
    invocation_.writeTo("html", pageOf(setting, findings, page_));
  }

  warnOfIdleFacts(findings);
  warnOfDeepStacks(findings);
  const std::string summary = invocation_.outputs().takeStandardOutput() ? "" : summaryOf(setting, findings);
  // In one piece, or a reader that wants only the first line would end jopt before its outputs appear.
  invocation_.print(preface + summary + postscript);

  for (std::string& miss : missedDeadlines(setting, findings.bounds)) failures.push_back(std::move(miss));
  if (!failures.empty()) throw DemandNotMet(fmt::to_string(fmt::join(failures, "\n")));
}

std::vector<std::string> Reporter::regressionsIn(const Findings& findings) const {
  std::vector<std::string> regressions;
  if (!tolerance_) return regressions;
  if (findings.comparison->changes.empty()) throw BadInput("the baseline has none of the entries");
  for (const auto& [bound, causes] : findings.comparison->changes) {
    const __uint128_t allowed =
        tolerance_->cycles + __uint128_t{bound.before} * tolerance_->hundredthsOfPercent / 10000;
    if (bound.after <= bound.before + allowed) continue;
    regressions.push_back(fmt::format("the bound of {} rose from {} to {} cycles ({}), past the tolerance",
                                      bound.name, bound.before, bound.after,
                                      asChange(bound.before, bound.after)));
  }
  return regressions;
}

/// Only of those in files: an annotation serves other entries and other programs too.
void Reporter::warnOfIdleFacts(const Findings& findings) const {
  if (findings.bounds.empty()) return;
  std::set<FactSource> idle(application_.fileFacts.begin(), application_.fileFacts.end());
  for (const EntryBound& bound : findings.optimization ? findings.boundsBefore() : findings.bounds) {
    for (const FactSource& used : bound.facts) idle.erase(used);
  }
  if (idle.empty()) return;
  invocation_.diagnostics().warn(fmt::format(
      "{}: no effect, since no entry gets there or a tighter bound is known", listOfSources(idle)));
}

void Reporter::warnOfDeepStacks(const Findings& findings) const {
  const unsigned available = application_.target.limits().stackWords;
  for (const EntryBound& entry : findings.bounds) {
    if (entry.stack.words > available)
      invocation_.diagnostics().warn(
          stackProblem(displayName(entry.method), entry.stack, application_.target));
  }
}

void writeRunPage(Invocation& invocation, const Application& application, const Profile& profile,
                  std::span<const Measurement> measurements) {
  PageContent page{.command = "run", .sourcePaths = invocation.arguments().searchPath("source-path")};
  for (const Measurement& entry : measurements) {
    page.observations.push_back(
        {observedCalls(profile, application.program, application.target, entry.method), entry});
  }
  std::vector<EntryBound> bounds;
  if (measurements.empty()) {
    const Class* mainClass = application.program.findClass(application.usage.mainClass);
    const Method* main = mainClass != nullptr ? mainOf(application.program, *mainClass) : nullptr;
    // The runtime's boot code calls it, and would hide it among the initialisers.
    if (main != nullptr && hasRuntime(application.program, application.target))
      page.observations.push_back(
          {observedCalls(profile, application.program, application.target, main->ref())});
    for (PathNode& root : observedRoots(profile, application.program, application.target))
      page.observations.push_back({std::move(root)});
  } else {
    try {
      bounds = boundEntries(application.program, application.target, application.usage,
                            {.path = true, .criticality = true, .rivalPaths = true, .locks = true});
    } catch (const NoBound&) {
      invocation.diagnostics().warn("the page shows no bounds, since not every entry has one");
    }
  }
  const Findings findings{.bounds = bounds, .codeSize = writtenCodeSize(application.program)};
  invocation.writeTo("html", pageOf(application.setting(), findings, page));
}

}  // namespace jopt
