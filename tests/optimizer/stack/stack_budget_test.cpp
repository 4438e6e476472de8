#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <fstream>

#include "support/files.h"
#include "tests/support/optimized.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {
namespace {

/// `crowd` has twenty locals, and `sum` gains from holding 24 elements in locals.
const char* const greedyMethods = R"(
  static volatile int in = 3;
  static int out;
  static final int[] taps = new int[24];
  static int crowd() {
    int a = in, b = in, c = in, d = in, e = in, f = in, g = in, h = in, i = in, j = in;
    int k = in, l = in, m = in, n = in, o = in, p = in, q = in, r = in, s = in, t = in;
    return (a ^ t) + (b ^ s) + (c ^ r) + (d ^ q) + (e ^ p) + (f ^ o) + (g ^ n) + (h ^ m) + (i ^ l) + (j ^ k)
        + a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t;
  }
  static int sum() {
    int[] t = taps;
    for (int i = 0; i < 24; i++) t[i] = i * out + 1;
    int s = 0;
    for (int k = 0; k < 100; k++) for (int i = 0; i < 24; i++) s += t[i] >> k;
    return s;
  }
  static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
)";

std::string chainOfCalls(int length, std::string_view last) {
  std::string methods = fmt::format("static int link0() {{ return {}; }}\n", last);
  for (int i = 1; i <= length; ++i)
    methods += fmt::format("static int link{}() {{ return link{}() + in; }}\n", i, i - 1);
  return methods;
}

/// Each is within a few words of the end of the stack.
const CompiledJava& deepPrograms() {
  static const CompiledJava compiled = [] {
    JavaSources sources;
    const auto add = [&](const std::string& name, const std::string& members, std::string_view main) {
      sources["t/" + name + ".java"] = fmt::format(
          "package t; import com.jopdesign.sys.*; public class {} {{ {} {} public static void main(String[] "
          "a) {{ {} JVMHelp.send(\"done\\n\"); }} }}",
          name, greedyMethods, members, main);
    };
    add("AboveRecursion", "static void step() { out = crowd(); out += depth(in + 20); }", "step();");
    add("BelowRecursion", "static int dive(int n) { return n == 0 ? sum() : dive(n - 1) + 1; }",
        "out = dive(in + 17);");
    add("InRecursion", "static int dive(int n) { return n == 0 ? crowd() : dive(n - 1) + 1; }",
        "out = dive(in + 16);");
    add("BelowCallers", chainOfCalls(25, "sum()"), "out = link25();");
    add("UnderInterrupt",
        chainOfCalls(23, "in") +
            "static class Tick implements Runnable { public void run() { in = link23(); } }",
        "JVMHelp.onTimer = new Tick(); Native.wr(1, -120); Native.wr(1, -128); Native.wr(Native.rd(-127) + "
        "40, -127); out = sum();");
    add("Shallow", "", "out = sum() + crowd();");
    add("Library", "public static int api() { return sum(); }", "out = in;");
    return compileWithSmallRuntime(sources);
  }();
  return compiled;
}

bool finishes(const std::filesystem::path& classes, const std::string& main) {
  const Outcome run = runJopt({"run", classes, "--main", main, "--max-cycles", "1000000"});
  return run.status == 0 && run.out.find("done") != std::string::npos;
}

/// Returns the locals of `sum`.
unsigned optimizeInto(const std::filesystem::path& output, const std::string& className,
                      std::vector<std::string> options) {
  const std::filesystem::path target = output.parent_path() / "target.xml";
  std::ofstream(target)
      << R"(<target extends="jop"><runtime classes="com.jopdesign.sys.Handlers"/></target>)";
  options.insert(options.begin(),
                 {"optimize", deepPrograms().classes, "--target", target, "--max-code-size", "30k",
                  "--no-optimize", "t.*.link*", "--entry", className + ".sum", "-o", output});
  const Outcome outcome = runJopt(options);
  REQUIRE(outcome.status == 0);
  return methodOf(loadClasses({output}), className + ".sum").code->maxLocals;
}

TEST_CASE("a program that fits the stack still does", "[stack]") {
  const std::string main = std::string("t.") + GENERATE("AboveRecursion", "BelowRecursion", "InRecursion",
                                                        "BelowCallers", "UnderInterrupt");
  const std::string objective = GENERATE("worst", "average");
  CAPTURE(main, objective);
  REQUIRE(finishes(deepPrograms().classes, main));
  const ScratchFolder scratch;
  optimizeInto(scratch / "out.jar", main, {"--main", main, "--objective", objective});
  CHECK(finishes(scratch / "out.jar", main));
}

TEST_CASE("a frame grows where there is room, and under unseen callers only with --stack-reserve",
          "[stack]") {
  const ScratchFolder scratch;
  constexpr unsigned localsBefore = 4;
  CHECK(optimizeInto(scratch / "a.jar", "t.Shallow", {"--main", "t.Shallow"}) > 20);
  const std::vector<std::string> kept{"--main",        "t.Library", "--keep",
                                      "t.Library.api", "--disable", "inline"};
  CHECK(optimizeInto(scratch / "b.jar", "t.Library", kept) <= localsBefore + 1);
  std::vector<std::string> reserved = kept;
  reserved.insert(reserved.end(), {"--stack-reserve", "40", "--single-thread"});
  CHECK(optimizeInto(scratch / "c.jar", "t.Library", reserved) > 20);
}

TEST_CASE("under unseen callers a loop may use what its first round is sure to reach", "[stack]") {
  const Optimized program(R"(package t;
public class Main {
  static volatile int in, out;
  static void blend() { int a = in, b = in, c = in; out = a ^ c; out = b ^ a; out = c ^ b; }
  public static void always() { for (int i = 0; i < 8; i++) blend(); }
  public static void perhaps() { for (int i = 0; i < (in & 7); i++) blend(); }
  public static void main(String[] args) { in = out; }
})",
                          {"always", "perhaps"},
                          {"--keep", "t.Main.always", "--keep", "t.Main.perhaps", "--max-code-size", "20k",
                           "--disable", "unroll"});
  CHECK(program.countCalls("Main.always") == 0);
  CHECK_THAT(program.refusals("inline", "Main.perhaps"), Catch::Contains("stack"));
}

}  // namespace
}  // namespace jopt::test
