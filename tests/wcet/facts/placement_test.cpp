// Annotations that are true of the source, in places where the bytecode has another shape.

#include <algorithm>
#include <catch2/catch.hpp>

#include "support/error.h"
#include "tests/support/bounding.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const CompiledJava& awkwardPlaces() {
  static const CompiledJava java = compileJava({{"t/T.java", R"(package t;
public class T {
  static final boolean DEBUG = false;
  static volatile int s, two = 2, three = 3, ten = 10;
  static void heavy() { for (int k = 0; k < 50; k++) s += k; }
  static void fail(int a, int b) { s = a; }

  static void countBeforeBreak() {
    for (int a = 0; a < 10; a++) {
      for (int b = 0; b < 4; b++) {
        if (b == two) {
          heavy(); // @WCA count <= 1 outer
          break;
        }
      }
    }
  }
  static void loopBeforeBreak() {
    for (int a = 0; a < 10; a++)
      for (int b = 0; b < 4; b++)
        if (b != two) try { s++; } finally { s--; }
        else {
          for (int c = 0; c < three; c++) // @WCA loop <= 3 outer
            heavy();
          break;
        }
  }
  static void totalInSharedLoop() {
    int i = 0, n = 0;
    do { // @WCA loop <= 9
      while (i < three) { // @WCA loop <= 3
        for (int c = 0; c < two; c++) // @WCA loop <= 6 outer
          heavy();
        i++;
      }
      i = 0;
    } while (++n < ten);
  }
  static void countAtStartOfDo() {
    for (int a = 0; a < 10; a++) {
      int i = 0;
      do { // @WCA loop <= 2
        // @WCA count <= 3 outer
        heavy();
      } while (++i < three);
    }
  }
  static void droppedStatements() {
    if (two > 0) {
      if (DEBUG) s = 1; // @WCA never
      heavy();
      if (DEBUG) // @WCA never
        return;
      heavy();
    }
  }
  static void droppedBetweenLoops() {
    int i = 0, n = 0;
    do { // @WCA loop <= 9
      if (DEBUG) fail(i, n);
      while (i < three) { // @WCA loop <= 3
        heavy(); i++;
      }
      i = 0;
    } while (++n < ten);
  }
  static void sharedLoopInFinally() {
    int i = 0, n = 0;
    try { heavy(); } finally {
      do { // @WCA loop <= 2
        while (i < ten) { i++; heavy(); } // @WCA loop <= 10
        i = 0;
      } while (++n < three);
    }
  }
  static void wrappedStatement() {
    int a = two;
    if (a > 5)
      fail(a,
           a); // @WCA never
    heavy();
  }
  static abstract class Base {
    // @WCA argument n in 0..2
    abstract void few(int n);
    void many(int n) {
      for (int i = 0; i < n; i++) heavy(); // @WCA loop <= 10
    }
  }
  static void abstractMethod() {
    for (int a = 0; a < 2; a++) {
      new Base() {
        void few(int n) {
          while (s == n) s++; // @WCA loop <= 1
        }
        void many(int n) { few(two); super.many(n); }
      }.many(ten);
    }
  }

  static void total() {
    for (int a = 0; a < 10; a++) {
      while (s < a) { // @WCA loop <= 1
        if (a == two) heavy(); // @WCA count <= 1 outer(2)
        s++;
      }
    }
  }
  static void oneLine() {
    for (int i = 0; i < 1000; i++) if (i == two) s = 1; // @WCA count <= 1
  }
  static void onlyATest() {
    if (two > 1 && DEBUG) s = 1; // @WCA never
    heavy();
  }
})"}});
  return java;
}

TEST_CASE("a true annotation gives a bound that holds, wherever javac puts the code", "[facts]") {
  const BoundedProgram java(awkwardPlaces());
  for (const std::string method :
       {"countBeforeBreak", "loopBeforeBreak", "totalInSharedLoop", "countAtStartOfDo", "droppedStatements",
        "droppedBetweenLoops", "sharedLoopInFinally", "wrappedStatement", "abstractMethod", "total"}) {
    CAPTURE(method);
    const BoundedProgram::Run run = java.run("t.T." + method);
    CHECK(run.violations.empty());
    CHECK(run.cycles <= java.bound("t.T." + method).bound);
  }
}

TEST_CASE("an annotation stays with its statement", "[facts]") {
  const BoundedProgram java(awkwardPlaces());
  const Code& wrapped = *methodOf(java.program, "t.T.wrappedStatement").code;
  CHECK(wrapped.instructions[wrapped.facts.bounds.at(0).places.at(0)].member().name == "fail");
  const FlowFacts& total = methodOf(java.program, "t.T.total").code->facts;
  const auto first = [&](FlowBound::Counted counted) {
    return total.bounds.at(std::ranges::find(total.bounds, counted, &FlowBound::counted) -
                           total.bounds.begin());
  };
  CHECK(first(FlowBound::Counted::Arrivals).scope < first(FlowBound::Counted::BackEdges).places.at(0));
}

TEST_CASE("a line whose last instruction is not of its last statement is refused", "[facts]") {
  const BoundedProgram java(awkwardPlaces());
  CHECK_THROWS_WITH(java.bound("t.T.oneLine"), Catch::Contains("a line of its own"));
  CHECK_THROWS_WITH(java.bound("t.T.onlyATest"), Catch::Contains("ends in a test"));
}

TEST_CASE("a file's bound for a loop that starts with another draws a warning", "[facts]") {
  const auto warnings = [](const std::string& facts) {
    return BoundedProgram(awkwardPlaces(), {.factFile = facts, .readsSources = false})
        .diagnostics.takeWarnings()
        .size();
  };
  CHECK(warnings("t.T.droppedBetweenLoops: loop <= 3") == 1);
  CHECK(warnings("t.T.heavy: loop <= 50") == 0);
}

}  // namespace
}  // namespace jopt::test
