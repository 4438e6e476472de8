#include "tests/support/generator/differential.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "optimizer/candidates/candidate.h"
#include "tests/support/generator/campaign.h"

namespace jopt::test {
namespace {

AppliedKinds checkGeneratedPrograms(Generator generate, Flavour flavour, std::uint64_t firstSeed,
                                    unsigned count) {
  const DifferentialResult result = compareGeneratedPrograms(generate, flavour, firstSeed, count);
  for (const std::string& difference : result.differences) FAIL_CHECK(difference);
  CHECK(result.applied.size() >= count);
  return result.applied;
}

}  // namespace

TEST_CASE("generated programs behave the same when optimized for the JVM", "[differential]") {
  checkGeneratedPrograms(generateProgram, Flavour::Jvm, 0, 24);
}

TEST_CASE("generated firmware behaves the same when optimized, and keeps its bound", "[differential]") {
  checkGeneratedPrograms(generateProgram, Flavour::Firmware, 0, 12);
}

TEST_CASE("tiny methods behave the same when optimized for either target", "[differential]") {
  checkGeneratedPrograms(generateTinyMethods, GENERATE(Flavour::Jvm, Flavour::Firmware), 0, 4);
}

TEST_CASE("flow facts stay true through all rewrites", "[differential]") {
  checkGeneratedPrograms(generateFlowFacts, Flavour::Firmware, 0, 12);
}

TEST_CASE("no flow fact breaks in a long campaign", "[.][facts-campaign]") {
  forEachCampaignBatch([&](std::uint64_t firstSeed, unsigned count) {
    checkGeneratedPrograms(generateFlowFacts, Flavour::Firmware, firstSeed, count);
  });
}

TEST_CASE("no tiny method changes in a long campaign", "[.][tiny-campaign]") {
  for (const Flavour flavour : {Flavour::Jvm, Flavour::Firmware}) {
    forEachCampaignBatch([&](std::uint64_t firstSeed, unsigned count) {
      checkGeneratedPrograms(generateTinyMethods, flavour, firstSeed, count);
    });
  }
}

TEST_CASE("no generated program changes in a long campaign, and each kind applies", "[.][campaign]") {
  AppliedKinds applied;
  for (const Flavour flavour : {Flavour::Jvm, Flavour::Firmware}) {
    forEachCampaignBatch([&](std::uint64_t firstSeed, unsigned count) {
      applied.merge(checkGeneratedPrograms(generateProgram, flavour, firstSeed, count));
    });
  }
  for (const CandidateKind& kind : candidateKinds()) {
    const std::size_t count = applied.count(std::string(kind.name));
    fmt::print(stderr, "{} applied {} times\n", kind.name, count);
    CHECK(count > 0);
  }
}

}  // namespace jopt::test
