#include "analysis/cache/analyses.h"

#include <catch2/catch.hpp>

#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {

TEST_CASE("updated analyses agree with fresh ones, and read only what has changed", "[analyses]") {
  Program program = programOf({{"t/Main.java", R"(package t;
public class Main {
  static int level;
  static int source() { return 3; }
  static int other() { level = 1; return 9; }
  public static void main(String[] args) { level = source(); }
})"}});
  const Target target = shippedTarget("jop");
  const Usage usage{.mainClass = Symbol("t/Main")};
  const Method& source = methodOf(program, "t.Main.source");
  const Method& main = methodOf(program, "t.Main.main");
  const Analyses before(program, target.semantics(), usage);
  const auto mainBefore = before.calls.functions()->of(main);
  CHECK(before.values.ofResult(source).range.constant() == 3);
  CHECK_FALSE(before.effects.of(source).writes);

  program.edit(source).code = methodOf(program, "t.Main.other").code;
  const Analyses updated = before.updated();
  const Analyses fresh(program, target.semantics(), usage);
  CHECK(updated.values.ofResult(source).range.constant() == 9);
  for (const Method* method : {&source, &main}) {
    CHECK(updated.values.ofResult(*method) == fresh.values.ofResult(*method));
    CHECK(updated.effects.of(*method) == fresh.effects.of(*method));
  }
  CHECK(updated.calls.functions()->of(main) == mainBefore);
}

}  // namespace jopt::test
