#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

constexpr const char* stateMachines = R"(package t;
import java.util.function.*;
public class Main {
  enum State { IDLE, ARMED, RUNNING }
  enum Noisy { LOUD; static { System.out.println("made"); } }
  static State state = State.IDLE, never;
  static Noisy noisy;
  static int number, ticks;

  static State after(State old, int input) { return input < 0 ? null : old == State.IDLE ? State.ARMED : State.RUNNING; }
  static int describe(State any) { return any == null ? -1 : any.name().length(); }
  static int describe(int any) { return any; }

  static int withEnum(int input) {
    switch (state) {
      case IDLE: if (input > 5) state = State.ARMED; return 0;
      case ARMED: if (++ticks > 3) state = State.RUNNING; return ticks;
      default: if (input < 2) state = State.IDLE; return input;
    }
  }

  static int withInts(int input) {
    switch (number) {
      case 0: if (input > 5) number = 1; return 0;
      case 1: if (++ticks > 3) number = 2; return ticks;
      default: if (input < 2) number = 0; return input;
    }
  }

  static final int[] samples = {3, 50, 7, 90, 11, 2, 64, 8};
  static final IntPredicate isLarge = x -> x > 10;
  static int sum(IntUnaryOperator scale) {
    int sum = 0;
    for (int sample : samples) if (isLarge.test(sample)) sum += scale.applyAsInt(sample);
    return sum;
  }
  static int withLambdas() { return sum(x -> x * 3 >> 1); }

  static boolean large(int x) { return x > 10; }
  static int scaled(int x) { return x * 3 >> 1; }
  static int withCalls() {
    int sum = 0;
    for (int sample : samples) if (large(sample)) sum += scaled(sample);
    return sum;
  }

  public static void main(String[] args) {
    for (int input = 9; input > -2; input--) {
      State next = after(state, input);
      Object boxed = next;
      System.out.println(withEnum(input) + " " + withInts(input) + " " + boxed + " " + describe(next) + describe(3) + " " + state);
    }
    noisy = Noisy.LOUD;
    System.out.println(withLambdas() + " " + withCalls() + " " + noisy);
    try { System.out.println(never.ordinal()); } catch (NullPointerException e) { System.out.println("null"); }
  }
})";

const Optimized& optimizedMachines() {
  static const Optimized program(stateMachines, {"withEnum", "withInts", "withLambdas", "withCalls"});
  return program;
}

TEST_CASE("an enum becomes a number, unless making it does more", "[enums]") {
  const Optimized& program = optimizedMachines();
  CHECK(program.applied("unbox-enum", "Main$State.<clinit>"));
  CHECK_FALSE(program.applied("unbox-enum", "Main$Noisy.<clinit>"));
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("an enum and a lambda cost about as much as ints and calls", "[enums]") {
  const Optimized& program = optimizedMachines();
  CHECK(program.bound("Main.withEnum") * 100 <= program.bound("Main.withInts") * 115);
  CHECK(program.bound("Main.withLambdas") * 100 <= program.bound("Main.withCalls") * 115);
}

TEST_CASE("compare accepts an output whose enums are numbers", "[enums]") {
  const Outcome outcome = runJopt({"compare", compileJava({{"t/Main.java", stateMachines}}).classes,
                                   optimizedMachines().output(), "--main", "t.Main", "--entry", "withEnum"});
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace jopt::test
