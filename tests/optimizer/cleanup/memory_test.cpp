#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const Optimized& withReusedMemory() {
  static const Optimized program(
      R"(package t;
class Point { int x; }
public class Main {
  static final int[] first = new int[64];
  static final int[] second = new int[64];
  static int scale = 12;
  static int total, plain;
  static volatile int flag;

  static int repeated(Point p) { return p.x + p.x * p.x; }
  static int forwarded(int v) { plain = v; plain = v + 1; return plain; }
  static int aliased(int[] a, int[] b) { a[0] = 1; b[0] = 2; return a[0]; }
  static int apart(int i) { first[i & 63] = 1; second[i >> 8 & 63] = 2; return first[i & 63]; }
  static int initialised(int v) { return v + scale; }
  static void accumulated() { for (int i = 0; i < 64; i++) total += first[i]; }
  static void accumulatedUntilFault(int[] a) { for (int i = 0; i < 64; i++) total += a[i]; }
  static int neighbours() {
    int sum = 0;
    for (int i = 0; i < 63; i++) sum += first[i] ^ first[i + 1];
    return sum;
  }
  static int overtaken(int[] a, int[] b) {
    int sum = 0;
    for (int i = 0; i < 7; i++) { sum += a[i] * 3 + a[i + 1]; b[i + 1] = sum; }
    return sum;
  }
  static int aroundVolatile() { int before = plain; int seen = flag + flag; return before + seen + plain; }
  static int unusedButFaulting(int[] a) { int unused = a[3]; return 1; }

  public static void main(String[] args) {
    int[] a = {1, 2, 3, 4, 5, 6, 7, 8};
    for (int i = 0; i < 64; i++) first[i] = i * i;
    Point p = new Point();
    p.x = 4;
    flag = 2;
    System.out.println(repeated(p) + " " + forwarded(4) + " " + apart(3) + " " + initialised(1) + " " + neighbours() + " " + aroundVolatile());
    System.out.println(overtaken(a, a) + " " + overtaken(a, new int[8]) + " " + aliased(a, a) + " " + aliased(a, new int[1]));
    accumulated();
    try { accumulatedUntilFault(a); } catch (RuntimeException e) { System.out.println(total); }
    try { unusedButFaulting(new int[1]); } catch (RuntimeException e) { System.out.println("faulted"); }
  }
})",
      {"repeated", "forwarded", "aliased", "apart", "initialised", "accumulated", "accumulatedUntilFault",
       "neighbours", "overtaken", "aroundVolatile", "unusedButFaulting"},
      {"--max-code-size", "20k", "--disable", "unroll"});
  return program;
}

TEST_CASE("reusing loads and removing stores changes no result") {
  CHECK(withReusedMemory().printedAfter() == withReusedMemory().printedBefore());
}

TEST_CASE("a value that is at hand is not loaded again") {
  const Optimized& program = withReusedMemory();
  CHECK(program.count("Main.repeated", Opcode::getfield) == 1);
  CHECK(program.count("Main.forwarded", Opcode::getstatic) == 0);
  CHECK(program.count("Main.forwarded", Opcode::putstatic) == 1);
  CHECK(program.count("Main.initialised", Opcode::getstatic) == 0);
  CHECK(program.countInLoops("Main.neighbours", Opcode::iaload) == 1);
}

TEST_CASE("arrays are told apart only by where they were allocated") {
  CHECK(withReusedMemory().count("Main.apart", Opcode::iaload) == 0);
  CHECK(withReusedMemory().count("Main.aliased", Opcode::iaload) == 1);
  CHECK(withReusedMemory().countInLoops("Main.overtaken", Opcode::iaload) == 2);
}

TEST_CASE("a field is held in a local over a loop, unless a fault could show it") {
  CHECK(withReusedMemory().countInLoops("Main.accumulated", Opcode::getstatic) == 0);
  CHECK(withReusedMemory().countInLoops("Main.accumulated", Opcode::putstatic) == 0);
  CHECK(withReusedMemory().countInLoops("Main.accumulatedUntilFault", Opcode::putstatic) == 1);
}

TEST_CASE("a store with a write barrier stays, even if it is overwritten") {
  const Optimized program(R"(package t;
public class Main {
  static Object held;
  static void twice(Object first, Object second) { held = first; held = second; }
  public static void main(String[] args) { twice(args, "last"); System.out.println(held); }
})",
                          {"twice"});
  CHECK(program.count("Main.twice", Opcode::putstatic) == 2);
}

TEST_CASE("volatile accesses and faults stay") {
  CHECK(withReusedMemory().count("Main.aroundVolatile", Opcode::getstatic) ==
        3);  // No thread shares `plain`.
  CHECK(withReusedMemory().count("Main.unusedButFaulting", Opcode::iaload) == 1);
}

}  // namespace
}  // namespace jopt::test
