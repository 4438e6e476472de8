#include <fmt/core.h>

#include "support/files.h"
#include "tests/support/paths.h"
#include "tests/support/small_runtime.h"
#include "tests/targets/runs.h"

namespace jopt::test {
namespace {

std::string repeatedSource(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

/// Compiled with no flags, against the JDK.
std::string modernClasses() {
  const JavaSources sources{
      {"t/Modern.java", R"(package t;
public class Modern {
  private int count = 40;
  private synchronized int next(int step) { return count += step; }
  class Inner { int twice() { next(1); return next(1); } }
  interface Named { String name(); }
  static abstract class Base implements Named { String greet() { return "I am " + name(); } }
  static class Derived extends Base {
    public String name() { return "derived"; }
    String greet() { return super.greet() + '!'; }
  }
  static Runnable unused() { return () -> {}; }
  static native void unusedToo();
  public static void main(String[] arguments) {
    Modern outer = new Modern();
    System.out.print("count ");
    System.out.println(outer.new Inner().twice() + " \1 " + outer.next(300));
    Named named = new Derived();
    switch (outer.count) { case 1: case 1000: break; default: System.out.println(named.name()); }
    System.out.println(new Derived().greet());
  }
})"},
      {"t/Refused.java", R"(package t;
public class Refused {
  // Each line of main is refused.
  static native void poke();
  public static void main(String[] arguments) {
    java.util.stream.IntStream.range(0, 3);
    "a".strip();
    java.lang.reflect.Proxy.newProxyInstance(null, null, null);
    poke();
    Object type = arguments[0].getClass();
    new java.util.ArrayList<Object>();
  }
})"},
      {"t/Large.java", "package t; public class Large { " + repeatedSource(32, "int f{};") +
                           "\npublic static void main(String[] a) {\nnew Large(); } }"},
      {"t/Tables.java", R"(package t;
class Alpha { static int value = new Reader().read() + 1; }
class Source { int read() { return 0; } }
class Reader extends Source { int read() { return Zulu.value; } }
class Zulu { static int value = Tables.cells[1][299].value + Tables.last; }
class Cell { int value; Cell(int value) { this.value = value; } }
public class Tables {
  static int last;
  static Cell[][] cells;
  static {
    int offset = 0;
    for (int i = 0; i < 5; i++) offset += i;
    cells = new Cell[][] {{}, {)" +
                            repeatedSource(300, "new Cell(70{:03} + offset),") + R"(}};
    last = offset;
  }
  public static void main(String[] arguments) { System.out.println("value " + (Alpha.value - 70000)); }
})"}};
  return compileJava(sources, {}).classes.string();
}

Outcome withSmallRuntime(const std::string& command, const std::string& mainClass,
                         const CommandWords& more = {}) {
  return runJopt(
      joined({command, modernClasses(), "--library", smallRuntime().classes, "--main", mainClass}, more));
}

}  // namespace

TEST_CASE("what today's javac writes links and runs", "[linker]") {
  const ScratchFolder folder;
  const Outcome linked = withSmallRuntime("link", "t.Modern", {"-o", folder / "modern.jop"});
  INFO(linked.err);
  REQUIRE(linked.status == 0);
  const Outcome run = runJopt({"run", folder / "modern.jop"});
  CHECK(run.status == 0);
  CHECK(run.out == runJava(modernClasses(), "t.Modern").out + "JVM exit!\r\n");

  // The link information gives an image its names.
  const CommandWords measure{"--entry", "t.Modern.next", "--json", "-"};
  const Outcome ofImage = runJopt(joined({"run", folder / "modern.jop"}, measure));
  CHECK(jsonValue(ofImage.out, "calls") == "3");
  CHECK(jsonValue(ofImage.out, "max_cycles") ==
        jsonValue(withSmallRuntime("run", "t.Modern", measure).out, "max_cycles"));

  withSmallRuntime("link", "t.Modern", {"-o", folder / "again.jop", "--jobs", "1"});
  CHECK(readFile(folder / "again.jop") == readFile(folder / "modern.jop"));
}

TEST_CASE("long initialisers are split, and all run in the order of their needs", "[linker]") {
  const Outcome run = withSmallRuntime("run", "t.Tables");
  INFO(run.err);
  CHECK(run.out == "value 320\nJVM exit!\r\n");
}

TEST_CASE("reachable code that the hardware fails on is refused by line", "[linker]") {
  const ScratchFolder folder;
  const CommandWords output{"-o", folder.write("kept.jop", "kept")};
  checkRefused(withSmallRuntime("link", "t.Refused", output), 2,
               {"Refused.java:6: JOP cannot run java.util.stream.IntStream.range; write a loop",
                "Refused.java:7: JOP's library has no java.lang.String.strip",
                "Refused.java:8: JOP cannot run java.lang.reflect.Proxy", "t.Refused.poke is native",
                "Refused.java:10: JOP cannot run java.lang.Object.getClass; test with instanceof",
                "Refused.java:11: JOP's library has no class java.util.ArrayList"});
  checkRefused(withSmallRuntime("link", "t.Large", output), 2,
               {"Large.java:3: an instance of t.Large has 32 words"});
  checkRefused(runJopt(joined({"link", modernClasses(), "--main", "t.Modern"}, output)), 2,
               {"needs JOP's runtime", "com.jopdesign.sys.Startup"});
  CHECK(readFile(folder / "kept.jop") == "kept");
}

TEST_CASE("the time of interrupts is kept apart", "[simulator]") {
  const Outcome run =
      runJopt({"run", smallRuntime().classes, "--main", "t.Ticks", "--entry", "work", "--json", "-"});
  INFO(run.err);
  REQUIRE(run.status == 0);
  const long elapsed = std::stol(jsonValue(run.out, "max_cycles"));
  const long ticks = std::stol(run.err.substr(run.err.find("ticks ") + 6));
  // The invoke, two instructions, 1000 iterations of 16 cycles, the last test and the return.
  CHECK(jsonValue(run.out, "max_own_cycles") == std::to_string(74 + 2 + 16'000 + 8 + 21));
  CHECK(ticks >= elapsed / 2400);
  CHECK(elapsed > 16'105 + 200 * (ticks - 2));
}

TEST_CASE("a broken image is refused", "[linker]") {
  const ScratchFolder folder;
  checkRefused(runJopt({"run", folder.write("empty.jop", "")}), 2, {"is empty"});
  checkRefused(runJopt({"run", folder.write("short.jop", "20, 2, // cut\n 0,")}), 2, {"has 3 words"});
  checkRefused(runJopt({"run", folder.write("text.jop", "3,\n2, x")}), 2, {"text.jop:2"});
  checkRefused(runJopt({"run", folder.write("wild.jop", "9, 2, 77, 0, 0, 5, 0, 0, 0")}), 1,
               {"leads to no method"});
}

}  // namespace jopt::test
