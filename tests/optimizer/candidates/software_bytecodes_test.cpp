#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const Optimized& withoutSoftware() {
  static const Optimized program(R"(package t;
class Base { int x = 1; }
class Derived extends Base { int y = 2; }
public class Main {
  static int sparse(int k) {
    switch (k) {
      case Integer.MIN_VALUE: return 1;
      case -7: return 2;
      case 0: case 1: case 2: return 3;
      case 4: k++;
      case 100: return k;
      case Integer.MAX_VALUE: return 6;
      default: return 7;
    }
  }
  static int dense(int k, int x) {
    switch (k & 3) { case 0: x += 1; break; case 1: x ^= 5; break; case 2: x <<= 2; break; default: x = -x; }
    return x + 1;
  }
  static int narrowed(int x) { return (byte) x + (short) x; }
  static int divided(int x) { return x / 7 + x % 10 + x / -16 + (x & 0xFFF) / 3 + x * 10; }
  static int byVariable(int x, int y) { return x / y; }
  static long multiplied(long a, long b) { return a * b + a / 8 + b % 4; }
  static int smallLongs(int a, int b) { long sum = (long) (a & 255) * (b & 255) + 5; return sum > 1000 ? (int) (sum / 3) : (int) sum; }
  static int needlessCast(Derived d) { Base b = d; return ((Derived) b).y; }
  static int realCast(Base b) { return ((Derived) b).y; }
  static int threaded(int a, int b) {
    boolean found = false;
    if (a > b) { b = a * a; found = true; }
    b ^= 9;
    return found ? b * b : b;
  }

  public static void main(String[] args) {
    int[] edges = {Integer.MIN_VALUE, Integer.MIN_VALUE + 1, -70000, -16, -8, -7, -1, 0, 1, 2, 3, 4, 5, 99, 100, 128, 255, 32768, Integer.MAX_VALUE};
    for (int x : edges) {
      long hash = 0;
      for (int y : edges) hash = hash * 31 + dense(x, y) + smallLongs(x, y) + threaded(x, y) + multiplied((long) x << 20 ^ y, (long) y << 33 ^ x) + multiplied(x, y);
      System.out.println(sparse(x) + " " + narrowed(x) + " " + divided(x) + " " + byVariable(x, 3) + " " + hash);
    }
    System.out.println(needlessCast(new Derived()) + realCast(new Derived()));
    try { realCast(new Base()); } catch (ClassCastException e) { System.out.println("no Derived"); }
  }
})",
                                 {"sparse", "dense", "narrowed", "divided", "byVariable", "multiplied",
                                  "smallLongs", "needlessCast", "realCast", "threaded"});
  return program;
}

long countAnyOf(std::string_view method, std::initializer_list<Opcode> opcodes) {
  long found = 0;
  for (const Opcode opcode : opcodes) found += withoutSoftware().count(method, opcode);
  return found;
}

TEST_CASE("quick sequences compute what the software bytecodes did") {
  CHECK(withoutSoftware().printedAfter() == withoutSoftware().printedBefore());
}

TEST_CASE("switches become comparisons") {
  CHECK(countAnyOf("Main.sparse", {Opcode::lookupswitch, Opcode::tableswitch}) == 0);
  CHECK(countAnyOf("Main.dense", {Opcode::lookupswitch, Opcode::tableswitch}) == 0);
  // Two tests tell four keys apart, and none is spent on keys that cannot occur.
  CHECK(std::ranges::count_if(withoutSoftware().code("Main.dense").instructions, isConditionalBranch,
                              &Instruction::opcode) == 3);
}

TEST_CASE("narrowing, and arithmetic with constants, need no handler") {
  CHECK(countAnyOf("Main.narrowed", {Opcode::i2b, Opcode::i2s}) == 0);
  CHECK(countAnyOf("Main.divided", {Opcode::idiv, Opcode::irem}) == 0);
  CHECK(countAnyOf("Main.multiplied", {Opcode::lmul, Opcode::ldiv, Opcode::lrem}) == 0);
  CHECK(countAnyOf("Main.byVariable", {Opcode::idiv}) == 1);
}

TEST_CASE("long arithmetic whose values fit is done in ints") {
  CHECK(countAnyOf("Main.smallLongs", {Opcode::lmul, Opcode::ladd, Opcode::ldiv, Opcode::lcmp}) == 0);
}

TEST_CASE("only a cast that must succeed is dropped") {
  CHECK(countAnyOf("Main.needlessCast", {Opcode::checkcast}) == 0);
  CHECK(countAnyOf("Main.realCast", {Opcode::checkcast}) == 1);
}

TEST_CASE("a branch on a flag is threaded") {
  CHECK(withoutSoftware().applied("thread", "Main.threaded"));
  CHECK(std::ranges::count_if(withoutSoftware().code("Main.threaded").instructions, isConditionalBranch,
                              &Instruction::opcode) == 1);
}

}  // namespace
}  // namespace jopt::test
