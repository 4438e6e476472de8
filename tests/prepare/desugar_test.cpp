#include "prepare/desugar/desugar.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "classfile/verify/verifier.h"
#include "prepare/supplement/embedded.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/firmware.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

using Catch::Matchers::Contains;

const CompiledJava& sugaredProgram() {
  static const CompiledJava compiled = compileJava({{"lib/Filter.java", R"(package lib;
public interface Filter {
  int apply(int x);
  default int twice(int x) { return apply(apply(x)); }
  static Filter shifting(int bits) { return x -> Math.floorDiv(x, 1 << bits); }
})"},
                                                    {"t/Main.java", R"(package t;
import java.util.function.IntUnaryOperator;
public class Main {
  enum Mode { OFF, SLOW, FAST }
  interface Scale {
    int[] STEPS = {3, 2, 0};
    default int count() { int n = 0; while (limit - n > 0) n++; return n; } // @WCA loop <= 7
  }
  static class Unit implements Scale {}
  static volatile int limit = 5;

  static int speed(Mode mode) { switch (mode) { case FAST: return 9; case SLOW: return 2; default: return 0; } }
  static int total() { int sum = 0; for (Mode mode : Mode.values()) sum += speed(mode); return sum; }
  static Mode[] copied() { return Mode.values(); }
  static IntUnaryOperator same() { return x -> x; }
  static int waiting() {
    IntUnaryOperator count = n -> {
      while (limit - n > 0) n++; // @WCA loop <= 6
      return n;
    };
    return count.applyAsInt(0);
  }
  static int checked(int x) { assert x > 0 : "too low"; return x; }

  public static void main(String[] args) {
    copied()[1] = null;
    lib.Filter half = lib.Filter.shifting(1);
    lib.Filter next = x -> x + Unit.STEPS[0];
    System.out.println(total() + " " + (same() == same()) + " " + waiting() + " " + new Unit().count() + " " + half.twice(-9) + " " + next.twice(1));
    System.out.println(checked(0));
  }
})"}},
                                                   {"--release", "17", "-g"});
  return compiled;
}

Words onSugar(const std::string& command, const Words& options = {}) {
  return joined(
      {command, sugaredProgram().classes, "--source-path", sugaredProgram().sources, "--main", "t.Main"},
      options);
}

constexpr std::string_view printedBySugar = "11 true 5 5 -3 7\n0\n";

TEST_CASE("desugaring gives legal code without tables or copies for enums, once", "[desugar]") {
  Program program = loadClasses({sugaredProgram().classes});
  REQUIRE(desugar(program, shippedTarget("jop"), startingAt("t/Main")));
  for (const auto& [name, type] : program.classes()) {
    for (const Method& method : type.methods) {
      CAPTURE(fullName(method.ref()));
      if (!method.code) continue;
      CHECK((!type.isInterface() || method.isClassInitialiser()));
      CHECK(std::ranges::count(method.code->instructions, Opcode::invokedynamic, &Instruction::opcode) == 0);
      CHECK_FALSE(verify(program, method, *method.code).has_value());
    }
  }
  CHECK(std::ranges::count(methodOf(program, "t.Main.speed").code->instructions, Opcode::iaload,
                           &Instruction::opcode) == 0);
  CHECK_THAT(outputOfJopt(onSugar("wcet", {"--entry", "total"})), !Contains("allocates"));
  CHECK_FALSE(desugar(program, shippedTarget("jop"), startingAt("t/Main")));
}

TEST_CASE("only what is missing and called comes from the supplement", "[desugar]") {
  Program program = loadClasses({sugaredProgram().classes});
  desugar(program, shippedTarget("jop"), startingAt("t/Main"));
  const Class& math = *program.classes().find(Symbol("jopt/supplement/MathMethods"));
  CHECK(std::ranges::count(math.methods, Symbol("floorDiv"), &Method::name) == 1);
  CHECK(std::ranges::count(math.methods, Symbol("sqrt"), &Method::name) == 0);
  CHECK_FALSE(program.classes().contains(Symbol("jopt/supplement/LongMethods")));

  Program supplied = programOf(
      {{"java/util/Objects.java",
        "package java.util; public class Objects { public static boolean isNull(Object o) { return true; } "
        "}"},
       {"t/Main.java",
        "package t; public class Main { boolean test() { return java.util.Objects.isNull(this); } }"}});
  CHECK_FALSE(desugar(supplied, shippedTarget("jop"), {}));
}

TEST_CASE("desugared code runs, from a library too, and asserts only when asked to", "[desugar]") {
  CHECK(outputOfJopt(onSugar("run")) == printedBySugar);
  CHECK(outputOfJopt({"run", sugaredProgram().classes / "t", "--library", sugaredProgram().classes, "--main",
                      "t.Main"}) == printedBySugar);
  const Outcome asserting = runJopt(onSugar("run", {"--enable-assertions"}));
  CHECK(asserting.status == 1);
  CHECK_THAT(asserting.err, Contains("AssertionError") && Contains("Main.java:23"));
}

TEST_CASE("a loop in a lambda or a default method keeps its annotation and its line", "[desugar]") {
  CHECK_THAT(outputOfJopt(onSugar("wcet", {"--entry", "waiting"})), Contains("Main.java:18"));
  const Words ofDefault{"--entry", "t.Main$Scale.count", "--deadline", "t.Main$Scale.count=5"};
  const Outcome late = runJopt(onSugar("wcet", ofDefault));
  CHECK(late.status == 1);
  CHECK_THAT(late.out, Contains("Main.java:7"));
}

TEST_CASE("switches on patterns and an instance main are bounded and run", "[desugar]") {
  const std::string jar = sourceFolder() / "tests/programs/java25/patterns.jar";
  const ScratchFolder scratch;
  outputOfJopt({"optimize", jar, "--main", "t.Patterns", "--entry", "weigh", "-o", scratch / "fast.jar"});
  for (const std::string& input : {jar, (scratch / "fast.jar").string()}) {
    CHECK_THAT(outputOfJopt({"run", input, "--main", "t.Patterns", "--entry", "weigh"}),
               Catch::StartsWith("-1 100 2 202 300 400 500 14 25 36\n"));
  }
}

const CompiledJava& libraryUsers() {
  static const CompiledJava compiled = compileJava({{"t/Main.java", R"(package t;
import java.util.Iterator;
import java.util.function.IntConsumer;
public class Main {
  static Object boxed = 2.5;
  static Number number = 7L;
  static int unbox() { return boxed instanceof Number ? ((Number) boxed).intValue() + number.intValue() : 0; }
  static int sum() { long[] sum = {0}; IntConsumer add = v -> sum[0] += v; add.accept(3); return (int) sum[0]; }
  static int remove(Iterator<String> from) {
    try { from.remove(); } catch (UnsupportedOperationException e) { return 1; }
    return 0;
  }
  static class Empty implements Iterator<String> {
    public boolean hasNext() { return false; }
    public String next() { return null; }
  }
  static class Forgiving extends Empty { public void remove() {} }
  static int checked() {
    try { assert number == null : "set"; } catch (AssertionError e) { return e.getMessage().length() > 0 ? 1 : 0; }
    return 0;
  }
  public static void main(String[] args) {
    System.out.println(unbox() + " " + sum() + " " + remove(new Empty()) + remove(new Forgiving()) + " " + checked());
  }
})"}},
                                                   {"--release", "8", "-g"}, Compiler::Ecj);
  return compiled;
}

TEST_CASE("objects that only the stand-ins for the JDK make are receivers too", "[desugar]") {
  const ScratchFolder scratch;
  for (const std::string entry : {"unbox", "sum", "checked"}) {
    CAPTURE(entry);
    const auto entryOf = [&](const std::string& command) {
      outputOfJopt({command, libraryUsers().classes, "--main", "t.Main", "--entry", entry,
                    "--enable-assertions", "--json", scratch / "out.json"});
      return nlohmann::json::parse(readFile(scratch / "out.json"))["entries"][0];
    };
    CHECK(entryOf("run")["max_cycles"].get<int>() <= entryOf("wcet")["bound"].get<int>());
  }
}

TEST_CASE("a value left by ecj, a later default method and the message of an assertion all run",
          "[desugar]") {
  CHECK(outputOfJopt({"run", libraryUsers().classes, "--main", "t.Main", "--enable-assertions"}) ==
        "9 3 10 1\n");
}

TEST_CASE("the supplement's methods do what the JDK's do", "[supplement]") {
  const ScratchFolder classes;
  std::vector<std::string> names;
  for (const auto& [folder, name, bytes] : embeddedClasses()) {
    if (folder != "methods") continue;
    classes.write(std::string(name) + ".class", bytes);
    if (name.ends_with("Methods")) names.push_back(displayName(Symbol(name)));
  }
  const CompiledJava oracle =
      compileJava({{"SupplementOracle.java", sourcesIn("tests/programs/tools").at("SupplementOracle.java")}},
                  {"--release", "17"});
  const Outcome outcome =
      runJava(oracle.classes.string() + ":" + classes.path().string(), "SupplementOracle", names);
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace jopt::test
