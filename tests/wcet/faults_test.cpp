// Faults are assumed away, unless the program has a handler for them.

#include <catch2/catch.hpp>

#include "tests/support/bounding.h"
#include "tests/support/firmware.h"
#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const JavaSources faultingSources = {{"t/Main.java", R"(package t;
public class Main {
  static class Node { int value; Node next; int get() { return value; } }
  static volatile int nine = 9, zero = 0;
  static volatile Node none;
  static volatile Object other = new Node();
  static final int[] table = new int[4];
  static final Object[] objects = new Object[4];
  static int x;

  static void recover() { for (int i = 0; i < 5000; i++) x += i; }
  static int look(int i) { return table[i]; }
  static int lookTwice(int i) { try { return look(i) + look(0); } finally { x++; } }
  static native int device();

  public static void index() { try { x = table[nine]; } catch (IndexOutOfBoundsException e) { recover(); } }
  public static void store() { try { objects[nine] = null; } catch (RuntimeException e) { recover(); } }
  public static void field() { try { x = none.value; } catch (NullPointerException e) { recover(); } }
  public static void call() { try { x = none.get(); } catch (Exception e) { recover(); } }
  public static void divisor() { try { x = nine / zero; } catch (ArithmeticException e) { recover(); } }
  public static void cast() { try { other = (String) other; } catch (ClassCastException e) { recover(); } }
  public static void length() { try { other = new int[-nine]; } catch (Throwable e) { recover(); } }
  public static void deep() { try { x = lookTwice(nine); } catch (RuntimeException e) { recover(); } }
  public static void always() { try { x = table[4]; } catch (RuntimeException e) { recover(); } }
  public static void endsLoop() {
    try { for (int i = 0; ; i++) x += look(i); } catch (RuntimeException e) { recover(); } // @WCA loop <= 4
  }
  public static void eachRound() {
    for (int i = 0; i < 8; i++) try { x += table[i]; } catch (RuntimeException e) { recover(); }
  }

  public static void otherClass() { try { x = table[nine & 7]; } catch (ArithmeticException e) { recover(); } }
  public static void proved() { try { x = 9 / ((nine & 3) + 1); } catch (ArithmeticException e) { recover(); } }
  public static void onlyFinally() { try { x = table[nine & 7]; } finally { x++; } }
  public static void ruledOut() {
    try { x = table[nine & 7]; } catch (RuntimeException e) {
      recover(); // @WCA never
    }
  }
  public static void locked() {
    try { synchronized (other) { x = table[nine]; } } catch (RuntimeException e) { recover(); }
  }
  public static void lengthOfNull() {
    int[] missing = null;
    try { x = missing.length; for (int i = 0; i < 2; i++) x += missing[i]; } catch (RuntimeException e) { recover(); }
  }
  static class Failure extends Error {}
  static volatile Failure failure;
  public static void arm() { failure = new Failure(); }
  public static void throwsNull() {
    try { throw failure; } catch (Failure e) { x = 1; } catch (NullPointerException e) { recover(); }
  }
  public static void unseen() { try { x = device(); } catch (IllegalStateException e) { recover(); } }

  static void guardedAbove() { x = table[nine]; }
  public static void main(String[] arguments) {
    index(); field(); divisor(); deep(); eachRound();
    try { guardedAbove(); } catch (RuntimeException e) { x = 1; }
  }
})"}};

constexpr std::uint64_t cyclesOfRecovery = 5000 * 20;

TEST_CASE("a handler that can catch a fault is in the bound", "[faults]") {
  const BoundedProgram java(compileJava(faultingSources));
  for (const std::string method :
       {"index", "store", "field", "call", "divisor", "cast", "length", "deep", "always", "lengthOfNull",
        "throwsNull", "locked", "endsLoop", "eachRound"}) {
    CAPTURE(method);
    const BoundedProgram::Run run = java.run("t.Main." + method);
    CHECK(run.violations.empty());
    CHECK(run.cycles > cyclesOfRecovery);
    CHECK(run.cycles <= java.bound("t.Main." + method).bound);
  }
}

TEST_CASE("on the JVM too, a handler of a fault is in the bound", "[faults]") {
  const Program program = programOf(faultingSources, true);
  for (const std::string method : {"index", "cast", "locked", "throwsNull"}) {
    const Usage usage{.entries = {methodOf(program, "t.Main." + method).ref()}};
    CHECK(boundEntries(program, shippedTarget("jvm"), usage).front().bound > 5000);
  }
}

TEST_CASE("a fault that cannot happen, or that nothing catches, costs nothing", "[faults]") {
  const BoundedProgram java(compileJava(faultingSources));
  for (const std::string method : {"otherClass", "proved", "onlyFinally", "ruledOut"}) {
    CAPTURE(method);
    CHECK(java.bound("t.Main." + method).bound < 3000);
  }
}

TEST_CASE("a fault that a known caller catches is timed until it has left the entry", "[faults]") {
  const EntryBound bound = BoundedProgram(compileJava(faultingSources)).bound("t.Main.guardedAbove");
  CHECK(bound.bound > 1000);
  CHECK_THAT(
      bound.assumptions,
      Catch::VectorContains(std::string("An exception that leaves the entry is timed until it has left.")));
}

TEST_CASE("a method without code may throw what is caught around it", "[faults]") {
  const BoundedProgram java(compileJava(faultingSources), {.factFile = "t.Main.device: cost <= 50"});
  const EntryBound bound = java.bound("t.Main.unseen", {.allocation = true});
  CHECK(bound.bound > cyclesOfRecovery);
  CHECK_FALSE(bound.allocatedWords.has_value());
}

TEST_CASE("with a runtime, the way of a fault leads through its code", "[faults]") {
  JavaSources sources = withRuntimeNames(faultingSources);
  sources["com/jopdesign/sys/JVMHelp.java"] = R"(package com.jopdesign.sys;
    public class JVMHelp {
      static RuntimeException shared;
      static int spent;
      static void interrupt() {}
      static void nullPoint() {}
      static void arrayBound() {}
      static void except() { for (int i = 0; i < 20000; i++) spent += i; throw shared; }
      private JVMHelp() {}
    })";
  const BoundedProgram java(compileJava(sources));
  for (const std::string method : {"index", "divisor", "deep"}) {
    CAPTURE(method);
    CHECK(java.bound("t.Main." + method).bound > 5 * cyclesOfRecovery);
  }
}

TEST_CASE("a handler of a fault stays in the bound of the optimized program", "[faults]") {
  const std::vector<std::string> entries = {"index", "field", "divisor", "deep", "eachRound"};
  const Optimized optimized(faultingSources, entries, {"--max-code-size", "20k"});
  std::vector<std::string> run = {"run", optimized.output(), "--main", "t.Main"};
  for (const std::string& entry : entries) {
    CHECK(optimized.bound("Main." + entry) > cyclesOfRecovery / 10);
    run.insert(run.end(), {"--entry", entry});
  }
  const Outcome outcome = runJopt(run);
  CAPTURE(outcome.err);
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace jopt::test
