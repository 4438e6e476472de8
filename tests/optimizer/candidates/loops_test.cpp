#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const char* const loopsSource = R"(package t;
public class Main {
  static int sink;
  static int shortLoop(int x) { for (int i = 0; i < 4; i++) x = x << 3 ^ i; return x; }
  static int longLoop(int x) { for (int i = 0; i < 1001; i++) x = x << 1 ^ x >>> 3 ^ i; return x; }
  static int annotated(int[][] rows, int r, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += rows[r][i]; // @WCA loop<=40
    return sum;
  }
  static int faultsInOrder(int[] a, int[] b, int k, int n) {
    int sum = 0;
    int i = 0;
    do { // @WCA loop<=40
      sum += a[i] * 3 + (b[k] ^ b[k + 1] ^ b[k + 2]);
      sink = sum;
    } while (++i < n);
    return sum;
  }
  static int flagged(int x, int n, boolean up) {
    for (int i = 0; i < n; i++) { // @WCA loop<=200
      if (up) x += i; else x ^= i;
    }
    return x;
  }
  static int strided(int n, int stride) {
    int sum = 0;
    for (int i = 1; i < n; i += 3) sum ^= i * stride; // @WCA loop<=100
    return sum;
  }
  static int leftEarly(int x) {
    for (int i = 0; i < 600; i++) { x = x * 5 + i; if ((x & 63) == 9) return -i; }
    return x;
  }
  static int delay(int x) { for (int i = 0; i < 20; i++) {} return x; }

  public static void main(String[] args) {
    int[][] rows = {{1, 2, 3}, null};
    System.out.println(shortLoop(7) + " " + longLoop(7) + " " + delay(1) + " " + annotated(rows, 0, 3) + " " + annotated(null, 5, 0));
    for (int n = 0; n < 9; n++) {
      System.out.println(flagged(5, n, true) + " " + flagged(5, n, false) + " " + strided(n * 7, 0x7654321) + " " + leftEarly(n));
      try {
        System.out.println(faultsInOrder(n == 4 ? null : new int[] {1, 2, 3, 4, 5}, new int[] {6, 7, 8, 9}, n / 2, n));
      } catch (RuntimeException e) {
        System.out.println(e.getClass() + " at " + sink);
      }
    }
  }
})";

const Optimized& reshapedLoops() {
  static const Optimized program(loopsSource, {"shortLoop", "longLoop", "annotated", "faultsInOrder",
                                               "flagged", "strided", "leftEarly", "delay"});
  return program;
}

TEST_CASE("reshaped loops do what they did") {
  CHECK(reshapedLoops().printedAfter() == reshapedLoops().printedBefore());
}

TEST_CASE("a short loop is unrolled whole, and a long one in part") {
  CHECK(reshapedLoops().countLoops("Main.shortLoop") == 0);
  CHECK(reshapedLoops().applied("unroll", "Main.longLoop"));
  CHECK(reshapedLoops().countLoops("Main.longLoop") == 1);
  CHECK(reshapedLoops().bound("Main.longLoop") < reshapedLoops().boundBefore("Main.longLoop") * 3 / 4);
}

TEST_CASE("an invariant load that may fault leaves the loop once the loop is known to run") {
  CHECK(reshapedLoops().countInLoops("Main.annotated", Opcode::aaload) == 0);
}

TEST_CASE("an invariant load stays behind an earlier one that may fault") {
  CHECK(reshapedLoops().countInLoops("Main.faultsInOrder", Opcode::iaload) == 4);
}

TEST_CASE("a loop that only an annotation bounds is never unrolled") {
  CHECK_FALSE(reshapedLoops().applied("unroll", "Main.annotated"));
  CHECK(reshapedLoops().countLoops("Main.annotated") == 1);
}

TEST_CASE("an invariant test is made before the loop") {
  CHECK(reshapedLoops().applied("unswitch", "Main.flagged"));
  CHECK(reshapedLoops().countLoops("Main.flagged") == 2);
}

