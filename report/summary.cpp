#include "report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "report/hot_spots.h"
#include "report/loop_costs.h"
#include "report/numbers.h"
#include "report/table.h"
#include "report/verdict_report.h"

namespace jopt {
namespace {

// So that a summary fits one screen.
constexpr std::size_t methodsInSummary = 5;
constexpr std::size_t linesInSummary = 5;
constexpr std::size_t loopsInSummary = 3;
constexpr std::size_t locksInSummary = 3;

std::string paragraphs(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) {
    if (!part.empty()) text.append(text.empty() ? "" : "\n").append(part);
  }
  return text;
}

std::string marginOf(std::uint64_t bound, std::uint64_t deadline) {
  if (bound > deadline) return fmt::format("missed by {}", withSeparators(bound - deadline));
  return fmt::format("{} ({})", withSeparators(deadline - bound), asShare(deadline - bound, deadline));
}

std::string boundTable(const Setting& setting, std::span<const EntryBound> bounds,
                       std::span<const EntryBound> before) {
  Table table({"Entry", ">Before", ">Bound", ">Change", ">Time", ">Reload", ">Collection", ">Deadline",
               ">Margin", ">Stack words"});
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const std::uint64_t bound = bounds[i].bound;
    const std::uint64_t reload = bounds[i].knownCallerReload;
    const std::optional<std::uint64_t> deadline = setting.deadlineOf(bounds[i].method);
    table.add({setting.nameOf(bounds[i].method), before.empty() ? "" : withSeparators(before[i].bound),
               withSeparators(bound), before.empty() ? "" : asChange(before[i].bound, bound),
               asTime(bound, setting.target.clockHertz()),
               deadline && reload != 0 ? withSeparators(reload) : "",
               deadline && bounds[i].collection != 0 ? withSeparators(bounds[i].collection) : "",
               deadline ? withSeparators(*deadline) : "",
               deadline ? marginOf(bounds[i].latestEnd(), *deadline) : "",
               before.empty() ? withSeparators(bounds[i].stackWords) : ""});
  }
  return table.text();
}

std::string methodTable(const Setting& setting, const EntryBound& entry, std::string heading) {
  Table table({std::move(heading), ">Cycles", ">Share", "Costliest line"});
  const auto addRow = [&](std::string name, std::uint64_t cycles, std::string place) {
    table.add({std::move(name), withSeparators(cycles), asShare(cycles, entry.bound), std::move(place)});
  };
  const std::vector<MethodCost> methods = costsByMethod(entry);
  const std::size_t named = methods.size() <= methodsInSummary + 1 ? methods.size() : methodsInSummary;
  std::uint64_t others = 0;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    const Origin line = methods[i].costliestLine;
    if (i < named) {
      addRow(setting.nameOf(line.method()), methods[i].cycles, line.line() == 0 ? "" : line.place());
    } else {
      others += methods[i].cycles;
    }
  }
  if (others != 0) addRow(counted(methods.size() - named, "other method"), others, "");
  if (entry.slack != 0) addRow("analysis slack", entry.slack, "");
  return table.text();
}

std::string lineTable(const Setting& setting, const EntryBound& entry) {
  Table table({"Costliest lines", ">With callees", ">Share", ">Own", "In"});
  const std::vector<LineCost> lines = applicationLines(setting, entry);
  for (const LineCost& line : std::span(lines).first(std::min(lines.size(), linesInSummary))) {
    table.add({line.origin.place(), withSeparators(line.totalCycles), asShare(line.totalCycles, entry.bound),
               withSeparators(line.cycles), setting.nameOf(line.origin.method())});
  }
  return table.text();
}

