#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const Optimized& loweredProgram() {
  static const Optimized program(R"(package t;
public class Main {
  static final int[] cells = new int[50];
  static int temporaryBetweenCopies(int a, int b) {
    for (int i = 0; i < 50; i++) { a = a * 3 + 1; cells[i] = a; int t = b + i; b = (t >> 3) ^ (t << 5); }
    return a + b;
  }
  static long swapped(int a, int b, long c, long d) {
    for (int i = 0; i < 7; i++) { int t = a; a = b; b = t; long u = c; c = d; d = u + 1; }
    return a - 2 * b + (c ^ d << 1);
  }
  static int hotLocalsComeLast(int p, int q, int r, int s) {
    int sum = 0;
    for (int i = 0; i < 500; i++) sum += sum << 1 ^ i;
    return sum + p + q + r + s;
  }
  static int temporaries(int a) { int b = a + 1; int c = b << 2; int d = c ^ 7; return d; }
  public static void main(String[] args) {
    System.out.println(temporaryBetweenCopies(5, 9) + " " + swapped(1, 2, 3, 4) + " " + hotLocalsComeLast(1, 2, 3, 4) + " " + temporaries(3));
  }
})",
                                 {"temporaryBetweenCopies", "swapped", "hotLocalsComeLast", "temporaries"},
                                 {"--max-code-size", "20k", "--disable", "unroll"});
  return program;
}

TEST_CASE("phis become copies that lose no value") {
  CHECK(loweredProgram().printedAfter() == loweredProgram().printedBefore());
}

TEST_CASE("a hot loop gets the fast slots, and needs no jump") {
  for (const Opcode slow : {Opcode::iload, Opcode::istore, Opcode::goto_})
    CHECK(loweredProgram().countInLoops("Main.hotLocalsComeLast", slow) == 0);
}

TEST_CASE("a handler covers the load of the index that HotSpot fuses with caload") {
  const Optimized program(R"(package t;
public class Main {
  static int sink;
  static int letter(long a, long b, char[] text, int index) {
    int unused = index * 0 + 1 + 2 + 3;
    try { return text[index]; } catch (ArrayIndexOutOfBoundsException e) { return -1; }
  }
  public static void main(String[] args) {
    for (int i = 0; i < 4; i++) System.out.println(letter(0, 0, new char[] {'a'}, i));
  }
})",
                          {"letter"}, {"--target", "jvm", "--max-code-size", "20k"});
  const Code& code = program.code("Main.letter");
  CHECK(code.instructions[code.handlers.at(0).begin].opcode == Opcode::iload);
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("a load stays before a call that writes its array, which the loop holds in a slot of its own") {
  const Optimized program(R"(package t;
public class Main {
  static int[] cells = new int[64];
  static void spoil() { cells[0]--; }
  static int step() {
    int[] held = cells;
    for (int i = 0; i < 64; i++) { int old = held[i]; spoil(); held[i] = old + 5; }
    return held[0];
  }
  public static void main(String[] args) { System.out.println(step()); }
})",
                          {"step"}, {"--max-code-size", "20k", "--disable", "inline", "--disable", "unroll"});
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("a value that is used once stays on the stack") {
  CHECK(loweredProgram().code("Main.temporaries").maxLocals == 1);
}

}  // namespace
}  // namespace jopt::test
