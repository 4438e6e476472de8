#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "report/json.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {
namespace {

/// `rounds` is the count of each loop.
CompiledJava costlyProgram(int rounds) {
  return compileJava({{"t/Costs.java", fmt::format(R"(package t;
public class Costs {{
  static volatile int port;
  static final int[] DATA = new int[64];
  static int scale(int x) {{
    return x / port;
  }}
  public static int calls(int x) {{
    int y = scale(x);
    return y + 1;
  }}
  static int depth(int n) {{ // @WCA recursion <= 4
    if (n <= port) return 0;
    return depth(n - 1) + 1;
  }}
  public static int nested(int n) {{ return depth(n); }}
  public static void top() {{
    for (int i = 0; i < {0}; i++) {{
      port = DATA[i & 63];
    }}
  }}
  public static void end() {{
    int i = 0;
    do {{
      port = DATA[i];
    }} while (++i < {0});
  }}
  public static void middle() {{
    for (int i = 0; ; i++) {{
      port = DATA[i];
      if (i == {0}) break;
      port = DATA[i + 1] ^ port;
    }}
  }}
  static boolean goesOn(int i) {{ return i < {0}; }}
  public static void inlinedTest() {{
    for (int i = 0; goesOn(i); i++) {{ // @WCA loop <= {0}
      port = i;
    }}
  }}
  public static void rival() {{
    if (port == 0) for (int i = 0; i < {0}; i++) port = port / port;
    else port = port / port / port / port + port * port * port * port * port * port;
  }}
}})",
                                                   rounds)}});
}

Json entryOf(const std::string& command, const std::string& name, int rounds, const Words& options = {}) {
  const CompiledJava program = costlyProgram(rounds);
  const ScratchFolder folder;
  return Json::parse(outputOfJopt(joined({command, program.classes, "--source-path", program.sources,
                                          "--entry", "t.Costs." + name, "--json", "-"},
                                         options),
                                  folder.path()))["entries"][0];
}

Json lineOf(const Json& entry, int line) {
  const auto found =
      std::ranges::find(entry["lines"], line, [](const Json& row) { return row["line"].get<int>(); });
  REQUIRE(found != entry["lines"].end());
  return *found;
}

int cyclesOf(const Json& entry, const std::string& method) {
  int cycles = 0;
  for (const Json& line : entry["lines"]) cycles += line["method"] == method ? line["cycles"].get<int>() : 0;
  return cycles;
}

}  // namespace

TEST_CASE("a line's total has its callees, also once they are inlined") {
  const Json entry = GENERATE(true, false)
                         ? entryOf("wcet", "calls", 4)
                         : entryOf("optimize", "calls", 4,
                                   {"-o", "fast.jar", "--max-code-size", "200%", "--disable", "arithmetic"});
  const Json call = lineOf(entry, 9);
  CHECK(cyclesOf(entry, "t.Costs.scale") > 1000);
  CHECK(call["total_cycles"] == call["cycles"].get<int>() + cyclesOf(entry, "t.Costs.scale"));
  CHECK(call["load_cycles"] == entry["methods"][0]["cache_miss_cycles"]);
}

TEST_CASE("a line counts each cycle of a recursion once") {
  const Json entry = entryOf("wcet", "nested", 4);
  const int all = cyclesOf(entry, "t.Costs.depth");
  CHECK(lineOf(entry, 16)["total_cycles"] == entry["bound"]);
  CHECK(lineOf(entry, 14)["total_cycles"] < all);
  CHECK(lineOf(entry, 14)["total_cycles"] > all * 3 / 4);
}

TEST_CASE("one iteration of a loop takes what a loop with one less saves") {
  const auto [name, line] =
      GENERATE(table<std::string, int>({{"top", 18}, {"end", 25}, {"middle", 30}, {"rival", 42}}));
  const Json longer = entryOf("wcet", name, 4);
  const Json& loop = longer["loops"][0];
  CHECK(loop["one_iteration_cycles"] ==
        longer["bound"].get<int>() - entryOf("wcet", name, 3)["bound"].get<int>());
  CHECK(loop["line"] == line);
  CHECK(loop["max_body_runs"] == 4);
}

TEST_CASE("an optimized loop has the line and the count of its source") {
  const int rounds = GENERATE(50, 97, 600, 601);
  const auto [name, line] = GENERATE(table<std::string, int>({{"top", 18}, {"inlinedTest", 37}}));
  const ScratchFolder folder;
  const std::string jar = folder / "fast.jar";
  const Json loop =
      entryOf("optimize", name, rounds, {"-o", jar, "--max-code-size", GENERATE("130%", "160%")})["loops"][0];
  CHECK(loop["line"] == line);
  CHECK(loop["max_body_runs"] == rounds);
  CHECK(loop["unrolled"] > 1);
  CHECK(Json::parse(outputOfJopt(
            {"wcet", jar, "--entry", "t.Costs." + name, "--json", "-"}))["entries"][0]["loops"][0] == loop);
}

TEST_CASE("a decision says why a callee keeps its code") {
  const CompiledJava program = costlyProgram(4);
  const ScratchFolder folder;
  CHECK_THAT(outputOfJopt({"optimize", program.classes, "--entry", "t.Costs.calls", "--no-optimize",
                           "t.Costs.scale", "--explain", "t.Costs.calls", "-o", folder / "fast.jar"}),
             Catch::Contains("the callee keeps its code: --no-optimize names it"));
}

}  // namespace jopt::test
