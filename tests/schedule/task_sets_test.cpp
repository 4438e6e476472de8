#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/generator/campaign.h"
#include "tests/support/generator/task_sets.h"
#include "tests/support/paths.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {
namespace {

/// JOPT_RUNTIME may name the classes of another runtime.
struct Runtime {
  std::vector<std::string> options;
  CompiledJava compiled;
};

Runtime compileSets(const std::vector<TaskSet>& sets) {
  JavaSources sources;
  for (const TaskSet& set : sets) sources[set.package + "/Main.java"] = set.source;
  const char* const other = std::getenv("JOPT_RUNTIME");
  if (other == nullptr) return {{}, compileWithThreads(std::move(sources))};
  return {{"--library", other, "--set", "hardware-locks=no"},
          compileJava(sources, {"--release", "8", "-g", "-cp", other})};
}

/// Returns the logarithms of bound over observed response, of the sets that are released together.
std::vector<double> checkTaskSets(std::uint64_t firstSeed, unsigned count) {
  std::vector<TaskSet> sets;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed)
    sets.push_back(generateTaskSet(seed));
  const Runtime runtime = compileSets(sets);
  const ScratchFolder scratch;
  std::vector<double> ratios;
  for (const TaskSet& set : sets) {
    const auto reportOf = [&](std::vector<std::string> words, std::initializer_list<int> statuses) {
      words.insert(words.end(), {runtime.compiled.classes, "--main", set.package + ".Main", "--json", "-",
                                 "--set", "collections=no", "--tasks", scratch.write("tasks.xml", set.tasks),
                                 "--set", set.setting});
      words.insert(words.end(), runtime.options.begin(), runtime.options.end());
      const Outcome outcome = runJopt(words);
      INFO(fmt::format("jopt {}\n{}", fmt::join(words, " "), outcome.err));
      REQUIRE(std::ranges::count(statuses, outcome.status) == 1);
      return nlohmann::json::parse(outcome.out);
    };
    INFO(set.source << set.tasks);
    const nlohmann::json bounds = reportOf({"schedule"}, {0, 1});
    // The run holds its stack and its allocations against their bounds itself.
    const nlohmann::json run = reportOf({"run", "--max-cycles", "40000000"}, {0});
    CHECK(run.at("end") == "max-cycles");
    for (const nlohmann::json& seen : run.at("tasks")) {
      const auto bound = std::ranges::find(bounds.at("tasks"), seen.at("method"),
                                           [](const auto& task) { return task.at("method"); });
      REQUIRE(bound != bounds.at("tasks").end());
      if (bound->at("response").is_null()) continue;
      CHECK(seen.at("max_response") <= bound->at("response"));
      if (bound->at("response") <= bound->at("deadline")) CHECK(seen.at("missed") == 0);
      if (set.isReleasedTogether)
        ratios.push_back(
            std::log(bound->at("response").get<double>() / seen.at("max_response").get<double>()));
    }
  }
  return ratios;
}

double meanOf(const std::vector<double>& logarithms) {
  return std::exp(std::accumulate(logarithms.begin(), logarithms.end(), 0.0) /
                  static_cast<double>(logarithms.size()));
}

TEST_CASE("no response, stack or allocation of a generated task set exceeds its bound") {
  CHECK(meanOf(checkTaskSets(0, 16)) < 1.3);
}

TEST_CASE("the same for many task sets", "[.][campaign][tasks]") {
  std::vector<double> ratios;
  forEachCampaignBatch([&](std::uint64_t seed, unsigned count) {
    std::ranges::copy(checkTaskSets(seed, count), std::back_inserter(ratios));
  });
  fmt::print(stderr, "bound over observed response, released together: {:.3f} on {} tasks\n", meanOf(ratios),
             ratios.size());
}

}  // namespace
}  // namespace jopt::test
