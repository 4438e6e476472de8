#include "report/html/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "classfile/model/descriptor.h"
#include "classfile/model/listing.h"
#include "ir/graph/cfg.h"
#include "report/hot_spots.h"
#include "report/html/assets.h"
#include "report/json.h"
#include "report/loop_costs.h"
#include "report/numbers.h"
#include "report/verdict_report.h"
#include "support/files.h"
#include "support/modified_utf8.h"
#include "wcet/facts/binding.h"

namespace jopt {
namespace {

constexpr int absent = -1;

/// Rows that many parts of the page refer to by their index.
template <class Key>
class SharedRows {
 public:
  template <class MakeRow>
  int indexOf(const Key& key, MakeRow makeRow) {
    const auto [place, isNew] = indices_.try_emplace(key, static_cast<int>(rows_.size()));
    if (isNew) {
      rows_.push_back(nullptr);
      Json row = makeRow();
      rows_[place->second] = std::move(row);
    }
    return place->second;
  }

  Json take() { return std::move(rows_); }

 private:
  std::map<Key, int> indices_;
  Json rows_ = Json::array();
};

Json splitJson(const CycleSplit& split) {
  return {split.execution, split.calls, split.cacheMisses};
}

/// Builds the `JoptReport` of web/report.d.ts.
class PageData {
 public:
  PageData(const Setting& setting, const PageContent& content) : setting_(setting), content_(content) {}

  Json build(const Findings& findings) {
    Json report{{"command", content_.command},
                {"target", setting_.target.name()},
                {"clockHertz", setting_.target.clockHertz()},
                {"cacheBytes", setting_.target.cache().bytes},
                {"stackWords", setting_.target.limits().stackWords},
                {"codeSize", findings.codeSize},
                {"hasSourcePath", !content_.sourcePaths.empty()},
                {"entries", entries(findings)}};
    if (findings.optimization) report["optimization"] = optimization(*findings.optimization);
    report["methods"] = methods_.take();
    report["files"] = files_.take();
    report["origins"] = origins_.take();
    report["codes"] = codes_.take();
    return report;
  }

 private:
  Json entries(const Findings& findings) {
    Json entries = Json::array();
    for (std::size_t i = 0; i < findings.bounds.size(); ++i) entries.push_back(boundedEntry(findings, i));
    for (const Observation& observation : content_.observations) {
      const auto bound = std::ranges::find(findings.bounds, observation.calls.method, &EntryBound::method);
      Json& entry =
          bound == findings.bounds.end() ? entries.emplace_back() : entries[bound - findings.bounds.begin()];
      entry["method"] = method(observation.calls.method);
      entry["observed"] = path(observation.calls);
      if (const auto& seen = observation.measurement; seen && seen->calls != 0)
        entry["longestCall"] = {{"cycles", seen->maxCycles}, {"ownCycles", seen->maxOwnCycles}};
    }
    return entries;
  }

  Json boundedEntry(const Findings& findings, std::size_t index) {
    const EntryBound& bound = findings.bounds[index];
    Json entry{{"method", method(bound.method)}, {"now", analysis(bound)}, {"caches", Json::array()}};
    if (findings.optimization) entry["before"] = analysis(findings.optimization->before[index]);
    entry["urgency"] = setting_.urgencyOf(bound);
    if (const auto cycles = setting_.deadlineOf(bound.method)) entry["deadline"] = deadline(bound, *cycles);
    for (const CacheVariant& cache : content_.cacheVariants) {
      entry["caches"].push_back(
          {{"bytes", cache.bytes}, {"blocks", cache.blocks}, {"bound", cache.bounds[index]}});
    }
    if (!findings.comparison) return entry;
    for (const auto& [change, causes] : findings.comparison->changes) {
      if (change.name != setting_.nameOf(bound.method)) continue;
      Json& rows = entry["changes"] = Json::array({changeRow(change)});
      for (const CycleChange& cause : causes) rows.push_back(changeRow(cause));
    }
    return entry;
  }

  std::string timeOf(std::uint64_t cycles) const { return asTime(cycles, setting_.target.clockHertz()); }

  Json deadline(const EntryBound& bound, std::uint64_t cycles) const {
    const std::uint64_t margin = std::max(cycles, bound.latestEnd()) - std::min(cycles, bound.latestEnd());
    return {{"cycles", cycles},
            {"time", timeOf(cycles)},
            {"isMet", bound.latestEnd() <= cycles},
            {"margin", margin},
            {"marginTime", timeOf(margin)},
            {"reload", bound.knownCallerReload},
            {"collection", bound.collection}};
  }

  static Json changeRow(const CycleChange& change) {
    return {{"name", change.name}, {"before", change.before}, {"after", change.after}};
  }

  Json analysis(const EntryBound& bound) {
    Json json{{"bound", bound.bound},
              {"boundText", withSeparators(bound.bound)},
              {"time", timeOf(bound.bound)},
              {"entryCall", bound.entryCall},
              {"callerReload", bound.callerReload},
              {"slack", bound.slack},
              {"stackWords", bound.stackWords},
              {"assumptions", bound.assumptions},
              {"path", path(bound.path)}};
    for (const char* list : {"timings", "lines", "ranking", "loops", "locks"}) json[list] = Json::array();
    for (const MethodTiming& timed : bound.methods) json["timings"].push_back(timing(timed));
    for (const LineCost& cost : costsByLine(bound)) json["lines"].push_back(line(cost));
    for (const LineCost& cost : applicationLines(setting_, bound)) json["ranking"].push_back(line(cost));
    for (const LoopCost& cost : costsByLoop(bound)) json["loops"].push_back(loop(cost));
    for (const LockTiming& lock : bound.locks) {
      json["locks"].push_back(
          {{"origin", origin(lock.origin)}, {"method", method(lock.method)}, {"cycles", lock.cycles}});
    }
    return json;
  }

