// Annotations whose name or loop could be taken for another.

#include <algorithm>
#include <catch2/catch.hpp>

#include "support/error.h"
#include "tests/support/bounding.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const JavaSources confusableSources = {
    {"lib/Base.java", R"(package lib;
public class Base {
  static final int OF_PACKAGE = 1;
  protected static final int INHERITED = 21;
  public static final int SHADOWED = 1, IMPORTED = 22;
  private static final int PRIVATE = 1;
})"},
    {"lib/Other.java", "package lib; public class Other { public static final int PRIVATE = 23; }"},
    {"t/N.java", R"(package t;
import static lib.Base.*;
import static lib.Other.*;
public class N {
  static final int[] samples = new int[4];
  static final int SIZE = 4, OF_PACKAGE = 24, INHERITED = 1, SHADOWED = 25, TWICE = 1;
  static volatile boolean b;
  static int x;
  static class Limits { final int MOST = 26; }
  static class limits { static final int MOST = 1; }
  static final Limits limits = new Limits();
  interface A { int TWICE = 2; }
  interface B { int TWICE = 3; }

  static void local() {
    int[] samples = new int[x];
    while (b) x++; // @WCA loop <= samples.length
  }
  static void constant() {
    final int other = 1, SIZE = 50;
    while (b) x++; // @WCA loop <= SIZE
  }
  static void inHead() {
    for (int SIZE = x; b; ) x++; // @WCA loop <= SIZE
  }
  static void element(int[][] rows) {
    for (int[] samples : rows) { // @WCA loop <= 2
      while (b) x++; // @WCA loop <= samples.length
    }
  }
  static Runnable captured(final int SIZE) {
    return new Runnable() {
      public void run() {
        while (b) x++; // @WCA loop <= SIZE
      }
    };
  }
  static void qualifier(int k) {
    Limits N = null;
    while (b) x++; // @WCA loop <= N.SIZE
  }
  static void assigned(int n) {
    n = 2 * n;
    while (b) x++; // @WCA loop <= n
  }
  static class Both implements A, B {
    static void twice() {
      while (b) x++; // @WCA loop <= TWICE
    }
  }

  static void outOfScope() {
    { int SIZE = x; x = SIZE; }
    for (int SIZE = 0; SIZE < 3; SIZE++) x += SIZE > x ? x : SIZE;
    while (b) x++; // @WCA loop <= SIZE
    int SIZE = x;
  }
  static void countsDown(int n) {
    while (n-- > 0) x++; // @WCA loop <= min(n, 8)
  }
  static void imported() {
    while (b) x++; // @WCA loop <= IMPORTED
    while (b) x++; // @WCA loop <= PRIVATE
    while (b) x++; // @WCA loop <= SHADOWED
    while (b) x++; // @WCA loop <= limits.MOST
  }
  static class Derived extends lib.Base {
    static void members() {
      while (b) x++; // @WCA loop <= INHERITED
      while (b) x++; // @WCA loop <= OF_PACKAGE
    }
  }
})"},
    {"t/L.java", R"(package t;
public class L {
  static volatile boolean b;
  static int x;
  static void between() {
    while (b) {
      // @WCA loop <= 4
      for (int i = 0; b; i++) x++;
    }
  }
  static void afterAnother() {
    while (b) x++;
    // @WCA loop <= 4
    next:
    while (b) x--;
  }
  static void onOneLine() {
    while (b) for (int i = 0; b; i++) x++; // @WCA loop <= 4
  }
  static void sideBySide() {
    while (b) x++; while (b) x--; // @WCA loop <= 4
  }
  static void besideOtherMethod() {
    while (b) x++; new Object() { void later() { while (b) x--; } }; // @WCA loop <= 4
  }
  static void siblingRepeatsMore() {
    for (int i = 0; i < 9; i++) x++; while (b) x--; // @WCA loop <= 4
  }
  static void eachAbove() {
    // @WCA loop <= 50
    while (b) {
      // @WCA loop <= 4
      for (int i = 0; i < 4; i++) {
        // @WCA loop <= 5
        for (int j = 0; j < 5; j++) x++;
      }
    }
  }
  static void eachBelow() {
    while (b) {
      // @WCA loop <= 1
      for (int i = 0; b; i++) {
        // @WCA loop <= 2
        for (int j = 0; b; j++) {
          // @WCA loop <= 3
          x++;
        }
      }
    }
  }
  static void outerRepeatsMore() {
    for (int row = 0; row < 10; row++) {
      // @WCA loop <= 4
      for (int i = 0; b; i++) x++;
    }
  }
  static void innerRepeatsMore() {
    while (b) for (int i = 0; i < 10; i++) x++; // @WCA loop <= 4
  }
  static void outerHasItsOwn() {
    while (b) { // @WCA loop <= 50
      // @WCA loop <= 4
      for (int i = 0; b; i++) x++;
    }
  }
  static void bothDerived() {
    for (int row = 0; row < 3; row++) {
      // @WCA loop <= 4
      for (int i = 0; i < 4; i++) x++;
    }
  }
})"}};