std::string loopTable(const Setting& setting, const EntryBound& entry) {
  Table table({"Costliest loops", ">Cycles", ">Share", ">Iterations", ">Unrolled", "Bound from", "In"});
  const std::vector<LoopCost> loops = costsByLoop(entry);
  for (const LoopCost& cost : std::span(loops).first(std::min(loops.size(), loopsInSummary))) {
    const LoopTiming& loop = cost.timing;
    if (loop.cycles == 0) break;
    table.add({cost.origin.place(), withSeparators(loop.cycles), asShare(loop.cycles, entry.bound),
               loop.waitingCycles ? "for " + asTime(*loop.waitingCycles, setting.target.clockHertz())
                                  : withSeparators(cost.iterations()),
               cost.iterationsInPass() > 1 ? fmt::format("{} in one", cost.iterationsInPass()) : "",
               cost.provenance(), setting.nameOf(cost.holder)});
  }
  return table.text();
}

std::string lockTable(const EntryBound& entry) {
  std::vector<LockTiming> locks = entry.locks;
  std::ranges::stable_sort(locks, std::greater(), &LockTiming::cycles);
  Table table({"Longest locks", ">Cycles"});
  for (const LockTiming& lock : std::span(locks).first(std::min(locks.size(), locksInSummary))) {
    table.add(
        {lock.origin.known() ? lock.origin.place() : displayName(lock.method), withSeparators(lock.cycles)});
  }
  return table.text();
}

/// The details of the entry that is nearest to its deadline, or else of the slowest.
std::string tightestEntry(const Setting& setting, std::span<const EntryBound> bounds) {
  if (bounds.empty()) return {};
  const EntryBound& entry = *std::ranges::max_element(
      bounds, {}, [&](const EntryBound& candidate) { return setting.urgencyOf(candidate); });
  const std::string under = bounds.size() == 1 ? "" : " under " + setting.nameOf(entry.method);
  return paragraphs({methodTable(setting, entry, "Costliest methods" + under), lineTable(setting, entry),
                     loopTable(setting, entry), lockTable(entry)});
}

std::string assumptionList(const Setting& setting, std::span<const EntryBound> bounds) {
  std::set<std::string_view> seen;
  std::string text;
  for (const EntryBound& entry : bounds) {
    for (const std::string& assumption : entry.assumptions) {
      if (seen.insert(assumption).second) text += wrapped("-", assumption, 2);
    }
    if (!setting.deadlineOf(entry.method) || entry.callerReload == entry.knownCallerReload) continue;
    text += wrapped("-",
                    fmt::format("The deadline of {} leaves out the reload of a caller that is not among the "
                                "inputs, which takes up to {}.",
                                setting.nameOf(entry.method), counted(entry.callerReload, "cycle")),
                    2);
  }
  return text.empty() ? text : "Assumptions\n" + text;
}

std::string allocationLines(const Setting& setting, std::span<const EntryBound> bounds) {
  std::string text;
  for (const EntryBound& entry : bounds) {
    if (entry.allocatedWords.value_or(0) == 0) continue;
    text += fmt::format("{} allocates at most {}\n", setting.nameOf(entry.method),
                        counted(*entry.allocatedWords, "word"));
  }
  return text;
}

std::string sizeLines(const OptimizerResult& result) {
  std::string text =
      fmt::format("Code size: {} bytes before, {} after ({}), limit {}\n", withSeparators(result.sizeBefore),
                  withSeparators(result.sizeAfter), asChange(result.sizeBefore, result.sizeAfter),
                  withSeparators(result.sizeLimit));
  if (result.imageWords) text += fmt::format("Image: {}\n", counted(*result.imageWords, "word"));
  return text;
}

std::string decisionLine(const OptimizerResult& result) {
  std::map<std::string_view, std::size_t> applied;
  for (const Decision& decision : result.decisions) {
    if (decision.applied) ++applied[decision.kind];
  }
  std::vector<std::string> parts;
  parts.reserve(applied.size());
  for (const auto& [kind, count] : applied)
    parts.push_back(fmt::format("{}={}", kind, withSeparators(count)));
  return parts.empty() ? "" : wrapped("Applied:", fmt::to_string(fmt::join(parts, ", ")), 9);
}

std::string checkLine(const OptimizerResult& result) {
  if (!result.checked) return "Checked: nothing, because of --no-check\n";
  return result.checked->empty() ? "" : fmt::format("Checked: {}\n", tallyOf(*result.checked));
}

