// Time-outs and delays that write, and the work that looks like them.

#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

using Bodies = std::vector<std::string>;

const Bodies timeOuts = {
    "for (int i = 0; i < 400; i++) { if (isReady()) return; kick(); }",
    "for (int i = 0; i < 400 && Native.rd(-112) == 0; i++) out += scaled(i);",
    "for (int i = 0; i < 8 && !ready; i++) table[i] = scaled(i);",
    "int tries = 0; while (!isReady()) { if (++tries > 400) throw failure; out = scaled(tries); }",
    "left = 400; while (!isReady()) { if (--left == 0) return; out = scaled(out); }",
    "one.left = 400; while (!isReady() && one.left-- > 0) out = scaled(out);",
    "table[0] = 400; while (!isReady() && --table[0] > 0) out = scaled(out);",
    "left = 400; while (!isReady() && !expires()) out = scaled(out);",
    "left = 400; while (goesOn()) out = scaled(out);",
    "left = 400; while (!isReady()) { out = scaled(out); tickOrThrow(); }",
    "for (int i = 0; !isReady(); i++) { out = scaled(out); if (i > 400) fail(); }",
    "for (int i = 0; !isReady() && !isLate(i); i++) out = scaled(out);",
    "for (long rest = 4000; rest > 0 && !isReady(); rest -= limit) out = scaled(out);",
    "boolean b = false; for (int i = 0; !b; i++) { out = scaled(i); if (isReady() || i > 400) b = true; }",
    "try { for (int i = 0; i < 400; i++) { check(); out = scaled(i); } } catch (RuntimeException e) {}",
};

const Bodies delays = {
    "for (int i = 0; i < 100; i++) kick();",
    "for (int i = 0; i < 100; i++) toggle();",
    "for (int i = 0; i < limit; i++) { Native.wr(1, -125); Native.wr(0, -125); }",
    "for (int i = 0; i < 100; i++) if ((i & 15) == 0) kick();",
    "for (int i = 0; i < 100; i++) Native.wr(i & 1, -125);",
    "for (int i = 0; i < 100; i++) alive = true;",
    "for (left = 0; left < 100; left++) {}",
    "for (left = 0; left < 100; left += 2) kick();",
    "for (one.left = 100; one.left > 0; one.left--) {}",
    "for (spins = 0; spins < 100; spins++) {}",
    "for (int i = 0; i < 100; i++) dummy++;",
    "for (int i = 0; i < 100; i++) dummy = dummy * 8 + i;",
    "for (int i = 0; i < 100; i++) volatileDummy += i;",
    "for (int i = 0; i < 100; i++) dummy = Native.rd(-112);",
    "for (int i = 0; i < 100; i++) out++;",
    "for (short i = 0; i < 10; i++) for (long k = 0; k < 10; k++) dummy++;",
    "for (int i = 0; i < 10; i++) { kick(); pause(10); }",
};

const Bodies work = {
    "for (int i = 0; i < 100; i++) out += scaled(i);",
    "for (int i = 0; i < 100; i++) if (i % 3 == 0) out++;",
    "for (int i = 0; i < 8; i++) table[i] = 0;",
    "for (int i = 0; i < 8; i++) dummy += scaled(table[i]);",
    "for (int i = 0; i < 8; i++) Native.wr(scaled(table[i]), -125);",
    "for (int i = 0; i < 8; i++) Native.wr(scaled(Native.rd(-112)), -125);",
    "for (int i = 0; i < 8; i++) control();",
    "for (at = 0; at < 8; at++) if (Native.rd(-112) != 0) table[at] = scaled(at);",
    "for (left = 0; left < limit; left++) out += scaled(left);",
    "int sum = 0; for (int i = 0; i < 8; i++) { sum += scaled(i); kick(); } out = sum;",
    "synchronized (one) { for (int i = 0; i < 8; i++) out += scaled(Native.rd(-112)); }",
    "for (int i = 0; i < 8; i++) checkedControl();",
    "while (!isReady()) out = scaled(out) + 1;",
    "while (!isReady()) control();",
    "for (int i = 0; !isReady(); i++) if (i % 10 == 0) checkedControl();",
    "for (int n = 1; n > 0 && Native.rd(-128) < 999; n <<= 1) out += scaled(n);",
    "while (out >= 360) out -= 360;",
};

std::string methodsOf(const std::string& name, const Bodies& bodies, std::string& calls) {
  std::string methods;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    methods += fmt::format("static void {}{}() {{ {} }}\n", name, i, bodies[i]);
    calls += fmt::format("{}{}(); ", name, i);
  }
  return methods;
}