TEST_CASE("a product of the counter becomes a sum") {
  CHECK(reshapedLoops().countInLoops("Main.strided", Opcode::imul) == 0);
}

TEST_CASE("a delay loop keeps its code and its time") {
  CHECK(reshapedLoops().bound("Main.delay") == reshapedLoops().boundBefore("Main.delay"));
  CHECK_THAT(reshapedLoops().refusals("clean-up", "Main.delay"), Catch::Contains("delay loop"));
}

TEST_CASE("a rotated loop that an exception can leave keeps its whole bound") {
  const Optimized program(R"(package t;
public class Main {
  static final RuntimeException stop = new RuntimeException();
  static volatile int done;
  static int calls;
  static void work() { if (++calls == 4) throw stop; }
  static void poll() { while (done == 0) work(); } // @WCA loop<=3
  static int step() { try { poll(); } catch (RuntimeException e) { return 1; } return 0; }
  public static void main(String[] args) { System.out.println(step()); }
})",
                          {}, {"--max-code-size", "20k", "--disable", "inline"});
  REQUIRE(program.code("Main.poll").facts.bounds.size() == 1);
  CHECK(plainCountOf(program.code("Main.poll").facts.bounds[0].limit) == 3);
}

TEST_CASE("a rotated loop that a failed cast can leave keeps its whole bound") {
  const Optimized program(R"(package t;
public class Main {
  static Object[] items = {new Main(), new Main(), "last"};
  static volatile int limit = 9, sum;
  int key;
  static void walk() { for (int i = 0; i < limit; i++) sum += ((Main) items[i]).key; } // @WCA loop<=2
  static int step() { try { walk(); } catch (ClassCastException e) { return 1; } return 0; }
  public static void main(String[] args) { System.out.println(step()); }
})",
                          {"step"}, {"--max-code-size", "20k", "--disable", "inline"});
  CHECK(runJopt({"run", program.output(), "--entry", "t.Main.step"}).status == 0);
}

TEST_CASE("a field with a stated range is read only where the program read it") {
  const Optimized program(R"(package t;
public class Main {
  static int gain = 9; // @WCA field gain in 1..3
  static volatile int mask;
  static int step() {
    int sum = 0;
    for (int i = 0, bits = mask; i < 1000; i++) if ((bits & i) > 0) sum += gain;
    return sum;
  }
  public static void main(String[] args) { step(); gain = 2; mask = 3; System.out.println(step()); }
})",
                          {"step"});
  CHECK(runJopt({"run", program.output(), "--main", "t.Main", "--entry", "t.Main.step"}).status == 0);
}

TEST_CASE("a copy of a loop that never runs does not fail the build by its annotation") {
  const Optimized program(R"(package t;
public class Main {
  static volatile int rounds = 3, sink;
  static void step() {
    for (int i = 0; i < 6 && i < rounds; i++) {
      int j = 0;
      do { // @WCA loop<=1
        sink = j;
      } while (++j < i);
    }
  }
  public static void main(String[] args) { step(); System.out.println(sink); }
})",
                          {"step"});
  CHECK(runJopt({"run", program.output(), "--entry", "t.Main.step"}).status == 0);
}

TEST_CASE("reshaped loops keep flow facts that a run confirms") {
  const Optimized program(R"(package t;
public class Main {
  static int[][] rows = {{1, 2, 3, 4, 5, 6}};
  static int limit = 6;
  static int step() {
    int sum = 0;
    for (int i = 0; i < limit; i++) { // @WCA loop<=6
      for (int j = i; j < limit && sum != -1; j++) sum += rows[0][j] + rows[0][limit - 1]; // @WCA loop<=21 outer
    }
    return sum;
  }
  public static void main(String[] args) { limit = args.length; System.out.println(step()); }
})",
                          {"step"});
  const Outcome run = runJopt({"run", program.output(), "--entry", "t.Main.step"});
  CHECK(program.bound("Main.step") < program.boundBefore("Main.step"));
  CHECK(run.status == 0);
}

}  // namespace
}  // namespace jopt::test
