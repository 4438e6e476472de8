#include <catch2/catch.hpp>

#include "tests/support/bounding.h"

namespace jopt::test {
namespace {

const JavaSources waitingSources = {{"com/jopdesign/sys/Native.java", R"(package com.jopdesign.sys;
  public class Native { public static native int rd(int address); })"},
                                    {"t/W.java", R"(package t;
import com.jopdesign.sys.Native;
public class W {
  static final int MICROSECONDS = 30;
  static volatile boolean busy;
  static Object made;
  int content;
  static int now() { return Native.rd(-128); }

  public static void pause(int cycles) {
    int start = now();
    while (now() - start < cycles) {} // @WCA loop time <= MICROSECONDS us
  }
  public static void noticesLate(int cycles) {
    int start = now();
    for (int seen = start; seen - start < cycles; seen = now()) {} // @WCA loop time <= 3000 cycles
  }
  public static void thrice(int cycles) {
    for (int i = 0; i < 3; i++) pause(cycles);
  }
  public static void fewRounds() {
    while (busy) {} // @WCA loop time <= 1ms; loop <= 5
  }
  public static void manyRounds() {
    for (int i = 0; i < 1000000 && busy; i++) {} // @WCA loop time <= 1us
  }
  public static void allocates() {
    while (busy) made = new W(); // @WCA loop time <= 1ms
  }
  public static void sharesItsHeader() {
    do {
      while (busy) {} // @WCA loop time <= 2us
    } while (now() < 0);
  }
})"}};

TEST_CASE("a loop that keeps to its time is within its bound, whenever the time ends", "[waiting]") {
  const std::string policy = GENERATE("fifo", "none");
  const BoundedProgram java(compileJava(waitingSources), {.settings = {"cache-policy=" + policy}});
  for (const std::string method : {"t.W.pause", "t.W.noticesLate", "t.W.thrice"}) {
    const std::uint64_t bound = java.bound(method).bound;
    for (Word cycles = 2800; cycles <= 3000; cycles += 25) {
      CAPTURE(policy, method, cycles);
      const BoundedProgram::Run run = java.run(method, {cycles});
      CHECK(run.violations.empty());
      CHECK(run.cycles <= bound);
      CHECK(bound < run.cycles * 3 / 2);
    }
  }
}

TEST_CASE("a run names a time that is broken, and is within the bound until then", "[waiting][checks]") {
  const BoundedProgram java(compileJava(waitingSources));
  const std::uint64_t bound = java.bound("t.W.pause").bound;
  for (Word cycles = 3000; cycles < 3800; cycles += 40) {
    const BoundedProgram::Run run = java.run("t.W.pause", {cycles});
    CHECK((run.cycles <= bound || !run.violations.empty()));
  }
  CHECK_THAT(
      java.run("t.W.pause", {5000}).violations.at(0),
      Catch::StartsWith(placeOf(waitingSources, "MICROSECONDS us")) && Catch::EndsWith("its time is 3000"));
}

TEST_CASE("a time follows the clock, and is a part of the path", "[waiting]") {
  const BoundedProgram slow(compileJava(waitingSources), {.settings = {"clock=10MHz"}});
  const EntryBound bound = slow.bound("t.W.pause", {.path = true});
  CHECK(bound.methods.front().loops.at(0).waitingCycles == 300U);
  CHECK(bound.slack == 0);
  CHECK(slow.bound("t.W.noticesLate").bound > 3000);
}

TEST_CASE("of a time and a count the tighter wins", "[waiting]") {
  const BoundedProgram java(compileJava(waitingSources));
  CHECK(java.bound("t.W.fewRounds").bound < 300);
  CHECK(java.bound("t.W.manyRounds").bound < 400);
}

TEST_CASE("a time bounds no allocation, and no loop that starts with another", "[waiting]") {
  const BoundedProgram java(compileJava(waitingSources));
  CHECK_FALSE(java.bound("t.W.allocates", {.allocation = true}).allocatedWords.has_value());
  CHECK_THROWS_WITH(java.bound("t.W.sharesItsHeader"), Catch::Contains("start at one instruction"));
}

}  // namespace
}  // namespace jopt::test
