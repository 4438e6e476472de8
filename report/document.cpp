#include "report/document.h"

#include "report/hot_spots.h"
#include "report/json.h"
#include "report/loop_costs.h"
#include "report/verdict_report.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

Json placeJson(const Setting& setting, Origin origin) {
  return {{"method", setting.nameOf(origin.method())},
          {"file", fromModifiedUtf8(origin.file().view())},
          {"line", origin.line()}};
}

Json methodsJson(const Setting& setting, const EntryBound& entry) {
  Json methods = Json::array();
  for (const MethodTiming& method : entry.methods) {
    if (method.self.sum() == 0) continue;
    methods.push_back({{"method", setting.nameOf(method.method)},
                       {"calls", method.calls},
                       {"cycles", method.self.sum()},
                       {"execution_cycles", method.self.execution},
                       {"call_cycles", method.self.calls},
                       {"cache_miss_cycles", method.self.cacheMisses}});
  }
  return methods;
}

Json linesJson(const Setting& setting, const EntryBound& entry) {
  Json lines = Json::array();
  for (const LineCost& line : costsByLine(entry)) {
    if (line.totalCycles == 0) continue;
    lines.emplace_back(placeJson(setting, line.origin))
        .update(
            {{"cycles", line.cycles}, {"load_cycles", line.loadCycles}, {"total_cycles", line.totalCycles}});
  }
  return lines;
}

Json loopsJson(const Setting& setting, const EntryBound& entry) {
  Json loops = Json::array();
  for (const LoopCost& cost : costsByLoop(entry)) {
    const LoopTiming& loop = cost.timing;
    loops.emplace_back(placeJson(setting, cost.origin))
        .update({{"in", setting.nameOf(cost.holder)},
                 {"max_iterations", loop.maxBackEdges},
                 {"max_body_runs", cost.iterations()},
                 {"unrolled", cost.iterationsInPass()},
                 {"bound_from", cost.provenance()},
                 {"entries", loop.entries},
                 {"iterations", loop.backEdges},
                 {"cycles", loop.cycles},
                 {"one_iteration_cycles", cost.oneIterationCycles()}});
    if (loop.waitingCycles) loops.back()["waiting_cycles"] = *loop.waitingCycles;
  }
  return loops;
}

Json locksJson(const Setting& setting, const EntryBound& entry) {
  Json locks = Json::array();
  for (const LockTiming& lock : entry.locks) {
    const Origin origin = lock.origin.known() ? lock.origin : Origin(lock.method, {}, 0);
    locks.emplace_back(placeJson(setting, origin))["cycles"] = lock.cycles;
  }
  return locks;
}

Json entriesJson(const Setting& setting, std::span<const EntryBound> bounds,
                 std::span<const EntryBound> before) {
  Json entries = Json::array();
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const EntryBound& entry = bounds[i];
    Json& json = entries.emplace_back();
    json["method"] = setting.nameOf(entry.method);
    if (!before.empty()) json["bound_before"] = before[i].bound;
    json["bound"] = entry.bound;
    if (const auto deadline = setting.deadlineOf(entry.method)) json["deadline"] = *deadline;
    json["caller_reload"] = entry.callerReload;
    json["bound_with_reload"] = entry.boundWithReload();
    json["collection"] = entry.collection;
    json["stack_words"] = entry.stackWords;
    if (entry.allocatedWords) json["allocated_words"] = *entry.allocatedWords;
    json["assumptions"] = entry.assumptions;
    json["slack"] = entry.slack;
    json["methods"] = methodsJson(setting, entry);
    json["lines"] = linesJson(setting, entry);
    json["loops"] = loopsJson(setting, entry);
    json["locks"] = locksJson(setting, entry);
  }
  return entries;
}

Json decisionJson(const Setting& setting, const Decision& decision) {
  return {{"kind", decision.kind},
          {"method", setting.nameOf(decision.method)},
          {"place", decision.origin.known() ? decision.origin.place() : ""},
          {"subject", decision.subject},
          {"applied", decision.applied},
          {"reason", decision.reason},
          {"gain", decision.gain},
          {"size", decision.size}};
}

void addOptimization(Json& document, const Setting& setting, const OptimizerResult& result) {
  document["code_size"] = {
      {"before", result.sizeBefore}, {"after", result.sizeAfter}, {"limit", result.sizeLimit}};
  if (result.imageWords) document["image_words"] = *result.imageWords;
  document["methods"] = result.methods;
  document["methods_not_represented"] = result.methodsNotRepresented;
  if (result.checked) {
    document["checked"] = tallyJson(*result.checked);
    Json& others = document["not_proved"] = Json::array();
    for (const MethodVerdict& verdict : *result.checked) {
      if (verdict.comparison.verdict != symbolic::Verdict::Proved)
        others.push_back(verdictJson(setting, verdict));
    }
  }
  Json& curve = document["curve"] = Json::array();
  for (const CurvePoint& point : result.curve) {
    curve.push_back({{"code_size", point.codeSize}, {"bounds", point.bounds}});
  }
  Json& decisions = document["decisions"] = Json::array();
  for (const Decision& decision : result.decisions) decisions.push_back(decisionJson(setting, decision));
}

Json changeJson(const CycleChange& change) {
  return {{"method", change.name}, {"before", change.before}, {"after", change.after}};
}

Json comparisonJson(const BaselineComparison& comparison) {
  Json changes = Json::array();
  for (const BoundChange& change : comparison.changes) {
    Json& causes = changes.emplace_back(changeJson(change.bound))["causes"] = Json::array();
    for (const CycleChange& cause : change.causes) causes.push_back(changeJson(cause));
  }
  return {{"changes", changes},
          {"new_entries", comparison.newEntries},
          {"dropped_entries", comparison.droppedEntries}};
}

}  // namespace

std::string documentOf(const Setting& setting, const Findings& findings) {
  Json document = newDocument();
  document["target"] = setting.target.name();
  document["clock_hertz"] = setting.target.clockHertz();
  document["code_bytes"] = findings.codeSize;
  document["entries"] = entriesJson(setting, findings.bounds, findings.boundsBefore());
  if (findings.optimization) addOptimization(document, setting, *findings.optimization);
  if (findings.comparison) document["baseline"] = comparisonJson(*findings.comparison);
  return toText(document);
}

}  // namespace jopt
