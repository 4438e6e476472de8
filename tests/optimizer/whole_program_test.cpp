// What other classes can see of a change: the order of initialisers, and how their calls resolve.

#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

std::string simulated(const std::filesystem::path& classes) {
  return runJopt({"run", classes, "--main", "t.Main"}).out;
}

TEST_CASE("a use of a class that only orders its initialiser stays") {
  const std::string use = GENERATE("Zed.touch();", "int unused = Zed.id;", "Mid.touch();");
  const Optimized program(R"(package t;
class Log { static int digits; static void add(int digit) { digits = digits * 10 + digit; } }
class Zed { static int id = 7; static { Log.add(1); } static void touch() {} }
class Mid { static int copy = Zed.id; static void touch() {} }
class App { static int seen; static { setUp(); } static void setUp() { )" +
                              use + R"( Log.add(2); seen = Log.digits; } }
public class Main { public static void main(String[] a) { System.out.println(App.seen); } })",
                          {});
  CHECK_THAT(simulated(program.output()), Catch::StartsWith("12"));
}

TEST_CASE("a method that serves only its own initialiser is still optimized") {
  const Optimized program(R"(package t;
public class Main {
  static int[] table = new int[8];
  static { for (int i = 0; i < 8; i++) table[i] = mix(i); }
  static int mix(int x) { return table[0] + x / 4; }
  public static void main(String[] a) { System.out.println(mix(a.length)); }
})",
                          {"mix"});
  CHECK(program.count("Main.mix", Opcode::idiv) == 0);
}

TEST_CASE("a private method that becomes static hides no method of an interface") {
  const Optimized program(R"(package t;
interface Sized { int size(Base other); }
class Base { int n = 3; private int size() { return n <= 0 ? 0 : --n + size(); } int total() { return size(); } }
abstract class Part extends Base implements Sized {}
class Leaf extends Part { public int size(Base other) { return 2; } }
public class Main {
  public static void main(String[] a) { Part part = new Leaf(); System.out.println(part.total() + part.size(part)); }
})",
                          {});
  CHECK(program.printedAfter() == program.printedBefore());
}

TEST_CASE("on a JVM, a private call does not come to depend on its class's initialiser") {
  const Optimized program(R"(package t;
class Broken {
  static { Main.escaped = new Broken(); if (Main.escaped != null) throw new IllegalStateException(); }
  private int fib(int k) { return k < 2 ? k : fib(k - 1) + fib(k - 2); }
  int run() { return fib(10); }
}
public class Main {
  static Broken escaped;
  public static void main(String[] a) {
    try { new Broken(); } catch (ExceptionInInitializerError e) { System.out.println(escaped.run()); }
  }
})",
                          {}, {"--target", "jvm", "--max-code-size", "20k"});
  CHECK(program.printedAfter() == "55\n");
}

TEST_CASE("a private method and its callers stay as they are if their stack maps need a missing class") {
  const CompiledJava java = compileJava({{"t/Main.java", R"(package t;
class Shape { int sides; }
class Square extends Shape {}
class Circle extends Shape {}
public class Main {
  private int pick(boolean b, Square square, Circle circle) { Shape shape = b ? square : circle; return shape.sides; }
  private int one() { return 1; }
  int callsPick() { return pick(true, new Square(), null); }
  int callsOne(boolean b, Square square, Circle circle) { Shape shape = b ? square : circle; return shape.sides + one(); }
  public static void main(String[] a) { System.out.println(new Main().callsPick() + new Main().callsOne(true, new Square(), null)); }
})"}});
  const ScratchFolder folder;
  const std::string jar = folder / "out.jar";
  REQUIRE(
      runJopt({"optimize", java.classes / "t/Main.class", "--main", "t.Main", "--target", "jvm", "-o", jar})
          .status == 0);
  CHECK(runJava(jar + ":" + java.classes.string(), "t.Main").out == "1\n");
}

TEST_CASE("the users of a library can also use and extend its own libraries") {
  const CompiledJava java =
      compileJava({{"base/Source.java", "package base; public interface Source { int next(); }"},
                   {"base/Config.java", "package base; public class Config { public static int gain; }"},
                   {"lib/Api.java", R"(package lib;
import base.*;
public class Api {
  static class Seven implements Source { public int next() { return 7; } public String toString() { return "seven"; } }
  public static Source make() { return new Seven(); }
  public static int twice(Source source) { return source.next() + source.next(); }
  public static int scale(int x) { return x * Config.gain; }
})"},
                   {"t/Main.java", R"(package t;
import lib.Api;
public class Main implements base.Source {
  public int next() { return 1; }
  public static void main(String[] a) {
    base.Config.gain = 3;
    System.out.println(Api.twice(new Main()) + " " + Api.make().next() + " " + Api.make() + " " + Api.scale(5));
  }
})"}});
  const ScratchFolder folder;
  const std::string jar = folder / "lib.jar";
  REQUIRE(runJopt({"optimize", java.classes / "lib/Api.class", java.classes / "lib/Api$Seven.class",
                   "--library", java.classes, "-o", jar})
              .status == 0);
  CHECK(runJava(jar + ":" + java.classes.string(), "t.Main").out == "2 7 seven 15\n");
}

TEST_CASE("what a missing class or a library uses by name stays, and may change") {
  const CompiledJava java = compileJava(
      {{"lib/Front.java", "package lib; public class Front { public static void start() { Back.start(); } }"},
       {"lib/Back.java",
        "package lib; class Back { static void start() { t.Main.level = 4; t.Main.signal(); } }"},
       {"t/Main.java", R"(package t;
public class Main {
  public static int level = 1;
  static boolean done;
  public static void signal() { done = true; }
  public static void main(String[] a) { lib.Front.start(); System.out.println(done + " " + level); }
})"}});
  const ScratchFolder folder;
  const std::string jar = folder / "out.jar";
  std::vector<std::string> command{"optimize", java.classes / "t",    "--main", "t.Main", "-o", jar,
                                   "--target", GENERATE("jop", "jvm")};
  if (GENERATE(false, true)) command.insert(command.end(), {"--library", java.classes});
  CAPTURE(command);
  REQUIRE(runJopt(command).status == 0);
  CHECK(runJava(jar + ":" + java.classes.string(), "t.Main").out == "true 4\n");
}

TEST_CASE("a use of a member that has since become static is left as it is") {
  const std::string main = R"(package t;
public class Main {
  static int call(Lib lib) { return lib.sum(new int[] {1}, 2); }
  static int read(Lib lib) { return lib.size; }
  public static void main(String[] a) {
    try { call(new Lib()); } catch (IncompatibleClassChangeError e) { System.out.println("call"); }
    try { read(new Lib()); } catch (IncompatibleClassChangeError e) { System.out.println("read"); }
  }
})";
  const CompiledJava stale = compileJava(
      {{"t/Main.java", main},
       {"t/Lib.java", "package t; class Lib { int size; int sum(int[] a, int b) { return b; } }"}});
  const CompiledJava fresh = compileJava(
      {{"t/Lib.java",
        "package t; class Lib { static int size; static int sum(int[] a, int b) { return a[0] + b; } }"}});
  const ScratchFolder folder;
  const std::string target = GENERATE("jop", "jvm");
  REQUIRE(runJopt({"optimize", fresh.classes, stale.classes, "--main", "t.Main", "--target", target, "-o",
                   folder / "out.jar"})
              .status == 0);
  CHECK(runJava(folder / "out.jar", "t.Main").out == "call\nread\n");
}

}  // namespace
}  // namespace jopt::test
