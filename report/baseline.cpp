#include "report/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "report/hot_spots.h"
#include "report/json.h"
#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

std::vector<CycleChange> causesOfChange(const std::map<std::string, std::uint64_t>& before,
                                        std::uint64_t boundBefore, const Setting& setting,
                                        const EntryBound& entry) {
  std::map<std::string, CycleChange> methods;
  CycleChange slack{"analysis slack", boundBefore, entry.slack};
  for (const auto& [name, cycles] : before) {
    methods[name].before = cycles;
    slack.before -= cycles;
  }
  for (const MethodCost& method : costsByMethod(entry)) {
    methods[setting.nameOf(method.costliestLine.method())].after += method.cycles;
  }
  std::vector<CycleChange> causes{slack};
  for (const auto& [name, change] : methods) causes.push_back({name, change.before, change.after});
  std::erase_if(causes, [](const CycleChange& cause) { return cause.difference() == 0; });
  std::ranges::stable_sort(causes, std::greater(),
                           [](const CycleChange& cause) { return std::abs(cause.difference()); });
  return causes;
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& report) {
  try {
    const Json document = Json::parse(readTextFile(report));
    if (document.at("format") != newDocument()["format"]) {
      throw BadInput(fmt::format("{}: is in a format that this jopt cannot read", report.string()));
    }
    for (const Json& json : document.at("entries")) {
      Entry& entry = entries_[json.at("method")];
      entry.bound = json.at("bound");
      for (const Json& line : json.value("lines", Json::array())) {
        entry.cyclesByMethod[line.at("method")] += line.at("cycles").get<std::uint64_t>();
      }
    }
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw BadInput(fmt::format("{}: is not a JSON report of wcet or optimize: {}", report.string(),
                               what.substr(what.find(' ') + 1)));
  }
}

BaselineComparison Baseline::compare(const Setting& setting, std::span<const EntryBound> bounds) const {
  BaselineComparison comparison;
  std::map<std::string, Entry> unmatched = entries_;
  for (const EntryBound& entry : bounds) {
    // An overload may have come or gone since, and with it the descriptor in the name.
    auto earlier = unmatched.extract(fullName(entry.method));
    if (!earlier) earlier = unmatched.extract(displayName(entry.method));
    const std::string name = setting.nameOf(entry.method);
    if (earlier) {
      const auto& [bound, cyclesByMethod] = earlier.mapped();
      comparison.changes.push_back(
          {{name, bound, entry.bound}, causesOfChange(cyclesByMethod, bound, setting, entry)});
    } else {
      comparison.newEntries.push_back(name);
    }
  }
  for (const auto& [name, entry] : unmatched) comparison.droppedEntries.push_back(name);
  return comparison;
}

}  // namespace jopt
