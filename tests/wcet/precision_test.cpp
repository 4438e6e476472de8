#include <catch2/catch.hpp>

#include "support/error.h"
#include "tests/support/bounding.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const JavaSources applicationSources = withRuntimeNames({{"t/Main.java", R"(package t;
public class Main implements Runnable {
  interface Sensor { int read(); }
  static class Fast implements Sensor { public int read() { return 1; } }
  static class Slow implements Sensor { public int read() { work(500); return 2; } }
  static class Scaled implements Sensor {
    final Sensor inner;
    Scaled(Sensor inner) { this.inner = inner; }
    public int read() { return 2 * inner.read(); }
  }
  static class Shelf {
    final Sensor[] items = new Sensor[2];
    void put(Sensor item) { items[0] = item; }
    int read() { return items[0].read(); }
  }

  static int sum, level, burst;
  static volatile int unknown;
  static volatile Sensor any;
  static boolean isReady, isOn;
  static int[] table;
  static final Sensor scaled = new Scaled(new Fast());
  static final Shelf near = new Shelf(), far = new Shelf();
  static void work(int rounds) { for (int i = 0; i < rounds; i++) sum++; }

  public void run() { burst = unknown > 0 ? 8 : 16; }
  static void shared() { work(burst); }
  static void decorated() { sum += scaled.read(); }
  static void shelved() { sum += near.read(); }
  static void counting() { for (level = 1; level < 6; level++) sum++; }
  static void text() { String name = unknown > 0 ? "stall" : "overheat"; work(name.length()); }
  static void prepare() { if (!isReady) { work(500); table = new int[4]; isReady = true; } }
  static void afterSetUp() { prepare(); work(table.length); }
  static void neverCalled() { prepare(); }
  static void switchedOff() { if (!isOn) work(500); }
  static void stated() {
    sum += any.read(); // @WCA receiver in Fast
  }
  static void greet(String name) { // @WCA argument name.length in 0..12
    work(name.length());
  }

  public static void main(String[] args) {
    near.put(new Fast());
    far.put(new Slow());
    any = unknown > 0 ? new Slow() : new Fast();
    com.jopdesign.sys.JVMHelp.addInterruptHandler(1, new Main());
    prepare();
    isOn = true;
    while (unknown == 0) {
      shared(); decorated(); shelved(); counting(); text(); afterSetUp(); switchedOff(); stated();
      sum += far.read();
      if (unknown == 1) isOn = false;
    }
  }
})"}});

/// The most rounds of any loop that the entry reaches, or 0.
std::uint64_t mostRoundsIn(const std::string& entry, const std::vector<std::string>& kept = {}) {
  static const BoundedProgram java(compileJava(applicationSources));
  Usage usage = startingAt("t/Main");
  usage.entries = {methodOf(java.program, "t.Main." + entry).ref()};
  usage.keepPatterns = kept;
  const std::vector<EntryBound> bounds = boundEntries(java.program, java.target, usage);
  std::uint64_t most = 0;
  for (const MethodTiming& method : bounds[0].methods) {
    for (const LoopTiming& loop : method.loops) most = std::max(most, loop.maxBackEdges);
  }
  return most;
}

TEST_CASE("a field that threads share holds only what is stored in it", "[precision]") {
  CHECK(mostRoundsIn("shared") == 16);
}

TEST_CASE("a call runs only the classes that can reach its receiver", "[precision]") {
  CHECK(mostRoundsIn("decorated") == 0);
  CHECK(mostRoundsIn("shelved") == 0);
  CHECK(mostRoundsIn("stated") == 0);
}

TEST_CASE("loops count in fields, and to the lengths of strings", "[precision]") {
  CHECK(mostRoundsIn("counting") == 5);
  CHECK(mostRoundsIn("text") == 8);
  CHECK(mostRoundsIn("greet") == 12);
}

TEST_CASE("an entry starts after the set-up only if nothing else can call it or undo that", "[precision]") {
  CHECK(mostRoundsIn("afterSetUp") == 4);
  CHECK(mostRoundsIn("afterSetUp", {"t.Main.afterSetUp"}) == 500);
  CHECK(mostRoundsIn("neverCalled") == 500);
  CHECK(mostRoundsIn("switchedOff") == 500);
}

}  // namespace
}  // namespace jopt::test
