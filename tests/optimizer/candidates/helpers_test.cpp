#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

std::vector<std::string> helpersIn(const Optimized& optimized, std::string_view className) {
  const Program program = loadClasses({optimized.output()});
  std::vector<std::string> names;
  for (const Method& method : program.findClass(Symbol(className))->methods) {
    if (method.flags.has(Flag::Synthetic)) names.push_back(method.name.str() + method.descriptor.str());
  }
  return names;
}

constexpr std::string_view sourceWithConstantCalls = R"(package t;
class Filter {
  static int last;
  int gain = 3;
  static int scale(int x, int divisor) { last += x; return x / divisor + x % divisor; }
  int apply(int x, int divisor) { return gain * x / divisor; }
  synchronized int locked(int x, int divisor) { return x / divisor; }
}
public class Main {
  static int first(int x) { return Filter.scale(x, 8) + Filter.scale(x + 1, 8); }
  static int second(int x) { return Filter.scale(-x, 8); }
  static int variable(int x) { return Filter.scale(100, x) + Filter.scale(x, x) + new Filter().apply(x, x); }
  static int onNew(int x) { return new Filter().apply(x, 4); }
  static int onAny(Filter f, int x) { return f.apply(x, 4); }
  static int takesLock(int x) { return new Filter().locked(x, 2) + new Filter().locked(3, x); }

  public static void main(String[] args) {
    for (int x : new int[] {-77, 1, 1234}) {
      System.out.println(first(x) + " " + second(x) + " " + variable(x) + " " + onNew(x) + " " + takesLock(x));
      try { System.out.println(onAny(x < 0 ? null : new Filter(), x)); } catch (NullPointerException e) { System.out.println("null"); }
    }
    System.out.println(Filter.last);
  }
})";

const Optimized& specialisedProgram() {
  static const Optimized program(
      std::string(sourceWithConstantCalls), {"first", "second", "onNew", "onAny", "takesLock"},
      {"--max-code-size", "20k", "--disable", "inline", "--disable", "replace-object"});
  return program;
}

TEST_CASE("calls with the same constants share one specialised copy", "[specialise]") {
  const Optimized& program = specialisedProgram();
  CHECK(program.applied("specialise", "Main.first"));
  CHECK(program.applied("specialise", "Main.second"));
  CHECK(program.applied("specialise", "Main.onNew"));
  CHECK_THAT(helpersIn(program, "t/Filter"),
             Catch::UnorderedEquals<std::string>({"scale$1(I)I", "apply$1(Lt/Filter;I)I"}));
  CHECK(program.count("Filter.scale$1", Opcode::idiv) == 0);
  CHECK(program.bound("Main.first") < program.boundBefore("Main.first") / 4);
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("a call that checks its receiver or takes a lock is not specialised", "[specialise]") {
  const Optimized& program = specialisedProgram();
  CHECK(program.count("Main.onAny", Opcode::invokevirtual) == 1);
  CHECK_THAT(program.refusals("specialise", "Main.takesLock"), Catch::Contains("synchronized"));
}

TEST_CASE("a copy that is not taken leaves nothing, even in a class that is kept", "[specialise]") {
  const Optimized program(std::string(sourceWithConstantCalls), {"first"},
                          {"--max-code-size", "20k", "--disable", "inline", "--keep", "t.Filter"});
  CHECK_FALSE(program.refusals("specialise", "Main.first").empty());
  CHECK(helpersIn(program, "t/Filter").empty());
}

TEST_CASE("an object that is mixed with a parameter, to which the method stores, stays", "[replace-object]") {
  const Optimized program(R"(package t;
public class Main {
  static class Cell { int value; }
  static Cell shared = new Cell();
  static volatile int mode;
  static int step(Cell cell) {
    cell.value += 2;
    if (mode == 3) cell = new Cell();
    return cell.value;
  }
  public static void main(String[] args) { System.out.println(step(shared) + step(shared)); }
})",
                          {"step"}, {"--disable", "inline"});
  CHECK_FALSE(program.refusals("replace-object", "Main.step").empty());
  CHECK(program.printedAfter() == program.printedBefore());
}

const Optimized& programWithColdCode() {
  static const Optimized program(R"(package t;
public class Main {
  static int a, b, c, d;
  static Object lock = new Object();
  static int slow(int x) { int s = 0; for (int i = 0; i < 200; i++) s += s ^ x + i; return s; }

  static int oneResult(int[] log, int x) {
    int result;
    if (x < 0) {
      log[0] = a + x; log[1] = b ^ x; log[2] = c - x; log[3] = d | x; a += log[x & 3]; b += log[a & 3];
      result = a - b;
    } else {
      result = slow(x);
    }
    d += result; c ^= result; a -= d; b += c; log[a & 3] = b; log[c & 3] = d;
    return result;
  }
  static void locks(int[] log, int x) {
    if (x >= 0) { d = slow(x); return; }
    synchronized (lock) { log[0] = a + x; log[1] = b ^ x; log[2] = c - x; log[3] = d | x; a += log[x & 3]; }
  }

  public static void main(String[] args) {
    int[] log = new int[4];
    for (int x : new int[] {-5, 9, -2}) {
      locks(log, x);
      System.out.println(oneResult(log, x) + " " + a + " " + b + " " + log[0] + " " + log[3]);
    }
  }
})",
                                 {"oneResult", "locks"},
                                 {"--max-code-size", "20k", "--disable", "unroll", "--disable", "thread"});
  return program;
}

TEST_CASE("code off the worst path moves into a method of its own", "[split]") {
  const Optimized& program = programWithColdCode();
  CHECK(program.applied("split", "Main.oneResult"));
  CHECK(program.count("Main.oneResult", Opcode::iastore) == 2);
  CHECK(program.count("Main.oneResult$1", Opcode::iastore) == 4);
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("a part that was split off is not inlined again", "[split]") {
  CHECK_FALSE(programWithColdCode().refusals("inline", "Main.oneResult").empty());
  CHECK(programWithColdCode().has("Main.oneResult$1"));
}

TEST_CASE("cold code that takes a lock stays", "[split]") {
  CHECK_FALSE(programWithColdCode().applied("split", "Main.locks"));
  CHECK(programWithColdCode().count("Main.locks", Opcode::monitorenter) == 1);
}

}  // namespace
}  // namespace jopt::test
