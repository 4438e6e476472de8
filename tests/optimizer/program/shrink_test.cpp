#include "optimizer/program/shrink.h"

#include <algorithm>
#include <catch2/catch.hpp>

#include "analysis/calls/unknowns.h"
#include "classfile/model/names.h"
#include "classfile/store.h"
#include "tests/support/firmware.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

Program firmwareToShrink() {
  return programOf(withRuntimeNames({{"t/Main.java", R"(package t;
    import com.jopdesign.sys.Native;
    public class Main {
      static int used, unused;
      static float sum;
      public static void api() {}
      static void dead() { Loud.touch(); Quiet.touch(); Meddler.touch(); }
      public static void main(String[] a) {
        Base base = new Derived();
        used = base.value() + Table.values[0] + new Port().data;
        sum += used;
      }
    }
    class Base { int value() { return 1; } }
    class Derived extends Base { int value() { return 2; } }
    class Never extends Base { int value() { return 3; } }
    class Port extends com.jopdesign.io.HardwareObject { int status; int data; }
    class Table { static int[] values = {1, 2}; }
    class Loud { static { Native.wr(1, -100); } static void touch() {} }
    class Meddler { static { Table.values[0] = 5; } static void touch() {} }
    class Quiet { static Base base = new Never(); static void touch() {} }
  )"}}));
}

bool declaresMember(const Program& program, std::string_view className, std::string_view name) {
  const Class& type = classNamed(program, className);
  return std::ranges::count(type.methods, Symbol(name), &Method::name) != 0 ||
         std::ranges::count(type.fields, Symbol(name), &Field::name) != 0;
}

bool hasInputClass(const Program& program, std::string_view name) {
  return program.classes().contains(Symbol(name));
}

}  // namespace

TEST_CASE("Shrinking firmware keeps the runtime's contract and the effects of initialisers", "[shrink]") {
  Program program = firmwareToShrink();
  removeUnreachable(program, shippedTarget("jop").semantics(), startingAt("t/Main"));

  CHECK(declaresMember(program, "t.Main", "used"));
  for (const char* name : {"unused", "api", "dead", "<init>"})
    CHECK_FALSE(declaresMember(program, "t.Main", name));
  CHECK_FALSE(hasInputClass(program, "t/Never"));
  CHECK(methodOf(program, "t.Base.value").flags.has(Flag::Abstract));
  CHECK(declaresMember(program, "t.Port", "status"));
  CHECK(declaresMember(program, "com.jopdesign.sys.JVM", "f_idiv"));
  CHECK(declaresMember(program, "com.jopdesign.sys.Floats", "product"));

  CHECK_FALSE(hasInputClass(program, "t/Quiet"));
  CHECK(declaresMember(program, "t.Table", "<clinit>"));
  CHECK(classNamed(program, "t.Main").retainedClasses == std::vector{Symbol("t/Loud"), Symbol("t/Meddler")});

  SECTION("also when the output is read and shrunk again") {
    const ScratchFolder folder;
    Diagnostics diagnostics;
    storeProgram(program, folder / "out", diagnostics);
    Program again = loadClasses({folder / "out"});
    removeUnreachable(again, shippedTarget("jop").semantics(), startingAt("t/Main"));
    CHECK(declaresMember(again, "t.Loud", "<clinit>"));
  }
  SECTION("an unused handler keeps only its place") {
    removeUnreachable(program, shippedTarget("jop").semantics(), startingAt("t/Main"), UnusedHandlers::Empty);
    CHECK(declaresMember(program, "com.jopdesign.sys.JVM", "f_fmul"));
    CHECK_FALSE(declaresMember(program, "com.jopdesign.sys.Floats", "product"));
    CHECK(declaresMember(program, "com.jopdesign.sys.Floats", "sum"));
  }
}

TEST_CASE("Shrinking keeps a library's API and what the user names", "[shrink]") {
  Program library = firmwareToShrink();
  removeUnreachable(library, shippedTarget("jop").semantics(), Usage());
  CHECK(declaresMember(library, "t.Main", "api"));
  CHECK_FALSE(declaresMember(library, "t.Main", "dead"));

  Program program = firmwareToShrink();
  Usage usage = startingAt("t/Main");
  usage.keepPatterns = {"t.Never", "t.Main.unused"};
  removeUnreachable(program, shippedTarget("jop").semantics(), usage);
  CHECK(methodOf(program, "t.Never.value").code);
  CHECK(declaresMember(program, "t.Main", "unused"));
}

TEST_CASE("Shrinking keeps what a JVM and its libraries use unasked", "[shrink]") {
  const CompiledJava compiled =
      compileJava(sourcesIn("tests/programs/reflection"), {"--release", "17", "-g"});
  const ScratchFolder folder;
  folder.write("resources/META-INF/services/t.Main$Service", "# one provider\r\nt.Main$Provider\r\n");
  Program program = loadClasses({compiled.classes, folder / "resources"}, true);
  const Semantics& semantics = shippedTarget("jvm").semantics();
  Diagnostics diagnostics;
  warnAboutUnknowns(CallGraph(program, semantics, startingAt("t/Main")), diagnostics);
  CHECK(diagnostics.takeWarnings().empty());

  removeUnreachable(program, semantics, startingAt("t/Main"));
  CHECK_FALSE(hasInputClass(program, "t/Guesser"));
  CHECK_FALSE(declaresMember(program, "t.Main$Key", "neverNamed"));
  storeProgram(program, folder / "out.jar", diagnostics);
  const Outcome before = runJava(compiled.classes.string() + ":" + (folder / "resources").string(), "t.Main");
  const Outcome after = runJava((folder / "out.jar").string(), "t.Main");
  INFO(after.err);
  REQUIRE(before.status == 0);
  CHECK(after.out == before.out);
}

TEST_CASE("Missing classes and other reflection draw one warning each", "[shrink]") {
  const CompiledJava compiled =
      compileJava(sourcesIn("tests/programs/reflection"), {"--release", "17", "-g"});
  const Program program = loadClasses({compiled.classes / "t/Guesser.class"}, true);
  const CallGraph calls(program, shippedTarget("jvm").semantics(), startingAt("t/Guesser"));
  Diagnostics diagnostics;
  warnAboutUnknowns(calls, diagnostics);
  const std::set<std::string> warnings = diagnostics.takeWarnings();
  REQUIRE(warnings.size() == 2);
  CHECK_THAT(*warnings.begin(), Catch::Contains("2 classes are missing: t.Main, t.Main$Unused"));
  CHECK_THAT(*warnings.rbegin(), Catch::Contains("Guesser.java:6 (forName)") && Catch::Contains("--keep"));
  CHECK(dependsOnMissingClass(calls, methodOf(program, "t.Guesser.main")));
  CHECK_FALSE(dependsOnMissingClass(calls, methodOf(program, "t.Guesser.guess")));
}

}  // namespace jopt::test
