#include "tests/support/generator/differential.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <regex>

#include "optimizer/candidates/candidate.h"
#include "tests/support/generator/campaign.h"
#include "tests/support/generator/reducer.h"
#include "tests/support/generator/trial_options.h"
#include "tests/support/process.h"

namespace jopt::test {
namespace {

using AppliedKinds = std::multiset<std::string>;

/// A reduction takes minutes, so only campaigns ask for it.
AppliedKinds checkGeneratedPrograms(Generator generate, const TrialSetup& setup, std::uint64_t firstSeed,
                                    unsigned count, bool isCampaign = false) {
  std::vector<Trial> trials = trialsOf(generate, setup.flavour, firstSeed, count);
  runTrials(trials, setup);
  AppliedKinds applied;
  std::size_t proved = 0;
  std::size_t checked = 0;
  for (Trial& trial : trials) {
    applied.merge(trial.appliedKinds);
    proved += trial.proved;
    checked += trial.checked;
    if (!trial.showsBug()) continue;
    FAIL_CHECK(
        fmt::format("{}: {}{}\n  {}", trial.program.package, trial.failure, trial.alarm, trial.command));
    if (isCampaign) fmt::print("It also shows in:\n{}\n", reduced(trial, setup).program.source);
  }
  if (isCampaign) fmt::print(stderr, "The self-check proved {} of {} changed methods.\n", proved, checked);
  CHECK(checked >= count);
  return applied;
}

AppliedKinds runCampaign(Generator generate, Flavour flavour) {
  AppliedKinds applied;
  unsigned batch = 0;
  forEachCampaignBatch([&](std::uint64_t firstSeed, unsigned count) {
    applied.merge(checkGeneratedPrograms(generate, {flavour, batch++}, firstSeed, count, true));
  });
  return applied;
}

void runCampaignForEachTarget(Generator generate, Flavour onJop = Flavour::Firmware) {
  SECTION("jvm") {
    runCampaign(generate, Flavour::Jvm);
  }
  SECTION("jop") {
    runCampaign(generate, onJop);
  }
}

}  // namespace

TEST_CASE("generated programs behave the same when optimized for the JVM", "[differential]") {
  const unsigned toolchain = GENERATE(0, 3);
  CHECK(checkGeneratedPrograms(generateProgram, {Flavour::Jvm, toolchain}, std::uint64_t{4} * toolchain, 12)
            .size() > 12);
}

TEST_CASE("generated firmware behaves the same when optimized, and keeps its bound", "[differential]") {
  const unsigned toolchain = GENERATE(1, 2);
  CHECK(
      checkGeneratedPrograms(generateProgram, {Flavour::Firmware, toolchain}, std::uint64_t{6} * toolchain, 6)
          .size() > 6);
}

TEST_CASE("tiny methods behave the same when optimized for either target", "[differential]") {
  const TrialSetup setup{GENERATE(Flavour::Jvm, Flavour::Firmware)};
  checkGeneratedPrograms(generateTinyMethods, setup, 0, 4);
  checkGeneratedPrograms(enumerateMethods, setup, setup.flavour == Flavour::Jvm ? 0 : 9000, 3);
  checkGeneratedPrograms(enumerateShapes, setup, setup.flavour == Flavour::Jvm ? 0 : 40, 3);
}

TEST_CASE("a program and a thread or an interrupt still take turns when optimized", "[differential]") {
  checkGeneratedPrograms(generateSkeleton, {GENERATE(Flavour::Jvm, Flavour::System)}, 0, 6);
}

TEST_CASE("today's Java gives in the simulator what it gives on a JVM, before and after optimizing",
          "[differential]") {
  const unsigned toolchain = GENERATE(0, 1);
  checkGeneratedPrograms(generateModernJava, {Flavour::Firmware, toolchain}, std::uint64_t{6} * toolchain, 6);
}

TEST_CASE("flow facts stay true through all rewrites", "[differential]") {
  checkGeneratedPrograms(generateFlowFacts, {Flavour::Firmware}, 0, 12);
}

TEST_CASE("the trials use each option of optimize", "[differential]") {
  const ScratchFolder scratch;
  // The trials are there to test the self-check too, and name a short form of the output.
  std::set<std::string> used{"--no-check", "--output", "--tasks"};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    for (const Flavour flavour : {Flavour::Jvm, Flavour::Firmware, Flavour::System}) {
      const TrialOptions options = drawOptions({}, seed, flavour, {.scratch = scratch.path()});
      used.insert(options.optimize.begin(), options.optimize.end());
    }
  }
  const std::string help = runJopt({"optimize", "--help"}).out;
  const std::regex option("--[a-z-]+");
  for (std::sregex_iterator found(help.begin(), help.end(), option); found != std::sregex_iterator();
       ++found) {
    CAPTURE(found->str());
    CHECK((used.contains(found->str()) || found->str() == "--write-profile"));
  }
}

TEST_CASE("the reducer leaves only what shows the bug", "[differential]") {
  const std::string source =
      R"(class A {int a;int f(int x) {a++;for (int i = 0; i < 3; i++) {a--;bug();}return x;}void g() {f(1);}})";
  const auto showsBug = [](const std::string& text) {
    return text.find("bug();") != std::string::npos && text.find("return x;") != std::string::npos;
  };
  CHECK(reduceSource(source, showsBug) ==
        "class A {int f(int x) {for (int i = 0; i < 3; i++) {bug();}return x;}}");
}

TEST_CASE("no flow fact breaks in a long campaign", "[.][campaign][facts]") {
  runCampaign(generateFlowFacts, Flavour::Firmware);
}

TEST_CASE("no program in today's Java changes in a long campaign", "[.][campaign][modern]") {
  runCampaign(generateModernJava, Flavour::Firmware);
}

TEST_CASE("no random tiny method changes in a long campaign", "[.][campaign][tiny]") {
  runCampaignForEachTarget(generateTinyMethods);
}

TEST_CASE("no method of a small grammar changes in a long campaign", "[.][campaign][methods]") {
  runCampaignForEachTarget(enumerateMethods);
}

TEST_CASE("no small control-flow graph changes in a long campaign", "[.][campaign][shapes]") {
  runCampaignForEachTarget(enumerateShapes);
}

TEST_CASE("no program with a thread or an interrupt changes in a long campaign", "[.][campaign][skeletons]") {
  runCampaignForEachTarget(generateSkeleton, Flavour::System);
}

TEST_CASE("no generated program changes in a long campaign, and each kind applies",
          "[.][campaign][programs]") {
  AppliedKinds applied = runCampaign(generateProgram, Flavour::Jvm);
  applied.merge(runCampaign(generateProgram, Flavour::Firmware));
  applied.merge(runCampaign(generateModernJava, Flavour::Jvm));
  for (const CandidateKind& kind : candidateKinds()) {
    const std::size_t count = applied.count(std::string(kind.name));
    fmt::print(stderr, "{} applied {} times\n", kind.name, count);
    CHECK(count > 0);
  }
}

}  // namespace jopt::test
