#include "tests/support/generator/differential.h"

#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>

namespace jopt::test {
namespace {

void checkGeneratedPrograms(Flavour flavour, std::uint64_t firstSeed, unsigned count) {
  const DifferentialResult result = compareGeneratedPrograms(flavour, firstSeed, count);
  for (const std::string& difference : result.differences) FAIL_CHECK(difference);
  CHECK(result.decisionsApplied >= count);
}

void runGeneratedCampaign(Flavour flavour) {
  const auto setting = [](const char* name, std::uint64_t otherwise) {
    const char* const value = std::getenv(name);
    return value ? std::stoull(value) : otherwise;
  };
  constexpr std::uint64_t batch = 200;
  const std::uint64_t first = setting("JOPT_FIRST_SEED", 1000);
  const std::uint64_t end = first + setting("JOPT_PROGRAMS", 10'000);
  for (std::uint64_t seed = first; seed < end; seed += batch) {
    checkGeneratedPrograms(flavour, seed, std::min(batch, end - seed));
    fmt::print(stderr, "{} programs compared\n", std::min(seed + batch, end) - first);
  }
}

}  // namespace

TEST_CASE("generated programs behave the same when optimized for the JVM", "[differential]") {
  checkGeneratedPrograms(Flavour::Jvm, 0, 24);
}

TEST_CASE("generated firmware behaves the same when optimized, and keeps its bound", "[differential]") {
  checkGeneratedPrograms(Flavour::Firmware, 0, 12);
}

TEST_CASE("campaign for the JVM", "[.][campaign]") {
  runGeneratedCampaign(Flavour::Jvm);
}

TEST_CASE("campaign for firmware", "[.][campaign]") {
  runGeneratedCampaign(Flavour::Firmware);
}

}  // namespace jopt::test
