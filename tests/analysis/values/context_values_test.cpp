#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/analysis/values/analysed_program.h"

namespace jopt::test {
namespace {

const JavaSources& contextSources() {
  static const JavaSources sources{{"t/Main.java", R"(package t;
    class Shape { int sides() { return 1; } }
    class Square extends Shape { int sides() { return 4; } }
    class Main {
      static int[] data = new int[10];
      static volatile int input;
      static int sink, length, printed;
      static boolean ready;
      static Shape shape = new Shape();
      static void repeat(int n) { for (int i = 0; i < n; i++) sink += i; }
      static int plus(int a) { return a + 1; }
      static void prepare() { if (!ready) { ready = true; repeat(100); } }
      static void send() { repeat(length); }
      static int down(int n) { return n <= 0 ? 0 : down(n - 1); }

      static void eTwoCalls() { repeat(3); repeat(50); repeat(3); sink = plus(1) + plus(2); }
      static void eUnknown(int n) { repeat(n); }
      static void eTriangle() { for (int i = 0; i < 10; i++) for (int j = 0; j < i; j++) sink++; }
      static void eLargeTriangle() { for (int i = 0; i < 1000; i++) for (int j = i; j < 1000; j++) sink++; }
      static void eUnderPoll() { while (input != 0) for (int i = 0; i < 4; i++) for (int j = 0; j < i; j++) sink++; }
      static void eInsert() { for (int i = 1; i < 10; i++) for (int j = i; data[j] < data[j - 1]; j--) data[j] = input; }
      static void eScan() { int i = 0; while (input != 0) while (i < 20 && input > 1) i++; }
      static void eCollatz() { for (int n = 27; n != 1; ) n = (n & 1) == 0 ? n / 2 : 3 * n + 1; }
      static void eDigits(int n) { while (n != 0) n /= 10; }
      static void eSearch(int key) {
        for (int low = 0, high = 999; low <= high; ) {
          int middle = (low + high) >>> 1;
          if (input < key) low = middle + 1; else high = middle - 1;
        }
      }
      static void eCrossed(int key) {
        int low = 1, high = input & 1;
        do {
          int middle = low + ((high - low) >>> 1);
          if (middle < key) low = middle + 1; else high = middle - 1;
        } while (low <= high);
      }
      static void ePrinted() { System.out.println(1); printed = 40; }
      static void eAfterPrinting() { repeat(printed); }
      static void eMillion() { for (long i = 0; i < 1000000; i += 2) if (input > 0) sink++; }
      static void eOnce() { for (int i = 0; i < 100; i++) if (i == 49) sink++; }
      static void eLatch() { prepare(); prepare(); }
      static void eField() { length = 6; send(); length = input; }
      static void eReceiver() { repeat(new Square().sides()); }
      static void eRecursive() { down(5); }
      public static void main(String[] a) { data[0] = input + shape.sides(); }
    })"}};
  return sources;
}

ContextValues contextsOfEntry(const std::string& entry) {
  static const AnalysedProgram analysed(contextSources(), "t/Main");
  return analysed.contextsOf(methodOf(analysed.program, "t.Main." + entry));
}

using LimitCounts = std::vector<std::uint64_t>;

/// Of all contexts, in their order; for each loop its own, and then those for the loops around it.
LimitCounts loopLimitsOf(const ContextValues& contexts) {
  LimitCounts counts;
  for (ContextId context = 0; context < contexts.size(); ++context) {
    for (const auto& limit : contexts.loopLimits(context)) counts.push_back(limit.count);
  }
  return counts;
}

TEST_CASE("loops are bounded without annotations", "[values]") {
  const auto [entry, expected] = GENERATE(table<std::string, LimitCounts>({
      {"eTwoCalls", {3, 50}},
      {"eUnknown", {}},
      {"eTriangle", {10, 9, 45}},
      {"eLargeTriangle", {1000, 1000, 500500}},
      {"eUnderPoll", {4, 3, 6}},
      {"eInsert", {9, 8, 36}},
      {"eScan", {20, 20}},
      {"eCollatz", {111}},
      {"eDigits", {10}},
      {"eSearch", {10}},
      {"eAfterPrinting", {40}},
      {"eMillion", {500000}},
      {"eField", {6}},
      {"eReceiver", {4}},
  }));
  CAPTURE(entry);
  CHECK(loopLimitsOf(contextsOfEntry(entry)) == expected);
}

TEST_CASE("a search that may start with its ends crossed is not taken for a bisection", "[values]") {
  for (const std::uint64_t count : loopLimitsOf(contextsOfEntry("eCrossed"))) CHECK(count >= 31);
  CHECK(contextsOfEntry("eCrossed").isReachable(0, 0));
}

TEST_CASE("calls share a context unless their flow differs", "[values]") {
  CHECK(contextsOfEntry("eTwoCalls").size() == 4);
  CHECK(contextsOfEntry("eRecursive").size() == 3);
}

TEST_CASE("code under a condition on the counter has a limit of its own", "[values]") {
  const ContextValues contexts = contextsOfEntry("eOnce");
  REQUIRE(contexts.executionLimits(0).size() == 1);
  CHECK(contexts.executionLimits(0)[0].count == 1);
  CHECK(contexts.minBackEdges(0, contexts.loopLimits(0)[0].header) == 100);
}

TEST_CASE("a flag that one call sets is known to the next", "[values]") {
  const ContextValues contexts = contextsOfEntry("eLatch");
  const ContextId first = contexts.callees(0, 0).front();
  const ContextId second = contexts.callees(0, 1).front();
  CHECK(contexts.isFeasible(first, 1, 2));
  CHECK_FALSE(contexts.isFeasible(second, 1, 2));
  CHECK_FALSE(contexts.isReachable(second, 2));
}

TEST_CASE("stated ranges narrow the contexts, and not what the optimizer is told", "[values]") {
  AnalysedProgram analysed(contextSources(), "t/Main");
  const Method& entry = methodOf(analysed.program, "t.Main.eUnknown");
  analysed.program.memberFacts().arguments.push_back({entry.ref(), 0, {0, 25, false, {}}});
  CHECK(loopLimitsOf(analysed.contextsOf(entry)) == LimitCounts{25});
  CHECK(ProgramValues(analysed.calls, analysed.effects).ofParameter(entry, 0).range == Range::of(Type::Int));
}

}  // namespace
}  // namespace jopt::test