using LoopCounts = std::vector<std::uint64_t>;

TEST_CASE("a name that means a local is not taken for a field", "[facts]") {
  const std::string debugFlag = GENERATE("-g", "-g:lines,source");
  const BoundedProgram java(compileJava(confusableSources, {"--release", "8", debugFlag}));
  const auto problemOf = [&](const std::string& method) {
    const std::vector<FactDefect>& defects = methodOf(java.program, "t.N" + method).code->facts.defects;
    return defects.empty() ? "" : defects.front().problem;
  };
  for (const std::string method : {".local", ".constant", ".inHead", ".element", "$1.run", ".qualifier"}) {
    CAPTURE(debugFlag, method);
    CHECK_THAT(problemOf(method), Catch::Contains("is a local variable"));
  }
  CHECK_THAT(problemOf(".assigned"), Catch::Contains("write $arg0"));
  CHECK_THAT(problemOf("$Both.twice"), Catch::Contains("name its class"));
  CHECK(problemOf(".countsDown").empty());
  CHECK(loopCountsOf(java.program, "t.N.outOfScope") == LoopCounts{4});
  CHECK(loopCountsOf(java.program, "t.N.imported") == LoopCounts{22, 23, 25, 26});
  CHECK(loopCountsOf(java.program, "t.N$Derived.members") == LoopCounts{21, 24});
}

TEST_CASE("a file's name is refused if the method has such a local", "[facts]") {
  CHECK_THROWS_WITH(BoundedProgram(compileJava(confusableSources),
                                   {.factFile = "t.N.local: loop <= samples.length", .readsSources = false}),
                    Catch::Contains("is a local variable"));
}

TEST_CASE("an annotation that could mean either of two loops bounds neither", "[facts]") {
  BoundedProgram java(compileJava(confusableSources));
  for (const std::string method :
       {"between", "afterAnother", "onOneLine", "sideBySide", "besideOtherMethod", "eachAbove"}) {
    CAPTURE(method);
    CHECK(loopCountsOf(java.program, "t.L." + method).empty());
    CHECK_THROWS_AS(java.bound("t.L." + method), NoBound);
  }
  CHECK(java.run("t.L.bothDerived").cycles <= java.bound("t.L.bothDerived").bound);
  CHECK(std::ranges::any_of(java.diagnostics.takeWarnings(), [](const std::string& warning) {
    return warning.starts_with(
        "L.java:7: the annotation is ignored, since it could mean either of two loops");
  }));
}

TEST_CASE("the code or another annotation can settle which loop is meant", "[facts]") {
  const BoundedProgram java(compileJava(confusableSources));
  CHECK(loopCountsOf(java.program, "t.L.eachBelow") == LoopCounts{1, 2, 3});
  CHECK(loopCountsOf(java.program, "t.L.outerHasItsOwn") == LoopCounts{50, 4});
  for (const std::string method :
       {"t.L.outerRepeatsMore", "t.L.innerRepeatsMore", "t.L.siblingRepeatsMore"}) {
    CHECK(loopCountsOf(java.program, method) == LoopCounts{4});
    CHECK(java.bound(method).bound > 0);
  }
}

}  // namespace
}  // namespace jopt::test
