#include <algorithm>
#include <catch2/catch.hpp>

#include "classfile/verify/verifier.h"
#include "prepare/mend/handlers.h"
#include "prepare/mend/patches.h"
#include "prepare/prepare.h"
#include "tests/support/firmware.h"
#include "tests/support/optimized.h"
#include "tests/support/small_runtime.h"
#include "tests/targets/runs.h"

namespace jopt::test {
namespace {

/// Programs that meet JOP's faults, and run on a JVM too.
std::string unluckyClasses() {
  return compileJava({{"t/Programs.java", R"(package t;
class Division {
  static int[] ints = {1 << 31, -(1 << 30) - 1, -(1 << 30), -7, -1, 1, 3, 1 << 30, (1 << 30) + 1, ~(1 << 31)};
  static long[] longs = {1L << 63, -(1L << 62) - 1, -(1L << 62), -7, -1, 1L << 62, (1L << 62) + 1, ~(1L << 63)};
  public static void main(String[] arguments) {
    int hash = 0;
    for (int a : ints) for (int b : ints) hash = hash * 31 + a / b * 7 + a % b;
    for (long a : longs) for (long b : longs) hash = hash * 31 + (int) (a % b >> 20) + (int) (a % b);
    System.out.println("hash " + (hash >>> 1));
  }
}
class Arrays {
  static class Point {}
  static class Pixel extends Point {}
  static void test(Object o) {
    boolean[] answers = {o instanceof String, o instanceof Cloneable && !(o instanceof Point), o instanceof int[],
        o instanceof long[], o instanceof Object[], o instanceof Point[], o instanceof Pixel[], o instanceof int[][],
        o instanceof Point[][]};
    StringBuilder line = new StringBuilder();
    for (boolean answer : answers) line.append(answer ? 'y' : 'n');
    if (o instanceof int[]) line.append(((int[]) o).length);
    if (o instanceof Point[]) line.append(((Point[]) o).length);
    System.out.println(line.toString());
  }
  public static void main(String[] arguments) {
    Point[][] grid = new Pixel[2][3];
    Object[] all = {new int[0], new int[300], new long[1], new Object[2], new Point[1], new Pixel[2], new String[1],
        new int[2][4], grid, grid[1], null};
    for (Object o : all) test(o);
    for (Object o : new Object[] {"", "text", new Point()}) System.out.println(o instanceof int[] ? "ints" : "other");
  }
}
class Super {
  static class Filter { int f(int v) { return v + 1; } long g(long v) { return v; } int h(Object o) { return 5; } }
  static class Plain extends Filter {}
  static class Doubled extends Plain {
    int f(int v) { return super.f(v) * 2 + ((Plain) other).f(v); }
    long g(long v) { return super.g(v) + super.g(1); }
    int h(Object o) { return super.h(o); }
  }
  static Plain other = new Plain() { int f(int v) { return 100; } };
  static Filter filter = new Doubled();
  static int step() { return filter.f(0) + (int) filter.g(7) + filter.h(null); }
  public static void main(String[] arguments) { System.out.println("sum " + step()); }
}
class Lucky {
  static class Point {}
  static Point[] points = new Point[1];
  static boolean isPoint(Object message) { return message instanceof Point; }
  static int any;
  public static void main(String[] arguments) {
    int[] table = new int[3];
    for (int i = 0; i < 3; i++) table[i] = any / (i + 7) + (any & 255) % any + table[any];
    if (isPoint(new Point()) || isPoint(new Lucky()) || points[0] instanceof Point) any++;
  }
})"}})
      .classes.string();
}

constexpr auto lateFaults = R"(package t;
public class Main {
  static int[] table = {10, 20, 30};
  static volatile int index = 3;
  static int seen;
  static int local(int[] a, int i) { int x = 1; try { x = a[i]; } catch (RuntimeException e) {} return x; }
  static int field(int[] a, int i) { seen = 2; try { seen = a[i]; } catch (RuntimeException e) {} return seen; }
  static int result(int[] a, int i) { try { return a[i]; } catch (RuntimeException e) { return 3; } }
  static int sum(int[] a, int i) { int x = 4; try { x = i + a[i]; } catch (RuntimeException e) {} return x; }
  static void store(int[] a, int i) { seen = a[i]; }
  static int callee(int[] a, int i) { seen = 5; try { store(a, i); } catch (RuntimeException e) {} return seen; }
  static int before(int[] a, int i) { int x = a[i]; try { return x / i; } catch (RuntimeException e) { return 0; } }
  static int ahead(int[] a, int i) { try { return before(a, i); } catch (RuntimeException e) { return 6; } }
  static int cleanUp(int[] a, int i) { int x = 7; try { x = a[i]; } finally { return x; } }
  static int safe(int i) { int[] a = new int[4]; try { return a[i & 3]; } catch (RuntimeException e) { return 0; } }
  static void unseen(int[] a, int i) { synchronized (a) { seen = a[i]; } }
  public static void main(String[] arguments) {
    System.out.println(local(table, index));
    System.out.println(field(table, index));
    System.out.println(result(table, index));
    System.out.println(sum(table, index));
    System.out.println(callee(table, index));
    System.out.println(ahead(table, index));
    System.out.println(cleanUp(table, index));
    unseen(table, safe(index));
  }
})";

long nopsIn(const Program& program, std::string_view method) {
  return std::ranges::count(methodOf(program, method).code->instructions, Opcode::nop, &Instruction::opcode);
}

bool prepare(Program& program, std::string_view mainClass, const Target& target = shippedTarget("jop")) {
  Diagnostics diagnostics;
  return prepareForTarget(program, target, startingAt(mainClass), diagnostics);
}

}  // namespace

TEST_CASE("an image does what the JVM does, where JOP would not", "[legalize]") {
  const std::string mainClass = GENERATE("t.Division", "t.Arrays", "t.Super");
  const std::string expected = runJava(unluckyClasses(), mainClass).out + "JVM exit!\r\n";
  const std::string runtime = smallRuntime().classes;
  const ScratchFolder folder;
  const auto printedBy = [&](const CommandWords& inputs) {
    const Outcome run = runJopt(joined({"run", "--main", mainClass, "--max-cycles", "50000000"}, inputs));
    return run.status == 0 ? run.out : run.err;
  };
  INFO(mainClass);
  CHECK(printedBy({unluckyClasses(), "--library", runtime}) == expected);
  runJopt(
      {"optimize", unluckyClasses(), "--library", runtime, "--main", mainClass, "-o", folder / "app.jar"});
  CHECK(printedBy({folder / "app.jar", "--library", runtime}) == expected);
  runJopt({"optimize", unluckyClasses(), runtime, "--main", mainClass, "--verify-passes", "-o",
           folder / "all.jar"});
  CHECK(printedBy({folder / "all.jar"}) == expected);
}

TEST_CASE("handlers are mended once, and only where the program needs it", "[legalize]") {
  const auto [mainClass, isMended] =
      GENERATE(table<std::string, bool>({{"t/Division", true}, {"t/Arrays", true}, {"t/Lucky", false}}));
  Program program = loadClasses({unluckyClasses(), smallRuntime().classes});
  prepare(program, mainClass);
  const Class& handlers = *program.findClass(Symbol("com/jopdesign/sys/JVM"));
  CHECK(hasMark(handlers, "mended") == isMended);
  for (const Method& method : handlers.methods)
    CHECK_FALSE(verify(program, method, *method.code).has_value());
  CHECK_FALSE(prepare(program, mainClass));
}

TEST_CASE("a throw of null is mended where it may happen and be caught", "[legalize]") {
  const CompiledJava java =
      compileWithSmallRuntime({{"com/jopdesign/sys/JVM.java", R"(package com.jopdesign.sys;
    class JVM { static Throwable f_athrow(Throwable thrown) { return thrown; } })"},
                               {"t/Throws.java", R"(package t;
    class Stop extends RuntimeException {}
    class Caught {
      static Stop stop;
      public static void main(String[] a) { try { throw stop; } catch (RuntimeException e) {} }
    }
    class Uncaught {
      public static void main(String[] a) { try { throw Caught.stop; } catch (Stop e) {} }
    }
    class Fresh {
      public static void main(String[] a) { try { throw new Stop(); } catch (RuntimeException e) {} }
    })"}});
  for (const std::string mainClass : {"t/Caught", "t/Uncaught", "t/Fresh"}) {
    CAPTURE(mainClass);
    Program program = loadClasses({java.classes});
    mendHandlers(program, shippedTarget("jop"), startingAt(mainClass));
    const Method& handler = methodOf(program, "com.jopdesign.sys.JVM.f_athrow");
    CHECK(std::ranges::count(handler.code->instructions, Opcode::getstatic, &Instruction::opcode) ==
          (mainClass == "t/Caught" ? 1 : 0));
    CHECK_FALSE(verify(program, handler, *handler.code).has_value());
  }
}

TEST_CASE("the runtime learns the true cause of a fault that follows a caught division by zero",
          "[legalize]") {
  JavaSources sources = smallRuntimeWhoseFaults("Native.wr('0' + Native.rd(-124), -111);");
  sources["t/Twice.java"] = R"(package t;
    class Twice {
      static int[] table = new int[2];
      static int seen;
      public static void main(String[] a) {
        try { com.jopdesign.sys.Native.wr(8, -124); seen++; } catch (ArithmeticException e) {}
        table[2] = 0;
        seen++;
      }
    })";
  const Outcome run = runJopt({"run", compileWithSmallRuntime(sources).classes, "--main", "t.Twice"});
  CHECK_THAT(run.out, Catch::StartsWith("83"));
  CHECK_THAT(run.err, Catch::Contains("after a division by zero"));
}

TEST_CASE("the bound of a caught fault follows the method that the hardware calls", "[legalize]") {
  JavaSources sources = smallRuntimeWhoseFaults("throw nullPointer;");
  sources["t/Guard.java"] = R"(package t;
    class Guard { static int f(int[] a) { try { return a[0]; } catch (RuntimeException e) { return 0; } } })";
  const Outcome wcet =
      runJopt({"wcet", compileWithSmallRuntime(sources).classes, "--entry", "t.Guard.f", "--json", "-"});
  CHECK_THAT(wcet.out + wcet.err, Catch::Contains("JVMHelp.except"));
}

TEST_CASE("longs and doubles are copied whole, and other arrays by the runtime", "[legalize]") {
  const CompiledJava java = compileWithSmallRuntime(
      {{"java/lang/System.java", R"(package java.lang;
    public final class System {
      public static final java.io.PrintStream out = new java.io.PrintStream();
      public static void arraycopy(Object from, int start, Object to, int at, int count) { out.println("runtime"); }
    })"},
       {"java/lang/ArrayStoreException.java",
        "package java.lang; public class ArrayStoreException extends RuntimeException {}"},
       {"java/lang/ArrayIndexOutOfBoundsException.java",
        "package java.lang; public class ArrayIndexOutOfBoundsException extends RuntimeException {}"},
       {"t/Copies.java", R"(package t;
    class Copies {
      static void shift(Object array) { System.arraycopy(array, 0, array, 1, 1); }
      public static void main(String[] a) {
        long[] from = {1, 2}, to = new long[2];
        System.arraycopy(from, 0, to, 0, 2);
        shift(from);
        System.out.println("copied " + (int) to[1] + " " + (int) from[1]);
        System.arraycopy(new int[1], 0, new int[1], 0, 1);
      }
    })"}});
  CHECK_THAT(outputOfJopt({"run", java.classes, "--main", "t.Copies"}),
             Catch::StartsWith("copied 2 1\nruntime\n"));
}

TEST_CASE("the bound of a super call holds for JOPizer's image too", "[legalize]") {
  const CommandWords words{unluckyClasses(),     "--main", "t.Super", "--entry", "t.Super$Doubled.h", "--set",
                           "cache-policy=ideal", "--json", "-"};
  const long bound = std::stol(jsonValue(runJopt(joined({"wcet"}, words)).out, "bound"));
  // invokesuper takes 112 cycles, and invokespecial 74.
  CHECK(bound - std::stol(jsonValue(runJopt(joined({"run"}, words)).out, "max_cycles")) == 112 - 74);

  const ScratchFolder folder;
  const Outcome optimized = runJopt(
      {"optimize", unluckyClasses(), "--main", "t.Super", "--no-optimize", "t.*", "-o", folder / "app.jar"});
  CHECK_THAT(optimized.err, Catch::Contains("in an image of JOPizer's, super.h faults"));
}

TEST_CASE("a handler gets a late fault as if it had come in time", "[legalize]") {
  const Optimized optimized(lateFaults, {});
  const std::string input = compileJava({{"t/Main.java", lateFaults}}).classes;
  CHECK(runJopt({"run", input, "--main", "t.Main"}).out == optimized.printedBefore());
  CHECK(runJopt({"run", optimized.output(), "--main", "t.Main"}).out == optimized.printedBefore());
  CHECK(optimized.printedAfter() == optimized.printedBefore());
  Program output = loadClasses({optimized.output()});
  CHECK_FALSE(prepare(output, "t/Main"));
}

TEST_CASE("a load is padded only if its fault can come late and be seen", "[legalize]") {
  Program program = programOf({{"t/Main.java", lateFaults}});
  Program forSlowMemory = program;
  prepare(program, "t/Main");
  CHECK(nopsIn(program, "t.Main.local") == 2);
  CHECK(nopsIn(program, "t.Main.sum") == 1);
  CHECK(nopsIn(program, "t.Main.safe") == 0);
  CHECK(nopsIn(program, "t.Main.unseen") == 0);
  CHECK_FALSE(prepare(program, "t/Main"));
  prepare(forSlowMemory, "t/Main", Target::load("jop", {"read-wait=2"}));
  CHECK(nopsIn(forSlowMemory, "t.Main.local") == 0);
}

TEST_CASE("an optimized synchronized method gets no second lock", "[legalize]") {
  const Optimized optimized(R"(package t;
public class Main {
  static int total;
  static volatile int step = 3;
  static int[] table = new int[2];
  static int twice(int x) { return 2 * x; }
  static synchronized int share(int amount) { total += twice(amount); return amount > 1 ? 1000 / amount : table[amount]; }
  synchronized int own(int amount) { synchronized (this) { total += twice(amount); } return total; }
  static int run() { return share(step) + new Main().own(step); }
  public static void main(String[] arguments) { System.out.println(run()); }
})",
                            {"run"});
  CHECK(optimized.countCalls("Main.share") == 0);
  CHECK(optimized.count("Main.share", Opcode::monitorenter) == 1);
  CHECK(optimized.printedAfter() == optimized.printedBefore());
  Program output = loadClasses({optimized.output()});
  CHECK_FALSE(prepare(output, "t/Main"));
}

}  // namespace jopt::test