JavaSources programWith(const std::string& members) {
  return {{"t/Main.java", R"(package t;
    import com.jopdesign.sys.Native;
    public class Main {
      static class Counter { int left; }
      static final Counter one = new Counter();
      static final RuntimeException failure = new RuntimeException();
      static final int[] table = new int[8];
      static volatile boolean ready, alive;
      static volatile int limit = 8, spins, volatileDummy;
      static boolean level;
      static int out, left, at, dummy, ticks;
      static boolean isReady() { return ready; }
      static boolean expires() { return --left == 0; }
      static boolean goesOn() { return !ready && --left > 0; }
      static boolean isLate(int round) { return round > 400; }
      static void tickOrThrow() { if (--left == 0) throw failure; }
      static void fail() { out = 0; throw failure; }
      static void check() { if (ready) throw failure; }
      static void kick() { Native.wr(1, -125); }
      static void toggle() { level = !level; Native.wr(level ? 1 : 0, -125); }
      static void pause(int rounds) { for (int i = 0; i < rounds; i++) dummy++; }
      static int scaled(int n) { return n * 8; }
      static void control() { if (++ticks > 9) ticks = 0; out = scaled(Native.rd(-112)) + ticks; }
      static void checkedControl() { control(); if (out < 0) throw failure; }
      )" + members + "}"},
          {"com/jopdesign/sys/Native.java", R"(package com.jopdesign.sys;
    public class Native {
      public static native int rd(int address);
      public static native void wr(int value, int address);
    })"}};
}

const Optimized& loops() {
  static const Optimized optimized = [] {
    std::string calls;
    std::string members = methodsOf("timeOut", timeOuts, calls);
    members += methodsOf("delay", delays, calls);
    members += methodsOf("work", work, calls);
    members +=
        "public static void main(String[] arguments) { " + calls + "Native.wr(alive ? out : 0, -111); }";
    return Optimized(programWith(members), {}, {"--max-code-size", "20k"});
  }();
  return optimized;
}

void checkReasons(const std::string& name, const Bodies& bodies, const auto& matcher) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    CAPTURE(bodies[i]);
    CHECK_THAT(loops().refusals("clean-up", fmt::format("Main.{}{}", name, i)), matcher);
  }
}

TEST_CASE("a time-out keeps its time, whatever it writes and wherever it counts", "[waiting]") {
  checkReasons("timeOut", timeOuts, Catch::Contains("it has a time-out"));
  CHECK_THAT(loops().refusals("clean-up", "Main.isReady"), Catch::Contains("its time counts in"));
}

TEST_CASE("a delay keeps its time if its writes lead to no result", "[waiting]") {
  checkReasons("delay", delays, Catch::Contains("it has a delay"));
  CHECK_THAT(loops().refusals("clean-up", "Main.toggle"), Catch::Contains("its time counts in"));
}

TEST_CASE("work is taken neither for a delay nor for a time-out", "[waiting]") {
  checkReasons("work", work, !Catch::Contains("it has a"));
}

TEST_CASE("an entry calls a delay in full, and is no delay itself for being repeated", "[waiting]") {
  const Optimized code(programWith(R"(
    static void settle() { pause(100); pause(100); }
    static void beat() { Native.wr(scaled(limit), -125); }
    public static void main(String[] arguments) { settle(); for (int i = 0; i < 3; i++) beat(); })"),
                       {"settle", "beat"}, {"--max-code-size", "20k"});
  CHECK(code.bound("Main.settle") > code.boundBefore("Main.settle") * 99 / 100);
  CHECK(code.bound("Main.beat") < code.boundBefore("Main.beat"));
}

TEST_CASE("a dropped result freezes a calculation only if that could be a delay", "[waiting]") {
  const Optimized code(programWith(R"(
    static int crc(int c) { for (int i = 0; i < 8; i++) c = (c & 1) != 0 ? c / 2 ^ 0xA001 : c * 4; return c; }
    static int burn(int c, int rounds) { for (int i = 0; i < rounds; i++) c = c * 8 + i; return c; }
    static int unused(int c) { for (int i = 0; i < 8; i++) c = c * 8 + i; return c; }
    static void sum() { out = crc(limit); }
    static void waste() { out = burn(limit, 1000); unused(limit); }
    public static void main(String[] arguments) { sum(); crc(limit); waste(); burn(limit, 1000); })"),
                       {"sum", "waste"}, {"--max-code-size", "20k"});
  CHECK(code.bound("Main.sum") < code.boundBefore("Main.sum") * 3 / 4);
  for (const char* method : {"Main.burn", "Main.unused"})
    CHECK_THAT(code.refusals("clean-up", method), Catch::Contains("can only be a delay"));
}

}  // namespace
}  // namespace jopt::test
