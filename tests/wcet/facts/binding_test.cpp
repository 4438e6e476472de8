#include "wcet/facts/binding.h"

#include <algorithm>
#include <catch2/catch.hpp>

#include "classfile/load.h"
#include "support/error.h"
#include "tests/support/bounding.h"
#include "tests/support/firmware.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const JavaSources annotatedSources = {
    {"lib/Sizes.java", R"(package lib;
public class Sizes {
  public static final int IMPORTED = 11, STATICALLY = 12;
  public static final long WIDE = 13;
  public static class Nested { public static final short N = 14; }
})"},
    {"lib/Limits.java", "package lib; public interface Limits { int INHERITED = 15; }"},
    {"t/Loops.java", R"(package t;
import lib.Sizes;
import static lib.Sizes.STATICALLY;
import lib.*;

public class Loops implements Limits {
  static final int OWN = 10;
  static volatile boolean b;
  static int x, size;
  static int[] buffer; // @WCA field buffer.length in 0..64

  static void places() {
    while (b) x++; // @WCA loop=1
    while (b)
      // @WCA loop=2
      x++;
    while (b) /* @WCA loop=3 */ x++;
    do { // @WCA loop=4
      x++;
    } while (b);
    x = 0;
    do {
      x++; // @WCA loop=5
    } while (b);
    x = 0;
    do {
      if (b) x++;
    } while (b); // @WCA loop=6
    while (b
        && x > 0) { // @WCA loop=7
      x++;
    }
    while (b)
    {
      // @WCA loop=8
      x++;
    }
    // while (b) x++; // @WCA loop=0
    x = "// @WCA loop=0".length();
  }

  static void opensWithLoop() {
    while (true) { // @WCA loop=20
      for (int i = 0; b; i++) x++; // @WCA loop=3
      if (b) return;
    }
  }

  static void outerIsBare() {
    while (true) {
      for (int i = 0; b; i++) x++; // @WCA loop=3
      if (b) return;
    }
  }

  static void sharesHeader() {
    do { // @WCA loop=2
      while (b) x++; // @WCA loop=4
    } while (x > 0);
  }

  static void sharesHeaderHalfAnnotated() {
    do {
      while (b) x--; // @WCA loop=4
    } while (x > 0);
  }

  static void constants() {
    while (b) x++; // @WCA loop=OWN
    while (b) x++; // @WCA loop=Sizes.IMPORTED
    while (b) x++; // @WCA loop=STATICALLY
    while (b) x++; // @WCA loop=lib.Sizes.WIDE
    while (b) x++; // @WCA loop=Sizes.Nested.N
    while (b) x++; // @WCA loop=INHERITED
    while (b) x++; // @WCA loop=Limits.INHERITED+1
  }

  static class Inner {
    // @WCA recursion <= 3
    static void enclosed() {
      while (b) x++; // @WCA loop=OWN*2
    }
  }

  // @WCA argument n in 1..OWN
  void parameters(long skipped,
                  int[] data, int n) {
    while (b) x++; // @WCA loop <= n + data.length
  }

  static void hidden() {
    int size = x;
    while (b) x++; // @WCA loop <= size
  }

  static void malformed() {
    while (b) x++; // @WCA loop <= 5k
  }

  static void stray() {
    x = 7; // @WCA loop=5
  }

  static void bare() {
    while (b) x++;
    while (b) x += 2;
  }
})"}};

using LoopCounts = std::vector<std::uint64_t>;

TEST_CASE("an annotation finds its loop", "[facts]") {
  const BoundedProgram java(compileJava(annotatedSources));
  CHECK(loopCountsOf(java.program, "t.Loops.places") == LoopCounts{1, 2, 3, 4, 5, 6, 7, 8});
  CHECK(loopCountsOf(java.program, "t.Loops.opensWithLoop") == LoopCounts{20, 3});
  CHECK(loopCountsOf(java.program, "t.Loops.outerIsBare") == LoopCounts{3});
  // Both statements jump back to one instruction: 3 rounds of 4, and 2 more between them.
  CHECK(loopCountsOf(java.program, "t.Loops.sharesHeader") == LoopCounts{14});
  CHECK(loopCountsOf(java.program, "t.Loops.sharesHeaderHalfAnnotated").empty());
}

TEST_CASE("names resolve as in Java, with or without debug tables", "[facts]") {
  const std::string debugFlag = GENERATE("-g", "-g:lines,source");
  const BoundedProgram java(compileJava(annotatedSources, {"--release", "8", debugFlag}));
  CHECK(loopCountsOf(java.program, "t.Loops.constants") == LoopCounts{10, 11, 12, 13, 14, 15, 16});
  CHECK(loopCountsOf(java.program, "t.Loops.Inner.enclosed") == LoopCounts{20});

  using enum FormulaStep::Kind;
  CHECK(methodOf(java.program, "t.Loops.parameters").code->facts.bounds.at(0).limit ==
        FactFormula{{Argument, 3}, {ArgumentLength, 2}, {Add}});
  REQUIRE(java.program.memberFacts().arguments.size() == 1);
  CHECK(java.program.memberFacts().arguments[0].position == 3);
  CHECK(java.program.memberFacts().arguments[0].range.high == 10);
  REQUIRE(java.program.memberFacts().fields.size() == 1);
  CHECK(java.program.memberFacts().fields[0].range.ofLength);
  CHECK(methodOf(java.program, "t.Loops.Inner.enclosed").code->facts.recursion.has_value());
  CHECK_FALSE(methodOf(java.program, "t.Loops.parameters").code->facts.recursion.has_value());
}

