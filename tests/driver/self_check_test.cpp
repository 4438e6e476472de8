#include "optimizer/checking/self_check.h"

#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

using Catch::Matchers::Contains;

TEST_CASE("the self-check names a method with wrong code, and gives it its input back", "[compare]") {
  Program program = programOf({{"t/Main.java", R"(package t;
public class Main {
  public static int clamp(int x) { if (x > 255) x = 255; if (x < 0) x = 0; return x; }
  public static int halfClamp(int x) { return x < 0 ? 0 : x; }
  public static int twice(int x) { return 2 * x; }
  public static int sum(int x) { return x + x; }
})"}});
  const Target& target = shippedTarget("jop");
  const Usage usage;
  const Analyses analyses(program, target.semantics(), usage);
  const SelfCheck check(program, analyses, target);
  const Method& clamp = methodOf(program, "t.Main.clamp");
  const std::shared_ptr<const Code> input = clamp.code;
  program.edit(clamp).code = methodOf(program, "t.Main.halfClamp").code;
  program.edit(methodOf(program, "t.Main.twice")).code = methodOf(program, "t.Main.sum").code;

  const std::vector<MethodVerdict> verdicts = check.run({});
  REQUIRE(verdicts.size() == 2);
  CHECK(verdicts[0].method == clamp.ref());
  REQUIRE(verdicts[0].comparison.verdict == symbolic::Verdict::Differs);
  CHECK(std::stoi(verdicts[0].comparison.difference.value().arguments.at(0)) > 255);
  CHECK(verdicts[1].comparison.verdict == symbolic::Verdict::Proved);

  Diagnostics diagnostics;
  warnOfDifferences(std::span(verdicts).first(1), diagnostics);
  CHECK_THAT(fmt::to_string(fmt::join(diagnostics.takeWarnings(), "\n")),
             Contains("t.Main.clamp keeps its code") && Contains("The input returns 255") &&
                 Contains("sipush 255") && Contains("The output returns"));

  check.restoreInput();
  CHECK(clamp.code == input);
  CHECK(check.run({}).empty());
}

}  // namespace
}  // namespace jopt::test
