#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const Optimized& inlinedProgram() {
  static const Optimized program(R"(package t;
class Cell {
  private int value = 3;
  private int twice() { return 2 * value; }
  int get() { return twice(); }
  final int constant(int x) { return x + 1; }
  synchronized int locked() { return value; }
}
abstract class Shape { int size = 2; abstract int area(); }
class Square extends Shape { int area() { return size * size; } }
class Line extends Shape { int area() { return 0; } }
class Fieldless { int one() { return 1; } }
public class Main {
  static int log;
  static int noted(int x) { log = log * 10 + x; return x; }
  static int bump(int n) { n++; return n; }
  static int[] table = {9};
  static int guarded(int x) { try { return table[x]; } catch (ArrayIndexOutOfBoundsException e) { return -1; } }
  static int element(int[] a, int i) { return a[i]; }

  static int plain(int a) { int b = bump(a); return a * b + bump(b); }
  static int acrossClasses(Cell c) { return c.get(); }
  static int onNull(Cell c) { return c.constant(noted(4)); }
  static int pendingOperand(int k, int x) { return k + guarded(x); }
  static int underHandler(int[] a, int i) {
    int state = 1;
    try { state = element(a, i); state += element(a, i + 1); } catch (RuntimeException e) { return -state; }
    return state;
  }
  static int twoTargets(Shape s) { return s.area(); }
  static int takesLock(Cell c) { return c.locked(); }
  static int callsEntry(int a) { return plain(a); }
  static int fieldless(Fieldless f) { return f.one(); }

  public static void main(String[] args) {
    System.out.println(plain(5) + " " + acrossClasses(new Cell()) + " " + onNull(new Cell()));
    try { onNull(null); } catch (NullPointerException e) { System.out.println("null after " + log); }
    System.out.println(pendingOperand(7, 0) + " " + pendingOperand(7, 3));
    for (int i = -1; i < 3; i++) System.out.println(underHandler(new int[] {5, 6}, i));
    System.out.println(twoTargets(new Square()) + " " + twoTargets(new Line()) + " " + takesLock(new Cell()));
    System.out.println(callsEntry(1) + " " + fieldless(new Fieldless()));
  }
})",
                                 {"plain", "acrossClasses", "onNull", "pendingOperand", "underHandler",
                                  "twoTargets", "takesLock", "callsEntry", "fieldless"});
  return program;
}

TEST_CASE("inlined code does what the calls did") {
  CHECK(inlinedProgram().printedAfter() == inlinedProgram().printedBefore());
}

TEST_CASE("static, private and devirtualised calls are inlined, and dead callees go") {
  const Optimized& program = inlinedProgram();
  CHECK(program.countCalls("Main.plain") == 0);
  CHECK(program.countCalls("Main.acrossClasses") == 0);
  CHECK_FALSE(program.has("Main.bump"));
  CHECK_FALSE(program.has("Cell.twice"));
}

TEST_CASE("a receiver that may be null is checked by a field read") {
  CHECK(inlinedProgram().countCalls("Main.onNull") == 0);
  CHECK(inlinedProgram().count("Main.onNull", Opcode::getfield) == 1);
}

TEST_CASE("handlers of the callee and of the caller survive inlining") {
  for (const char* method : {"Main.pendingOperand", "Main.underHandler"}) {
    CHECK(inlinedProgram().countCalls(method) == 0);
    CHECK_FALSE(inlinedProgram().code(method).handlers.empty());
  }
}

TEST_CASE("a synchronized callee that cannot throw is inlined with its lock") {
  CHECK(inlinedProgram().count("Main.takesLock", Opcode::monitorenter) == 1);
  CHECK(inlinedProgram().count("Main.takesLock", Opcode::invokevirtual) == 0);
}

TEST_CASE("a call that stays has its reason") {
  const Optimized& program = inlinedProgram();
  CHECK_THAT(program.refusals("inline", "Main.twoTargets"), Catch::Contains("several methods"));
  CHECK_THAT(program.refusals("inline", "Main.callsEntry"), Catch::Contains("an entry stays a real call"));
}

TEST_CASE("a receiver without a field is tested for null by a branch", "[inline]") {
  CHECK(inlinedProgram().countCalls("Main.fieldless") == 0);
  CHECK(inlinedProgram().count("Main.fieldless", Opcode::iaload) == 1);
}

constexpr const char* behindInterface = R"(package t;
interface Gauge { int level(); int unit(); }
final class Tank implements Gauge {
  int level;
  Tank(int litres) { level = litres * 1 + 0; }
  public int level() { return level; }
  public int unit() { return 10; }
}
public class Main {
  static Gauge gauge = new Tank(Integer.parseInt("4"));
  static int level() { return gauge.level(); }
  static int unit() { return gauge.unit(); }
  public static void main(String[] args) { System.out.println(level() + " " + unit()); }
})";

TEST_CASE("a receiver is cast where the callee's code needs its class") {
  const Optimized onJvm(behindInterface, {},
                        {"--target", "jvm", "--keep", "t.Main", "--max-code-size", "20k"});
  CHECK(onJvm.printedAfter() == onJvm.printedBefore());
  CHECK(onJvm.count("Main.level", Opcode::invokeinterface) == 0);
  CHECK(onJvm.count("Main.level", Opcode::checkcast) == 1);
  CHECK(onJvm.count("Main.unit", Opcode::invokeinterface) + onJvm.count("Main.unit", Opcode::checkcast) == 0);

  const Optimized onJop(behindInterface, {"level", "unit"});
  CHECK(onJop.count("Main.level", Opcode::checkcast) == 0);
  CHECK(onJop.count("Main.unit", Opcode::invokeinterface) == 0);
}

TEST_CASE("a constructor is cleaned up, and keeps its call of one that does nothing") {
  const Optimized program(behindInterface, {"level"});
  CHECK(program.count("Tank.<init>", Opcode::imul) == 0);
  CHECK(program.count("Tank.<init>", Opcode::invokespecial) == 1);
}

TEST_CASE("a null receiver is still caught on JOP after a division by zero was") {
  const Optimized program(R"(package t;
public class Main {
  static volatile int zero;
  static volatile Main nothing;
  int key = 5;
  int key() { return key; }
  static int step() {
    int sum = 0;
    try { sum += 7 / zero; } catch (ArithmeticException e) { sum += 1; }
    try { sum += nothing.key(); } catch (NullPointerException e) { sum += 10; }
    return sum;
  }
  public static void main(String[] args) { if (zero != 0) nothing = new Main(); System.out.println(step()); }
})",
                          {"step"});
  CHECK_THAT(program.refusals("inline", "Main.step"), Catch::Contains("division by zero"));
  CHECK(runJopt({"run", program.output(), "--main", "t.Main", "--max-cycles", "1000000"})
            .out.starts_with("11\n"));
}

}  // namespace
}  // namespace jopt::test