TEST_CASE("a bad annotation stops only the entries that reach it", "[facts]") {
  BoundedProgram java(compileJava(annotatedSources));
  CHECK(java.bound("t.Loops.constants").bound > 0);
  CHECK_THROWS_AS(java.bound("t.Loops.malformed"), BadInput);
  CHECK_THROWS_WITH(java.bound("t.Loops.malformed"), Catch::Contains(placeOf(annotatedSources, "5k")));
  CHECK_THROWS_WITH(java.bound("t.Loops.hidden"), Catch::Contains("is a local variable"));
  CHECK(std::ranges::any_of(java.diagnostics.takeWarnings(), [](const std::string& warning) {
    return warning.starts_with(placeOf(annotatedSources, "x = 7"));
  }));
}

TEST_CASE("the first source on the path wins, and libraries get facts too", "[facts]") {
  const CompiledJava java = compileJava(annotatedSources);
  const ScratchFolder shadow;
  std::string text = annotatedSources.at("t/Loops.java");
  shadow.write("t/Loops.java", text.replace(text.find("loop=20"), 7, "loop=21"));

  Diagnostics diagnostics;
  Program program = loadProgram({{java.classes / "lib/Limits.class"}, {java.classes}}, diagnostics).program;
  bindFlowFacts(program, shippedTarget("jop"), {shadow.path(), java.sources}, {}, diagnostics);
  CHECK(loopCountsOf(program, "t.Loops.opensWithLoop") == LoopCounts{21, 3});
}

TEST_CASE("bytes outside an annotation do not matter", "[facts]") {
  const CompiledJava java = compileJava(annotatedSources);
  const auto countsWith = [&](std::string_view old, std::string_view bytes) {
    const ScratchFolder folder;
    std::string text = annotatedSources.at("t/Loops.java");
    folder.write("t/Loops.java", text.replace(text.find(old), old.size(), bytes));
    Diagnostics diagnostics;
    Program program = loadClasses({java.classes});
    bindFlowFacts(program, shippedTarget("jop"), {folder.path()}, {}, diagnostics);
    return loopCountsOf(program, "t.Loops.opensWithLoop");
  };
  for (const char* comment : {"/** @WCA loop=20 **/", "/*@WCA loop=20*/",
                              "// gr\xF6\xDF"
                              "er @WCA loop=20 f\xFCr alle",
                              "// @WCA loop=20 \xC3\xBC"
                              "berall",
                              "// @WCA loop=20\t# 21 before"}) {
    CAPTURE(comment);
    CHECK(countsWith("// @WCA loop=20", comment) == LoopCounts{20, 3});
  }
  // In Shift JIS, the second byte of this letter is that of a backslash.
  CHECK(countsWith(R"("// @WCA loop=0")", "\"\x95\\\"") == LoopCounts{20, 3});
  CHECK_THROWS_WITH(countsWith("package", std::string_view("\xFF\xFEp\0", 4)), Catch::Contains("UTF-16"));
}

TEST_CASE("a flow-fact file names loops by number or by line", "[facts]") {
  const CompiledJava classes = compileJava(annotatedSources);
  const auto bind = [&](const std::string& facts) {
    return BoundedProgram(classes, {.factFile = facts, .readsSources = false}).program;
  };
  const std::string line = placeOf(annotatedSources, "x += 2").substr(std::string_view("Loops.java:").size());
  const Program program =
      bind("\xEF\xBB\xBF# bounds\r\n\r\nt.Loops.bare loop 1: loop <= OWN # why\r\nt/Loops#bare()V line " +
           line + ": loop <= 4\r\nt.Loops.malformed: loop=5");
  CHECK(loopCountsOf(program, "t.Loops.bare") == LoopCounts{10, 4});
  CHECK(loopCountsOf(program, "t.Loops.malformed") == LoopCounts{5});

  const auto [facts, message] = GENERATE(table<std::string, std::string>({
      {"\nt.Loops.bare: loop <= 1", "test.facts:2: t.Loops.bare()V has 2 loops"},
      {"t.Loops.bare loop 3: loop <= 1", "has 2 loops"},
      {"t.Loops.bore: recursion <= 1", "bare"},
      {"t.Loops.bare loop 1 loop <= 1", "cannot be read"},
      {"t.Loops.bare loop 1: loop <= 1 outer", "fewer loops"},
      {"t.Loops.bare: cost <= 1", "has code"},
      {"t.Loops: field x in 5..1", "empty"},
  }));
  CHECK_THROWS_WITH(bind(facts), Catch::Contains(message));
}

}  // namespace
}  // namespace jopt::test
