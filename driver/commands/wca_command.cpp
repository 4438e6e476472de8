#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <iterator>
#include <utility>

#include "driver/commands/commands.h"
#include "driver/commands/wcet_command.h"
#include "driver/legacy/first_look.h"
#include "driver/legacy/legacy_options.h"

namespace jopt {
namespace {

std::string wcaProjectName(const LegacyOptions& legacy) {
  std::string name = legacy.mainClass() + '_' + legacy.value("target-method");
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c) && c != '.' && c != '-'; }, '_');
  return name;
}

/// WCA's row: the bound, its parts without and for the cache, the time and the solver's, and the cache model.
std::string wcaResultRow(const LegacyOptions& legacy, const Target& target, const EntryBound& entry,
                         double seconds) {
  const std::uint64_t misses = entry.path.total.cacheMisses;
  return fmt::format("wcet;ipet;{};{};{};{}{};{};{};{};false\n", entry.bound, entry.bound - misses, misses,
                     legacy.flag("results-performance") ? fmt::format("{:.3f};0.0;", seconds) : "",
                     legacy.value("cache-impl"), target.cache().bytes / 4, target.cache().blocks,
                     legacy.value("ipet-cache-approx"));
}

LegacyOptions wcaOptionsOf(Invocation& invocation) {
  LegacyOptions legacy(invocation, LegacyTool::Wca, wcetCommand().options);
  legacy.setDefault("projectname", wcaProjectName(legacy));
  legacy.setDefault("outdir", "java/target/wcet/${projectname}");
  return legacy;
}

NativeLine lineForWcet(const LegacyOptions& legacy) {
  const Writes results = legacy.flag("results-append") ? Writes::Rows : Writes::Product;
  std::vector<std::string> words = legacy.sharedWords();
  words.insert(words.begin(), "--entry=" + legacy.value("target-method"));
  if (legacy.flag("report-generation") && !legacy.passesOn("html")) {
    words.push_back(fmt::format("--html={}/index.html", legacy.value("wcet-reportdir")));
  }
  if (legacy.has("result-file")) words.push_back("--result-file=" + legacy.value("result-file"));
  return {wcetCommand().options + Options{fileOption("result-file", results, "")}, words};
}

void runWca(Invocation& invocation) {
  const auto start = std::chrono::steady_clock::now();
  const LegacyOptions legacy = wcaOptionsOf(invocation);
  auto [options, words] = lineForWcet(legacy);
  Command wcet = wcetCommand();
  wcet.options = std::move(options);
  std::ranges::move(FirstLook(invocation, wcet.options, words).hardwareWords(legacy),
                    std::back_inserter(words));

  wcet.run = [&](Invocation& translated) {
    runWcet(translated, [&](const Target& target, const EntryBound& entry) {
      if (legacy.has("result-file")) {
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        translated.writeTo("result-file", wcaResultRow(legacy, target, entry, time.count()));
      }
      const std::uint64_t misses = entry.path.total.cacheMisses;
      return fmt::format("wcet: {} (local: {}, method-cache: {})\n\n", entry.bound, entry.bound - misses,
                         misses);
    });
  };
  runInPlaceOf(invocation, wcet, words);
}

}  // namespace

Command wcaCommand() {
  return {.name = "wca",
          .synopsis = "[@PROPERTIES] [OPTION]... MAIN-CLASS",
          .summary = "Bound a method, with the command line of JOP's WCA. The options of `wcet` work too.",
          .example = "jopt wca --classpath dist/classes --sp src --target-method app.Control.step app/Main",
          .run = runWca,
          .translate = [](Invocation& invocation) { return lineForWcet(wcaOptionsOf(invocation)); }};
}

}  // namespace jopt
