#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

/// Each unit has ten loops whose bounds only the whole program tells, and some cold code.
std::string programOfUnits(int units) {
  std::string source = "package t; public class Main { static volatile int in = 3; static int out;\n";
  std::string calls;
  for (int unit = 0; unit < units; ++unit) {
    std::string loops;
    for (int loop = 0; loop < 10; ++loop) {
      const std::string taps = fmt::format("taps{}_{}", unit, loop);
      source += fmt::format("static int[] {} = new int[{}];\n", taps, 4 + loop);
      loops += fmt::format("for (int i = 0; i < {0}.length; i++) x += {0}[i] += i;\n", taps);
    }
    source += fmt::format(
        "static int unit{}(int x) {{ if (in == 7) return (x ^ in) + (in << 2) - (in >> 3) + (out | "
        "in);\n{}return x; }}\n",
        unit, loops);
    calls += fmt::format("x = unit{}(x);\n", unit);
  }
  return source + fmt::format(R"(public static int step(int x) {{ {} return x; }}
    public static void main(String[] args) {{ System.out.println(step(in)); in = 7; System.out.println(step(in)); }} }})",
                              calls);
}

TEST_CASE("many steps are confirmed in few batches, with the same bytes for any number of threads") {
  const std::string source = programOfUnits(8);
  const Optimized alone(source, {"step"}, {"--jobs", "1"});
  const Optimized parallel(source, {"step"}, {"--jobs", "2"});
  CHECK(readFile(alone.output()) == readFile(parallel.output()));
  CHECK(alone.printedAfter() == alone.printedBefore());
  CHECK(alone.bound("Main.step") < alone.boundBefore("Main.step"));

  std::size_t rotations = 0;
  for (const nlohmann::json& decision : alone.report().at("decisions")) {
    if (decision.at("kind") == "rotate" && decision.at("applied") == true) ++rotations;
  }
  CHECK(rotations > 60);
  CHECK(alone.report().at("curve").size() < 45);
}

TEST_CASE("a method far below the entry is optimized too") {
  std::string source = R"(package t; public class Main { static volatile int in = 3;
    static int link0(int x) { for (int i = 0; i < 4; i++) x += in; return x; })";
  for (int i = 1; i <= 20; ++i)
    source += fmt::format("static int link{}(int x) {{ return link{}(x) + in; }}\n", i, i - 1);
  source +=
      "public static int step(int x) { return link20(x); } public static void main(String[] args) { "
      "step(in); } }";
  const Optimized optimized(source, {"step"}, {"--disable", "inline", "--max-code-size", "20k"});
  CHECK(optimized.countLoops("Main.link0") == 0);
}

TEST_CASE("only methods that may gain from it are tuned") {
  const Optimized optimized(
      R"(package t; public class Main { static int in = 3;
    static int straight(int x) { return x + in; }
    static int looping(int x) { int s = 0; for (int i = 0; i < x; i++) s += in * in; return s; }
    public static void main(String[] args) { in = args.length; System.out.println(straight(in) + looping(in)); } })",
      {}, {"--target", "jvm", "--disable", "inline", "--disable", "rotate", "--max-code-size", "20k"});
  CHECK_FALSE(optimized.applied("tune", "Main.straight"));
  CHECK(optimized.refusals("tune", "Main.straight").empty());
  CHECK(optimized.applied("tune", "Main.looping"));
}

}  // namespace
}  // namespace jopt::test
