#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const char* const budgetSource = R"(package t;
public class Main {
  static int state;
  static int mix(int x) { return x << 3 ^ x >>> 5 ^ 0x1234; }
  static int left(int x) { return mix(x) + mix(x + 1); }
  static int right(int x) { return mix(x) - mix(x - 1); }
  static int step(int x) {
    for (int i = 0; i < 12; i++) x = (x & 1) == 0 ? left(x) : right(x);
    return x / 10;
  }
  static int other(int x) { state += (byte) mix(x); return state; }
  public static void main(String[] args) { System.out.println(step(5) + " " + other(9)); }
})";

Outcome optimizeWithin(const std::string& size, const std::filesystem::path& output) {
  return runJopt({"optimize", compileJava({{"t/Main.java", budgetSource}}).classes, "--main", "t.Main",
                  "--entry", "step", "--max-code-size", size, "-o", output});
}

TEST_CASE("the output obeys each size limit, raises no bound, and can be bounded without sources") {
  const std::string limit = GENERATE("100%", "110%", "150%", "1000%");
  const Optimized program(budgetSource, {"step", "other"}, {"--max-code-size", limit});
  const nlohmann::json& size = program.report().at("code_size");
  CHECK(size.at("after") <= size.at("limit"));
  CHECK(size.at("limit") == size.at("before").get<int>() * std::stoi(limit) / 100);
  CHECK(program.bound("Main.step") < program.boundBefore("Main.step"));
  CHECK(program.bound("Main.other") <= program.boundBefore("Main.other"));

  const Outcome again = runJopt(
      {"wcet", program.output(), "--main", "t.Main", "--entry", "step", "--entry", "other", "--json", "-"});
  const nlohmann::json entries = nlohmann::json::parse(again.out).at("entries");
  CHECK(entries[0].at("bound") == program.bound("Main.step"));
  CHECK(entries[1].at("bound") == program.bound("Main.other"));
}

TEST_CASE("a limit that is out of reach names the smallest size that is not") {
  const ScratchFolder scratch;
  const Outcome failed = optimizeWithin("10", scratch / "out.jar");
  REQUIRE(failed.status == 1);
  CHECK_FALSE(exists(scratch / "out.jar"));
  const int smallest = std::stoi(failed.err.substr(failed.err.rfind(" is ") + 4));
  CHECK(optimizeWithin(std::to_string(smallest - 1), scratch / "out.jar").status == 1);
  CHECK(optimizeWithin(std::to_string(smallest), scratch / "out.jar").status == 0);
}

TEST_CASE("two equal branches are both improved") {
  const Optimized program(budgetSource, {"step"}, {"--max-code-size", "20k", "--disable", "unroll"});
  CHECK(program.countCalls("Main.step") == 0);
}

TEST_CASE("no bytes are spent once the deadline is met") {
  const Optimized fastest(budgetSource, {"step"});
  const std::uint64_t deadline = (fastest.bound("Main.step") + fastest.boundBefore("Main.step")) / 2;
  const Optimized smallest(budgetSource, {"step"},
                           {"--max-code-size", "20k", "--deadline", std::to_string(deadline)});
  CHECK(smallest.bound("Main.step") <= deadline);
  CHECK(smallest.report().at("code_size").at("after") < fastest.report().at("code_size").at("after"));
}

TEST_CASE("the average objective needs no entry") {
  const Optimized program(budgetSource, {});
  CHECK(program.applied("inline", "Main.step"));
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("a method that --no-optimize names keeps its code and is not inlined") {
  const Optimized program(budgetSource, {"step"}, {"--max-code-size", "20k", "--no-optimize", "t.Main.left"});
  CHECK(program.countCalls("Main.left") == 2);
  CHECK(program.countCalls("Main.step") > 0);
}

TEST_CASE("inlining stops at the longest method and the most locals of the target") {
  std::string calls;
  std::string declarations;
  std::string uses;
  for (int i = 0; i < 150; ++i) calls += "x = mix(x);";
  for (int i = 0; i < 29; ++i) {
    declarations += fmt::format("int v{0} = x * (x + {0}); sink = v{0};", i);
    uses += fmt::format("sink = v{};", i);
  }
  const Optimized program(fmt::format(R"(package t;
public class Main {{
  static volatile int sink;
  static int mix(int x) {{ return x << 7 ^ x >>> 9 ^ x << 13 ^ 0x1234; }}
  static void crowd() {{
    int a = sink, b = sink, c = sink, d = sink, e = sink;
    sink = a; sink = b; sink = c; sink = d; sink = e; sink = a + b + c + d + e;
  }}
  static int longRun(int x) {{ for (int i = 0; i < 50; i++) {{ {} }} return x; }}
  static int manyLocals(int x) {{ {} crowd(); {} return x; }}
  public static void main(String[] args) {{ System.out.println(longRun(1) + manyLocals(2)); }}
}})",
                                      calls, declarations, uses),
                          {"longRun", "manyLocals"});
  CHECK(codeLength(program.code("Main.longRun")) <= 2044);
  CHECK(codeLength(program.code("Main.longRun")) > 1900);
  CHECK(program.code("Main.manyLocals").maxLocals <= 32);
  CHECK_THAT(program.refusals("inline", "Main.manyLocals"), Catch::Contains("locals"));
}

}  // namespace
}  // namespace jopt::test
