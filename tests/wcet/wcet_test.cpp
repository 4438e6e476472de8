#include "wcet/wcet.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>

#include "support/error.h"
#include "tests/support/bounding.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

constexpr BoundOptions everyDetail{
    .path = true, .criticality = true, .locks = true, .allocation = true, .certificate = true};

const JavaSources boundedSources = {{"t/B.java", R"(package t;
public class B {
  static volatile int in;
  static int x;
  static int limit; // @WCA field limit in 0..6
  static final Object lock = new Object();
  static final Error error = new Error();

  static void dear() { x = x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x * x; }
  static native int device();

  public static void counted() { for (int i = 0; i < 10; i++) x += i; }
  public static void annotated(int n) {
    while (n-- > 0) x++; // @WCA loop <= 10
  }
  public static void tooLow() {
    for (int i = 0; i < 7; i++) x++; // @WCA loop=1
  }
  public static void total(int n) {
    for (int i = 0; i < 10; i++) {
      for (; n > 0 && (--n & 3) != 0;) dear(); // @WCA loop <= 3; loop <= 6 outer
    }
  }
  static void upTo(int n) {
    for (int left = n; (left ^ in) != 0; left--) x++; // @WCA loop <= n
  }
  public static void parametric() { upTo(3); upTo(30); }
  // @WCA argument n in 0..20
  public static void ranged(int n) { for (int i = 0; i < n; i++) x++; }
  public static void byField(int n) {
    limit = n;
    for (int i = 0; i < limit; i++) x++;
  }
  public static void byRead(int n) {
    in = n;
    int rounds = in; // @WCA read in 0..5
    for (int i = 0; i < rounds; i++) x++;
  }
  public static void rare(int mask) {
    for (int i = 0; i < 10; i++) {
      if ((mask >> i & 1) != 0) { // @WCA count <= 2
        dear();
      }
    }
  }
  public static void never(int n) {
    if (n != 0) {
      // @WCA never
      while (in != 0) dear();
    }
  }
  public static void exclusive(int a, int b) {
    if (a != 0) dear(); // @WCA exclusive mode
    if (b != 0) dear(); // @WCA exclusive mode
  }
  // @WCA recursion <= 5
  public static int fib(int n) {
    if (n < 2) return n;
    return fib(n - 1) + fib(n - 2);
  }
  // @WCA recursion <= 40
  public static int wide(int n) {
    return in == 0 ? 0 : wide(n) + wide(n);
  }

  static void fail(int n) { if (n == 3) throw error; }
  public static void catches(int n) {
    for (int i = 0; i < 4; i++) {
      try { fail(n); } catch (Error e) { dear(); dear(); }
    }
  }
  public static void casts() {
    Object o = in == 0 ? lock : error;
    try { x = ((Error) o) == null ? 1 : 2; } catch (ClassCastException e) { for (int i = 0; i < 9; i++) dear(); }
  }
  public static void throwsOut(int n) { dear(); fail(n); }
  public static void locks() {
    dear();
    synchronized (lock) { for (int i = 0; i < 5; i++) x++; }
    dear();
  }
  public static void allocates(int n) {
    for (int i = 0; i < 3; i++) x += n > 0 ? new long[4].length : new int[5].length;
  }
  public static int allocatesAny(int n) { return new int[n].length; }

  static void spin() { for (;;) x++; }
  static int endless(int n) { return in == 0 ? 0 : endless(n) + 1; }
  public static void unbounded(int n) {
    while (in != 0) x--;
    for (int i = 0; i < n; i++) x ^= i;
    x = endless(n);
    x = device();
    if (n == 5) spin();
  }
  public static void stated() { x = device(); }
  public static void huge() {
    while (in != 0) { // @WCA loop <= 100000007
      x++;
      while (in != 0) x++; // @WCA loop <= 1000000007
    }
  }
  public static void tooHuge() {
    while (in != 0) huge(); // @WCA loop <= 1000
  }
})"}};

const BoundedProgram& boundedJava() {
  static const BoundedProgram java(compileJava(boundedSources));
  return java;
}

const BoundedProgram& boundedJavaWithoutMisses() {
  static const BoundedProgram java(compileJava(boundedSources), {.settings = {"cache-policy=ideal"}});
  return java;
}

void checkTreeAddsUp(const PathNode& node) {
  CycleSplit sum = node.self;
  for (const PathNode& child : node.children) {
    checkTreeAddsUp(child);
    sum += child.total;
  }
  REQUIRE(node.self.sum() <= node.total.sum());
  REQUIRE(sum == node.total);
}

TEST_CASE("with exact flow facts and no misses, the bound is the worst run", "[wcet]") {
  const auto [entry, worst] = GENERATE(table<std::string, std::vector<Word>>({
      {"t.B.counted", {}},
      {"t.B.annotated", {10}},
      {"t.B.parametric", {}},
      {"t.B.ranged", {20}},
      {"t.B.byField", {6}},
      {"t.B.byRead", {5}},
      {"t.B.rare", {0x11}},
      {"t.B.never", {0}},
      {"t.B.exclusive", {1, 0}},
  }));
  CAPTURE(entry);
  const BoundedProgram::Run run = boundedJavaWithoutMisses().run(entry, worst);
  CHECK(run.violations.empty());
  CHECK(boundedJavaWithoutMisses().bound(entry).bound == run.cycles);
}

TEST_CASE("a run names each fact that it breaks, with what it saw", "[wcet][checks]") {
  const auto [entry, arguments, fact, seen] =
      GENERATE(table<std::string, std::vector<Word>, std::string, std::string>({
          {"t.B.annotated", {14}, "loop <= 10", "repeated 14 times"},
          {"t.B.total", {12}, "6 outer", "repeated 9 times"},
          {"t.B.ranged", {-1}, "argument n", "-1 was seen"},
          {"t.B.byField", {7}, "field limit", "7 was seen"},
          {"t.B.byRead", {9}, "read in", "9 was seen"},
          {"t.B.rare", {0xF}, "count <= 2", "ran 4 times"},
          {"t.B.never", {1}, "@WCA never", "the line ran"},
          {"t.B.exclusive", {1, 1}, "exclusive mode", "2 lines"},
          {"t.B.fib", {7}, "recursion <= 5", "7 calls deep"},
      }));
  CAPTURE(entry);
  const std::vector<std::string> violations = boundedJava().run(entry, arguments).violations;
  REQUIRE(violations.size() == 1);
  CHECK_THAT(violations[0], Catch::StartsWith(placeOf(boundedSources, fact) + ":") && Catch::Contains(seen));
}

TEST_CASE("totals, recursion and exceptions are within their bounds", "[wcet]") {
  const auto [entry, arguments] = GENERATE(table<std::string, std::vector<Word>>({{"t.B.total", {8}},
                                                                                  {"t.B.fib", {5}},
                                                                                  {"t.B.catches", {3}},
                                                                                  {"t.B.casts", {}},
                                                                                  {"t.B.locks", {}},
                                                                                  {"t.B.allocates", {1}}}));
  CAPTURE(entry);
  const BoundedProgram::Run run = boundedJava().run(entry, arguments);
  CHECK(run.violations.empty());
  CHECK(run.cycles <= boundedJava().bound(entry).bound);
  CHECK(run.cycles * 5 / 2 >= boundedJava().bound(entry).bound);
}

TEST_CASE("an exception that leaves the entry is a listed assumption", "[wcet]") {
  const auto mentionsException = [](const EntryBound& bound) {
    return std::ranges::any_of(bound.assumptions,
                               [](const std::string& text) { return text.starts_with("An exception"); });
  };
  CHECK(mentionsException(boundedJava().bound("t.B.throwsOut")));
  CHECK_FALSE(mentionsException(boundedJava().bound("t.B.counted")));
}

TEST_CASE("every place without a bound is listed", "[wcet]") {
  CHECK_THROWS_AS(boundedJava().bound("t.B.unbounded"), NoBound);
  for (const char* text : {"x--", "x ^= i", "static int endless", "x = device();\n", "static void spin"}) {
    CHECK_THROWS_WITH(boundedJava().bound("t.B.unbounded"),
                      Catch::Contains(placeOf(boundedSources, text) + ":"));
  }
}

TEST_CASE("an annotation that is proved too low is an error", "[wcet]") {
  CHECK_THROWS_WITH(boundedJava().bound("t.B.tooLow"),
                    Catch::Contains(placeOf(boundedSources, "loop=1")) && Catch::Contains("at least 7"));
}

TEST_CASE("a stated cost stands in for a method without code", "[wcet]") {
  const auto boundWith = [](const std::string& facts) {
    return BoundedProgram(compileJava(boundedSources), {.factFile = facts}).bound("t.B.stated").bound;
  };
  CHECK(boundWith("t.B.device: cost <= 500") == boundWith("t.B.device: cost <= 100 cycles") + 400);
}

TEST_CASE("bounds past 2^53 are exact, and those past 2^63 refused", "[wcet]") {
  const EntryBound huge = boundedJavaWithoutMisses().bound("t.B.huge", {.path = true});
  CHECK(huge.bound > std::uint64_t{1} << 53U);
  CHECK(huge.slack == 0);
  CHECK(huge.methods[0].loops.at(1).backEdges == 100000007ULL * 1000000007ULL);
  CHECK_THROWS_AS(boundedJava().bound("t.B.tooHuge"), NoBound);
}

TEST_CASE("the parts of a bound add up to it", "[wcet]") {
  const std::string entry =
      GENERATE("t.B.total", "t.B.fib", "t.B.wide", "t.B.catches", "t.B.rare", "t.B.allocates");
  CAPTURE(entry);
  const EntryBound bound = boundedJava().bound(entry, everyDetail);
  checkTreeAddsUp(bound.path);
  CHECK(bound.path.total.sum() + bound.slack == bound.bound);
  CycleSplit sum;
  for (const MethodTiming& method : bound.methods) {
    CHECK(std::accumulate(method.cycles.begin(), method.cycles.end(), std::uint64_t{0}) == method.self.sum());
    sum += method.self;
  }
  CHECK(sum == bound.path.total);
  CHECK(bound.slack < bound.bound / 20);
}

TEST_CASE("criticality is 1 on the worst path and less beside it", "[wcet]") {
  const MethodTiming method = boundedJava().bound("t.B.allocates", {.criticality = true}).methods[0];
  CHECK(std::ranges::min(method.criticality) > 0.9F);
  const MethodTiming fib = boundedJava().bound("t.B.catches", {.criticality = true}).methods[0];
  for (std::size_t i = 0; i < fib.counts.size(); ++i) CHECK((fib.criticality[i] == 1) == (fib.counts[i] > 0));
}

TEST_CASE("locks, allocation and the stack have bounds of their own", "[wcet]") {
  const BoundedProgram& java = boundedJavaWithoutMisses();
  const EntryBound locks = java.bound("t.B.locks", everyDetail);
  REQUIRE(locks.locks.size() == 1);
  const MethodTiming& method = locks.methods[0];
  const auto exit = std::ranges::find(method.code->instructions, Opcode::monitorexit, &Instruction::opcode);
  CHECK(locks.locks[0].cycles ==
        std::accumulate(method.cycles.begin() + locks.locks[0].instruction,
                        method.cycles.begin() + (exit - method.code->instructions.begin()) + 1,
                        std::uint64_t{0}));

  CHECK(locks.allocatedWords == 0U);
  CHECK(java.bound("t.B.allocates", {.allocation = true}).allocatedWords == 24U);
  CHECK_FALSE(java.bound("t.B.allocatesAny", {.allocation = true}).allocatedWords.has_value());
  // Five frames, each with a local, five link words and three operands, of which one is the next one's local.
  CHECK(java.bound("t.B.fib").stackWords == 37);
}

TEST_CASE("an irreducible loop is bounded at its header", "[wcet]") {
  BoundedProgram java(compileJava(boundedSources), {.settings = {"cache-policy=ideal"}});
  const auto jump = [](Opcode opcode, InstructionIndex target) {
    return Instruction{.opcode = opcode, .target = target};
  };
  const Instruction load = Instruction::load(Type::Int, 0);
  // if (n is odd) goto second; first: n--; second: n--; if (n > 0) goto first;
  Code code{.instructions = {load,
                             Instruction::push(1),
                             {Opcode::iand},
                             jump(Opcode::ifne, 5),
                             {.opcode = Opcode::iinc, .immediate = -1},
                             {.opcode = Opcode::iinc, .immediate = -1},
                             load,
                             jump(Opcode::ifgt, 4),
                             {Opcode::return_}},
            .maxStack = 2,
            .maxLocals = 1};
  Method& method = java.program.edit(methodOf(java.program, "t.B.annotated"));
  method.code = std::make_shared<const Code>(code);
  CHECK_THROWS_AS(java.bound("t.B.annotated"), NoBound);

  for (const InstructionIndex header : {4, 5})
    code.facts.bounds.push_back(FlowBound::ofLoop(header, header, constantFormula(4), {Symbol("facts"), 1}));
  method.code = std::make_shared<const Code>(code);
  const std::uint64_t bound = java.bound("t.B.annotated").bound;
  for (const Word n : {7, 8}) {
    const BoundedProgram::Run run = java.run("t.B.annotated", {n});
    CHECK(run.violations.empty());
    CHECK(run.cycles <= bound);
    CHECK(run.cycles + 30 >= bound);
  }
}

}  // namespace
}  // namespace jopt::test
