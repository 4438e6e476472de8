#include <catch2/catch.hpp>

#include "tests/support/generator/campaign.h"
#include "tests/support/java.h"
#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

void holdRoutinesAgainstJvm(std::uint64_t seed, std::uint64_t rounds) {
  JavaSources sources = sourcesIn("supplement/arithmetic");
  for (const char* tool : {"ArithmeticOracle.java", "Native.java"})
    sources[tool] = sourcesIn("tests/programs/tools").at(tool);
  const Outcome outcome = runJava(compileJava(sources, {"--release", "17"}).classes, "ArithmeticOracle",
                                  {std::to_string(seed), std::to_string(rounds)});
  INFO(outcome.err);
  CHECK_THAT(outcome.out, Catch::EndsWith("cases agree\n"));
}

TEST_CASE("jopt's arithmetic is the JVM's, bit for bit") {
  holdRoutinesAgainstJvm(1, 20'000);
}

TEST_CASE("jopt's arithmetic on many numbers", "[.][campaign][arithmetic]") {
  forEachCampaignBatch(
      [](std::uint64_t seed, unsigned count) { holdRoutinesAgainstJvm(seed, count * 2000ULL); });
}

constexpr const char* calculating = R"(package t;
public class Main {
  static volatile float gain = 1.5f;
  static volatile long ticks = 123456789012L;
  static float scaled() { return gain * gain + 0.25f; }
  static float folded() { float half = 0.5f; return half * half; }
  static long seconds() { return ticks / 1000; }
  public static void main(String[] args) { System.out.println(scaled() + " " + folded() + " " + seconds()); }
})";

TEST_CASE("software bytecodes on a worst path become jopt's own routines") {
  const Optimized program(calculating, {"scaled", "folded", "seconds"});
  CHECK(program.printedAfter() == program.printedBefore());
  CHECK(program.count("Main.scaled", Opcode::fmul) + program.count("Main.seconds", Opcode::ldiv) == 0);
  CHECK(program.bound("Main.scaled") < program.boundBefore("Main.scaled") / 8);
  CHECK(program.bound("Main.seconds") < program.boundBefore("Main.seconds") / 8);
  CHECK(program.bound("Main.folded") < 200);
}

TEST_CASE("a routine that does not fit is left out") {
  const Optimized program(calculating, {"scaled"}, {"--max-code-size", "100%"});
  CHECK(program.count("Main.scaled", Opcode::fmul) == 1);
  CHECK_THAT(program.refusals("arithmetic", "Main.scaled"), Catch::Contains("size limit"));
}

}  // namespace
}  // namespace jopt::test
