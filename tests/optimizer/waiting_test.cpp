// Code whose time is the point: loops that wait, time-outs and delays.

#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>
#include <regex>

#include "tests/support/generator/campaign.h"
#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

using Words = std::vector<std::string>;

JavaSources withClock(std::string main) {
  return {{"t/Main.java", std::move(main)}, {"com/jopdesign/sys/Native.java", R"(package com.jopdesign.sys;
    public class Native {
      public static native int rd(int address);
      public static native void wr(int value, int address);
    })"}};
}

/// Methods `w0` and on. The first loop of each waits for the cycle counter, in one of many ways.
class GeneratedWaits {
 public:
  static constexpr unsigned count = 12;
  static constexpr unsigned cycles = 200'000;

  explicit GeneratedWaits(std::uint64_t seed)
      : random_(seed), cache_(oneOf({"cache-blocks=2", "cache-blocks=4", "cache-blocks=16"})) {
    std::string source = fmt::format(R"(package t;
      import com.jopdesign.sys.Native;
      public class Main {{
        static int start, x;
        static boolean done;
        static final int[] cell = new int[1];
        static final RuntimeException over = new RuntimeException();
        static int now() {{ return Native.rd(-128); }}
        static int since(int time) {{ return now() - time; }}
        static boolean isOver(int time) {{ return since(time) > {0}; }}
        static void poll() {{ if (isOver(start)) done = true; }}
        static void check() {{ if (isOver(start)) throw over; }}
        static int scaled(int n) {{ return n * 8 / 4; }}
        static void work() {{ for (int i = 0; i < 4; i++) x += scaled(i); }}
        public static void main(String[] arguments) {{
          for (int i = 0; i < 3; i++) {{ busy(); )",
                                     cycles);
    for (unsigned wait = 0; wait < count; ++wait) source += fmt::format("w{}(); ", wait);
    source += "} }\nstatic void busy() { for (int i = 0; i < 9; i++) { work(); x += since(i); } }\n";
    for (unsigned wait = 0; wait < count; ++wait)
      source += fmt::format("static void w{}() {{ {} }}\n", wait, body());
    java_ = compileJava(withClock(source + "}\n"));
  }

  /// Runs a command with the fact, whose `{}` is the count of the wait, on each loop.
  Outcome run(Words command, const std::string& fact, const std::vector<unsigned>& counts = {}) const {
    std::string facts;
    for (unsigned wait = 0; wait < count; ++wait) {
      facts += fmt::format("t.Main.w{} loop 1: {}\n", wait,
                           fmt::format(fmt::runtime(fact), wait < counts.size() ? counts[wait] : 0));
    }
    command.insert(command.end(), {java_.classes, "--flow-facts", folder_.write("waits.facts", facts)});
    return runOn(std::move(command));
  }

  /// The rounds of each wait in the input, and one more since the method cache may be in any state.
  std::vector<unsigned> rounds() const {
    const std::string said = run({"run"}, "loop <= 0").err;
    CAPTURE(said);
    const std::regex breach(R"(:(\d+): the loop repeated (\d+) times)");
    std::vector<unsigned> counts(count);
    for (std::sregex_iterator line(said.begin(), said.end(), breach); line != std::sregex_iterator(); ++line)
      counts.at(std::stoul((*line)[1]) - 1) = std::stoul((*line)[2]) + 1;
    REQUIRE(std::ranges::min(counts) > 1);
    return counts;
  }

  Outcome runOn(Words command) const {
    command.insert(command.end(), {"--main", "t.Main", "--entry", "t.Main.busy", "--set", cache_});
    for (unsigned wait = 0; wait < count; ++wait)
      command.insert(command.end(), {"--entry", fmt::format("t.Main.w{}", wait)});
    return runJopt(std::move(command), folder_.path());
  }

 private:
  std::string oneOf(const Words& choices) { return choices[random_() % choices.size()]; }

  std::string body() {
    const std::string before = oneOf({"", "", "work();", "work(); work(); work();"});
    const std::string isOver = oneOf({fmt::format("(Native.rd(-128) - s > {})", cycles), "isOver(s)",
                                      "isOver(start)", fmt::format("(since(s) / 10 > {})", cycles / 10)});
    const std::string work =
        oneOf({"", "x++;", "work();", "x = x * 8 / 4;", "for (int k = 0; k < 3; k++) x += k;"});
    const std::string loop = oneOf({"while (!{0}) {{ {1} }}", "do {{ x++; {1} }} while (!{0});",
                                    "for (boolean end = false; !end;) {{ {1} if ({0}) end = true; }}",
                                    "for (done = false; !done;) {{ {1} poll(); }}",
                                    "for (cell[0] = 0; cell[0] == 0;) {{ {1} if ({0}) cell[0] = 1; }}",
                                    "for (int n = 0; n < 1;) {{ {1} n += {0} ? 1 : 0; }}",
                                    "for (;;) {{ if ({0}) {{ if (x != 7) break; }} {1} x |= 8; }}",
                                    "try {{ for (;;) {{ check(); {1} }} }} catch (RuntimeException e) {{}}"});
    return "int s = now(); start = s; " + before + fmt::format(fmt::runtime(loop), isOver, work);
  }

  std::mt19937 random_;
  std::string cache_;
  CompiledJava java_;
  ScratchFolder folder_;
};

/// With each way to bound a wait, a run of the optimized program keeps to its facts and its bounds.
void holdWaitsAgainstRuns(std::uint64_t seed) {
  const GeneratedWaits waits(seed);
  const std::vector<unsigned> rounds = waits.rounds();
  for (const std::string fact : {"loop <= {}", "loop <= {} method", "loop time <= 2ms"}) {
    CAPTURE(seed, fact);
    CHECK(waits.run({"run"}, fact, rounds).status == 0);
    REQUIRE(waits.run({"optimize", "-o", "fast.jar", "--max-code-size", "20k"}, fact, rounds).status == 0);
    const Outcome fast = waits.runOn({"run", "fast.jar"});
    CAPTURE(fast.err);
    CHECK(fast.status == 0);
  }
}

TEST_CASE("the bound of a loop that waits stays true", "[waiting]") {
  holdWaitsAgainstRuns(1);
}

TEST_CASE("the bounds of loops that wait stay true in a long campaign", "[.][campaign][waits]") {
  forEachCampaignBatch([](std::uint64_t firstSeed, unsigned count) {
    for (unsigned wait = 0; wait < count; wait += GeneratedWaits::count)
      holdWaitsAgainstRuns(firstSeed + wait);
  });
}

const Optimized& timedCode() {
  static const Optimized optimized(
      withClock(R"(package t;
import com.jopdesign.sys.Native;
public class Main {
  static volatile boolean ready = true;
  static volatile int limit = 4;
  static int x;
  static int now() { return Native.rd(-128); }
  static int clock() { return Native.rd(-128); }
  static boolean isReady() { return ready; }
  static void nothing() {}
  static int pause(int rounds) { int i = 0; while (i < rounds) i++; return i; }
  static int idle(int rounds) { int i = 0; for (; i < rounds; i++) nothing(); return i; }

  static int spin(int rounds) { int sum = 0; for (int i = 0; i < rounds; i++) sum += i; return sum; }

  static void counted() {
    int start = now();
    while (now() - start < 500) {} // @WCA loop <= 9
  }
  static void timed() {
    int start = clock();
    while (clock() - start < 5000) {} // @WCA loop time <= 50us
  }
  static void timedFlag() {
    while (!ready) {} // @WCA loop time <= 1us
    x = x * 8;
  }
  static void thread() {
    while (!isReady()) x++; // @WCA loop <= 9
  }
  static boolean timeOut() {
    for (int i = 0; i < 100; i++) if (Native.rd(-112) != 0) return true;
    return false;
  }
  static void samples() {
    for (int i = 0; i < limit; i++) x += 8 * Native.rd(-128); // @WCA loop <= 4
  }
  static void writingTimeOut() {
    for (int i = 0; i < 4 && Native.rd(-112) != 0; i++) x *= 8; // @WCA loop <= 4
  }
  static void delays() {
    x = pause(100) + pause(100);
    pause(100);
    x = spin(100) + spin(100);
    spin(100);
    for (int i = 0; i < 3; i++) x += idle(100);
  }
  public static void main(String[] arguments) {
    counted(); timed(); timedFlag(); thread(); timeOut(); samples(); writingTimeOut(); delays();
    Native.wr(x, -111);
  }
})"),
      {"counted", "timed", "timedFlag", "thread", "timeOut", "samples", "writingTimeOut", "delays"},
      {"--max-code-size", "20k"});
  return optimized;
}

TEST_CASE("a loop that waits keeps its time if its rounds are counted, with all that it calls", "[waiting]") {
  const Optimized& code = timedCode();
  for (const char* entry : {"Main.counted", "Main.thread", "Main.timeOut", "Main.writingTimeOut"})
    CHECK(code.bound(entry) == code.boundBefore(entry));
  CHECK_THAT(code.refusals("clean-up", "Main.counted"), Catch::Contains("`loop time` would free it"));
  CHECK_THAT(code.refusals("clean-up", "Main.now"), Catch::Contains("its time counts in t.Main.counted"));
  CHECK_THAT(code.refusals("clean-up", "Main.timeOut"), Catch::Contains("time-out"));
}

TEST_CASE("a loop with a time, or whose rounds no wait decides, is optimized", "[waiting]") {
  const Optimized& code = timedCode();
  for (const char* entry : {"Main.timed", "Main.timedFlag", "Main.samples"})
    CHECK(code.bound(entry) < code.boundBefore(entry));
  CHECK_FALSE(code.has("Main.clock"));
  CHECK(code.code("Main.timed").facts.loopTimes.size() == 1);
  CHECK(code.bound("Main.timed") > 5000);
  CHECK(code.bound("Main.timed") < 5300);
}

TEST_CASE("a poll of plain memory that is shared waits, and a walk through it does not", "[waiting]") {
  const Optimized code(R"(package t;
public class Main {
  public static int[] slots = {1, 2, 3, 0};
  public static Main first;
  public static boolean ready = true;
  public static int x;
  public Main next;
  static void flag() {
    for (int tries = 0; tries < 100 && !ready; tries++) x *= 8; // @WCA loop <= 4
  }
  static void inTurn() {
    for (int i = 0; slots[i] == 0; i = (i + 1) & 3) x *= 8; // @WCA loop <= 4
  }
  static void array() {
    for (int i = 0; slots[i] != 0; i++) x *= 8; // @WCA loop <= 3
  }
  static void tree(int i) {
    for (; i > 0 && slots[(i - 1) / 2] > x; i = (i - 1) / 2) x *= 8; // @WCA loop <= 2
  }
  static void list() {
    for (Main link = first; link != null; link = link.next) x *= 8; // @WCA loop <= 4
  }
  public static void main(String[] arguments) { flag(); inTurn(); array(); tree(3); list(); }
})",
                       {"flag", "inTurn", "array", "tree", "list"},
                       {"--max-code-size", "20k", "--keep", "t.Main.*"});
  for (const char* entry : {"Main.flag", "Main.inTurn"}) CHECK(code.bound(entry) == code.boundBefore(entry));
  for (const char* entry : {"Main.array", "Main.tree", "Main.list"})
    CHECK(code.bound(entry) < code.boundBefore(entry));
}

TEST_CASE("calls of a delay are not merged, moved or dropped", "[waiting]") {
  CHECK(timedCode().bound("Main.delays") > timedCode().boundBefore("Main.delays") * 99 / 100);
}

}  // namespace
}  // namespace jopt::test
