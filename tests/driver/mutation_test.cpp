// Measures the self-check: of the planted bugs that make jopt write a wrong program, how many does it stop?
// JOPT_BUGS picks those whose names contain it.

#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>

#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"
#include "tests/support/generator/differential.h"
#include "tests/support/mutation/mutant_build.h"
#include "tests/support/mutation/planted_bugs.h"

namespace jopt::test {
namespace {

struct Specimen {
  Trial trial;
  Flavour flavour;
};

Trial tried(const Specimen& specimen, const std::filesystem::path& jopt, bool checksItself) {
  TrialSetup setup{.flavour = specimen.flavour, .jopt = jopt, .patience = 5};
  if (!checksItself) setup.moreOptions = {"--no-check"};
  Trial trial = specimen.trial;
  runTrials({&trial, 1}, setup);
  return trial;
}

Specimen handwritten(const std::string& package, Flavour flavour, std::uint64_t seed) {
  const std::string source = readFile(sourceFolder() / "tests/programs/mutation" / package / "Main.java");
  return {{{package, source}, seed}, flavour};
}

/// The generated programs come first: they were not written with the bugs in mind, and their methods are
/// harder to check.
std::vector<Specimen> makeCorpus() {
  using enum Flavour;
  std::vector<Specimen> corpus;
  const auto add = [&](Generator generate, Flavour flavour, std::uint64_t seed) {
    corpus.push_back({trialsOf(generate, flavour, seed, 1).front(), flavour});
  };
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    add(generateTinyMethods, seed == 0 ? Jvm : Firmware, seed);
    add(generateProgram, Jvm, 2 * seed);
    add(generateProgram, Firmware, 2 * seed);
    add(enumerateMethods, seed == 0 ? Firmware : Jvm, 9000 + seed);
    add(enumerateShapes, seed == 0 ? Firmware : Jvm, 40 + seed);
    add(generateSkeleton, seed == 0 ? System : Jvm, seed);
    add(generateFlowFacts, Firmware, seed);
    add(generateProgram, Jvm, 2 * seed + 1);
    add(generateProgram, Firmware, 2 * seed + 1);
  }
  // The options of seed 0 forbid inlining, and those of seed 7 leave room for all rewrites.
  for (const std::uint64_t seed : {0, 7}) {
    corpus.push_back(handwritten("numbers", Firmware, seed));
    corpus.push_back(handwritten("faults", Jvm, seed));
  }
  corpus.push_back(handwritten("indices", System, 0));

  parallelFor(corpus.size(), [&](std::size_t i) {
    const Trial clean = tried(corpus[i], buildFolder() / "jopt", false);
    ensure(!clean.showsBug(), clean.program.package + ": " + clean.failure);
    corpus[i].trial.soundOutput = clean.output;
  });
  return corpus;
}

/// What one bug does to the corpus.
struct Harm {
  unsigned stops = 0;               ///< jopt crashed, or one of its verifiers refused.
  std::vector<std::string> caught;  ///< Wrong without the check. With it, right and with a warning.
  std::vector<std::string> missed;

  bool changesOutput() const { return isCaughtOnce() || !missed.empty(); }
  bool isCaughtOnce() const { return !caught.empty(); }
  bool isCaught() const { return isCaughtOnce() && missed.empty(); }
  bool onlyStops() const { return !changesOutput() && stops > 0; }
};

Harm harmOf(const std::filesystem::path& mutant, std::span<const Specimen> corpus) {
  constexpr std::size_t enoughWrongPrograms = 3;
  Harm harm;
  for (const Specimen& specimen : corpus) {
    const Trial unchecked = tried(specimen, mutant, false);
    if (!unchecked.output) ++harm.stops;
    if (!unchecked.changesResult) continue;
    const Trial checked = tried(specimen, mutant, true);
    const bool isCaught = !checked.alarm.empty() && !checked.changesResult;
    (isCaught ? harm.caught : harm.missed)
        .push_back(specimen.trial.program.package + (specimen.flavour == Flavour::Jvm ? "/jvm" : "/jop"));
    if (!isCaught) fmt::print(stderr, "{} gets through: {}\n", mutant.string(), checked.command);
    if (harm.caught.size() + harm.missed.size() == enoughWrongPrograms) break;
  }
  return harm;
}

std::string textOf(const Harm& harm) {
  std::string text = "changes no result";
  if (harm.isCaught()) text = fmt::format("caught in {}", fmt::join(harm.caught, ", "));
  if (!harm.missed.empty())
    text = fmt::format("MISSED in {}, caught in {}", fmt::join(harm.missed, ", "), harm.caught.size());
  return harm.stops == 0 ? text : fmt::format("{}; stops jopt on {}", text, harm.stops);
}

TEST_CASE("each planted bug still has its place in the sources", "[planted]") {
  CHECK(plantedBugs().size() >= 40);
  CHECK_NOTHROW(sourcesWithBugs());
}

TEST_CASE("the self-check catches nine in ten of the planted bugs that change an output", "[.][mutation]") {
  const std::span<const PlantedBug> bugs = plantedBugs();
  REQUIRE(bugs.size() >= 40);
  const char* const chosen = std::getenv("JOPT_BUGS");
  const MutantBuild build;
  const std::vector<Specimen> corpus = makeCorpus();
  std::vector<Harm> harms(bugs.size());
  parallelFor(bugs.size(), [&](std::size_t i) {
    if (chosen != nullptr && bugs[i].name.find(chosen) == std::string::npos) return;
    harms[i] = harmOf(build.withBug(i), corpus);
    fmt::print(stderr, "{:2} {}: {}\n", i, bugs[i].name, textOf(harms[i]));
  });

  const auto changing = std::ranges::count_if(harms, &Harm::changesOutput);
  const auto caught = std::ranges::count_if(harms, &Harm::isCaught);
  fmt::print(
      stderr,
      "Of {} planted bugs, {} change an output and {} only stop jopt. The self-check catches {} in each "
      "wrong program, and {} in at least one.\n",
      bugs.size(), changing, std::ranges::count_if(harms, &Harm::onlyStops), caught,
      std::ranges::count_if(harms, &Harm::isCaughtOnce));
  CHECK(changing >= (chosen != nullptr ? 1 : 35));
  CHECK(10 * caught >= 9 * changing);
}

}  // namespace
}  // namespace jopt::test