  Json line(const LineCost& cost) {
    return {{"origin", origin(cost.origin)},
            {"cycles", cost.cycles},
            {"load", cost.loadCycles},
            {"total", cost.totalCycles},
            {"criticality", static_cast<int>(100 * cost.criticality + 1e-3)}};
  }

  Json loop(const LoopCost& cost) {
    Json json{{"origin", origin(cost.origin)},
              {"method", method(cost.holder)},
              {"header", cost.timing.header},
              {"iterations", cost.iterations()},
              {"unrolled", cost.iterationsInPass()},

              {"from", cost.provenance()},
              {"cycles", cost.timing.cycles},
              {"oneIteration", cost.oneIterationCycles()}};
    if (cost.timing.waitingCycles) json["time"] = timeOf(*cost.timing.waitingCycles);
    return json;
  }

  Json timing(const MethodTiming& timed) {
    return {{"method", method(timed.method)},    {"code", code(timed)},    {"calls", timed.calls},
            {"self", splitJson(timed.self)},     {"counts", timed.counts}, {"cycles", timed.cycles},
            {"calleeCycles", timed.calleeCycles}};
  }

  Json path(const PathNode& node) {
    Json children = Json::array();
    for (const PathNode& child : node.children) children.push_back(path(child));
    return {
        {"method", method(node.method)}, {"site", origin(node.origin)},    {"calls", node.calls},
        {"self", splitJson(node.self)},  {"total", splitJson(node.total)}, {"children", std::move(children)}};
  }

  Json optimization(const OptimizerResult& result) {
    Json json{{"sizeBefore", result.sizeBefore},
              {"sizeLimit", result.sizeLimit},
              {"curve", Json::array()},
              {"decisions", Json::array()}};
    if (result.checked) json["checked"] = tallyJson(*result.checked);
    for (const CurvePoint& point : result.curve) {
      json["curve"].push_back({{"size", point.codeSize}, {"bounds", point.bounds}});
    }
    for (const Decision& decision : result.decisions) {
      json["decisions"].push_back({{"kind", decision.kind},
                                   {"method", method(decision.method)},
                                   {"origin", origin(decision.origin)},
                                   {"subject", decision.subject},
                                   {"applied", decision.applied},
                                   {"reason", decision.reason},
                                   {"gain", decision.gain},
                                   {"size", decision.size}});
    }
    return json;
  }

  int method(const MemberRef& ref) {
    return methods_.indexOf(ref, [&] { return Json(setting_.nameOf(ref)); });
  }

  int origin(Origin place) {
    if (!place.known()) return absent;
    const int caller = origin(place.caller());
    const int owner = method(place.method());
    return origins_.indexOf({owner, place.line(), caller}, [&] {
      return Json{{"method", owner}, {"file", file(place)}, {"line", place.line()}, {"caller", caller}};
    });
  }

  /// Code without lines has a file for each method, so that their cycles stay apart.
  int file(Origin place) {
    if (place.line() == 0) {
      const std::string name = setting_.nameOf(place.method());
      return files_.indexOf(name, [&] { return Json{{"name", name}, {"path", name}, {"lacksLines", true}}; });
    }
    Class owner;  // The real one may have been optimized away.
    owner.name = place.method().owner;
    owner.sourceFile = place.file();
    const std::string name =
        place.file().empty() ? displayName(owner.name) : fromModifiedUtf8(place.file().view());
    const std::string path = (std::filesystem::path(fromModifiedUtf8(packageOf(owner.name))) / name).string();
    return files_.indexOf(path, [&] {
      Json row{{"name", name}, {"path", path}};
      const std::filesystem::path source = findSource(owner, content_.sourcePaths);
      if (!source.empty()) row["text"] = readTextFile(source);
      return row;
    });
  }

  int code(const MethodTiming& timed) {
    return codes_.indexOf({timed.method, timed.code.get()}, [&] {
      Json row{{"text", Json::array()}, {"origins", Json::array()}, {"blocks", Json::array()}};
      for (InstructionIndex at = 0; at < timed.code->instructions.size(); ++at) {
        row["text"].push_back(textOf(timed.code->instructions[at]));
        row["origins"].push_back(origin(originIn(timed, at)));
      }
      const Cfg cfg(*timed.code);
      for (const Cfg::Block& block : cfg.blocks()) {
        row["blocks"].push_back({{"begin", block.begin},
                                 {"end", block.end},
                                 {"to", block.successors},
                                 {"handlers", block.handlers}});
      }
      return row;
    });
  }

  const Setting& setting_;
  const PageContent& content_;
  SharedRows<MemberRef> methods_;
  SharedRows<std::string> files_;
  SharedRows<std::tuple<int, std::uint32_t, int>> origins_;
  SharedRows<std::pair<MemberRef, const Code*>> codes_;
};

/// With no `<` in it, nothing can end the script element that holds it.
std::string embeddable(const Json& data) {
  std::string text;
  for (const char c : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

std::string pageAround(std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>jopt</title>
<style>
{}</style>
</head>
<body>
{}
</body>
</html>
)",
                     pageStyle, body);
}

std::string pageOf(const Setting& setting, const Findings& findings, const PageContent& content) {
  return pageAround(fmt::format(R"(<noscript>This report needs JavaScript.</noscript>
<script id="report" type="application/json">{}</script>
<script>
{}</script>)",
                                embeddable(PageData(setting, content).build(findings)), pageScript));
}

}  // namespace jopt
