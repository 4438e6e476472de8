#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/files.h"
#include "targets/description/description.h"
#include "tests/support/bounding.h"
#include "tests/support/generator/campaign.h"
#include "tests/support/generator/dice.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {
namespace {

TEST_CASE("on one core, each pattern of accesses gives the cycles of its formula") {
  const Target target = Target::load("jop", {GENERATE("read-wait=1", "read-wait=2", "read-wait=7"),
                                             GENERATE("write-wait=2", "write-wait=9")});
  for (unsigned opcode = 0; opcode < 256; ++opcode) {
    const Timing* timing = target.description().timings[opcode].get();
    if (timing == nullptr || !timing->accesses) continue;
    CAPTURE(machineOpcodeName(opcode));
    CHECK(target.arbiter().cyclesOf(*timing->accesses, 0) == timing->dearest);
    CHECK(target.arbiter().cyclesOf(*timing->accesses, 0, 100) == timing->dearest + timing->missCycles(100));
  }
}

TEST_CASE("on several cores, runs match the hardware and bounds cover it") {
  const std::set<std::string> needRuntime{"Divide", "LongMul", "RefStores", "Switches"};
  std::istringstream table(readTextFile(sourceFolder() / "tests/programs/probes/multicore.tsv"));
  std::string line;
  std::getline(table, line);
  std::map<std::vector<std::string>, double> ratios;
  while (std::getline(table, line)) {
    std::istringstream fields(line);
    const std::vector<std::string> row{std::istream_iterator<std::string>(fields), {}};
    if (needRuntime.contains(row[0])) continue;
    const auto entryOf = [&](std::vector<std::string> words) {
      words.insert(words.end(), {compiledProbes().classes, "--entry", "probe." + row[0] + ".run", "--json",
                                 "-", "--set", "cores=" + row[1], "--set", "slot-cycles=" + row[2], "--set",
                                 "read-wait=" + row[3], "--set", "write-wait=" + row[4]});
      return nlohmann::json::parse(runJopt(words).out).at("entries").at(0);
    };
    CAPTURE(line);
    const nlohmann::json run =
        entryOf({"run", "--setup", "probe." + row[0] + ".setup", "--start-phase", row[5]});
    CHECK(run.at("max_cycles") == std::stoull(row[6]));
    const double bound = entryOf({"wcet"}).at("bound");
    CHECK(bound >= run.at("max_own_cycles"));
    double& ratio = ratios.try_emplace({row.begin(), row.begin() + 5}, bound).first->second;
    ratio = std::min(ratio, bound / std::stod(row[6]));
  }
  double logarithms = 0;
  for (const auto& [board, ratio] : ratios) logarithms += std::log(ratio);
  CHECK(std::exp(logarithms / static_cast<double>(ratios.size())) <= 1.25);
}

std::string sharingProgram(std::uint64_t seed) {
  Dice dice(seed);
  const auto statements = [&] {
    const std::vector<std::string> all{
        "for (int i = 0; i < $K; i++) cells[i & 7] += i;",
        "for (int i = 0; i < $K; i++) x = x * 3 + i;",
        "for (int i = 0; i < $K; i++) if ((x++ & 2) == 0) plain += cells[i & 7]; else wide += x;",
        "synchronized (first) { for (int i = 0; i < $K; i++) count++; }",
        "synchronized (first) { count++; synchronized (second) { plain += $K; } }",
        "synchronized (second) { x += twice(plain); }",
        "for (int i = 0; i < $K; i++) x += twice(i);"};
    std::string text;
    for (unsigned left = 1 + dice.below(4); left > 0; --left)
      text += expandTemplate(dice.among(all), [&](char) { return std::to_string(1 + dice.below(12)); });
    return text;
  };
  const std::string own = statements();
  return fmt::format(R"(package cores{};
import com.jopdesign.sys.*;
public class Main implements Runnable {{
  static final Object first = new Object(), second = new Object();
  static final int[] cells = new int[8];
  static int count, plain, turns;
  static long wide;
  static int twice(int x) {{ return x + cells[x & 7]; }}
  static int step(int x) {{ {} return x; }}
  public void run() {{ for (int x = 0; ; step(x)) {{ {} synchronized (second) {{ turns++; }} }} }}
  public static void main(String[] arguments) {{
    Startup.setRunnable(new Main(), 0);
    Native.wr(1, -121);
    for (int x = 0; x < 30 || turns == 0; x++) step(x);
  }}
}})",
                     seed, own, statements());
}

void checkSharingPrograms(std::uint64_t firstSeed, unsigned count) {
  JavaSources sources;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed)
    sources[fmt::format("cores{}/Main.java", seed)] = sharingProgram(seed);
  const CompiledJava compiled = compileWithSmallRuntime(sources);
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    // A run holds the calls on all cores against the bound.
    const Outcome run =
        runJopt({"run", compiled.classes, "--main", fmt::format("cores{}.Main", seed), "--entry", "step",
                 "--max-cycles", "20000000", fmt::format("--set=cores={}", 2 + seed % 7),
                 fmt::format("--set=slot-cycles={}", 3 + seed % 5),
                 seed % 2 == 0 ? "--set=hardware-locks=no" : "--set=read-wait=2"});
    INFO(sharingProgram(seed) << run.out << run.err);
    CHECK(run.status == 0);
    CHECK_THAT(run.err, !Catch::Contains("note"));
  }
}

TEST_CASE("cores that share locks stay within their bounds") {
  checkSharingPrograms(0, 14);
}

TEST_CASE("the same for many programs on several cores", "[.][campaign][cores]") {
  forEachCampaignBatch(checkSharingPrograms);
}

}  // namespace
}  // namespace jopt::test