std::string comparisonTable(const BaselineComparison& comparison) {
  Table table({"Against the baseline", ">Before", ">Now", ">Change", ">"});
  for (const auto& [bound, causes] : comparison.changes) {
    table.add({bound.name, withSeparators(bound.before), withSeparators(bound.after),
               withSign(bound.difference()), asChange(bound.before, bound.after)});
    std::vector<CycleChange> shown = causes;
    if (causes.size() > methodsInSummary + 1) {
      shown.resize(methodsInSummary);
      CycleChange& others =
          shown.emplace_back(CycleChange{counted(causes.size() - methodsInSummary, "other")});
      for (const CycleChange& cause : std::span(causes).subspan(methodsInSummary)) {
        others.before += cause.before;
        others.after += cause.after;
      }
    }
    for (const CycleChange& cause : shown) {
      table.add({"  " + cause.name, withSeparators(cause.before), withSeparators(cause.after),
                 withSign(cause.difference()), ""});
    }
  }
  for (const std::string& entry : comparison.newEntries) table.add({entry, "absent", "", "", ""});
  for (const std::string& entry : comparison.droppedEntries) table.add({entry, "", "absent", "", ""});
  return table.text();
}

bool concerns(const Decision& decision, const MemberRef& method) {
  // Not by descriptor, which changes when a private method is made static.
  const auto isIt = [&](const MemberRef& other) {
    return other.owner == method.owner && other.name == method.name;
  };
  return isIt(decision.method) || (decision.origin.known() && isIt(decision.origin.method())) ||
         decision.subject == displayName(method) || decision.subject.starts_with(displayName(method) + "(");
}

}  // namespace

std::string summaryOf(const Setting& setting, const Findings& findings) {
  const std::string size = findings.optimization
                               ? sizeLines(*findings.optimization) + decisionLine(*findings.optimization) +
                                     checkLine(*findings.optimization)
                               : fmt::format("Code size: {}\n", counted(findings.codeSize, "byte"));
  return paragraphs({boundTable(setting, findings.bounds, findings.boundsBefore()),
                     size + allocationLines(setting, findings.bounds),
                     tightestEntry(setting, findings.bounds), assumptionList(setting, findings.bounds),
                     findings.comparison ? comparisonTable(*findings.comparison) : ""});
}

std::string explanation(const Setting& setting, const OptimizerResult& result, const MemberRef& method) {
  Table table({"Place", "Kind", "Subject", "In", "Taken", ">Gain", ">Bytes", "Reason"});
  for (const Decision& decision : result.decisions) {
    if (!concerns(decision, method)) continue;
    table.add({decision.origin.known() ? decision.origin.place() : "", decision.kind, decision.subject,
               decision.method == method ? "" : setting.nameOf(decision.method),
               decision.applied ? "yes" : "no", withSign(decision.gain), withSign(decision.size),
               decision.reason});
  }
  const std::string rows = table.text();
  return rows.empty() ? fmt::format("There was no candidate in {}.\n", setting.nameOf(method))
                      : fmt::format("Decisions about {}\n{}", setting.nameOf(method), rows);
}

std::vector<std::string> missedDeadlines(const Setting& setting, std::span<const EntryBound> bounds) {
  std::vector<std::string> misses;
  for (const EntryBound& entry : bounds) {
    const std::optional<std::uint64_t> deadline = setting.deadlineOf(entry.method);
    if (!deadline || entry.latestEnd() <= *deadline) continue;
    const std::string reload = entry.knownCallerReload == 0
                                   ? ""
                                   : fmt::format(", the reload of its caller {},", entry.knownCallerReload);
    misses.push_back(fmt::format("{} misses its deadline: the bound is {} cycles{} and the deadline {}",
                                 setting.nameOf(entry.method), entry.bound, reload, *deadline));
    if (entry.collection == 0) continue;
    misses.back() += fmt::format(
        ". It allocates, and a garbage collection can take {} cycles more. If the heap never fills, say "
        "--set collections=no",
        entry.collection);
  }
  return misses;
}

}  // namespace jopt
