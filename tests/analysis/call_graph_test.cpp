#include "analysis/calls/call_graph.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "analysis/initialisation/class_initialisation.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const Program& shapesProgram() {
  static const Program program = programOf(withRuntimeNames({{"t/Main.java", R"(package t;
    import com.jopdesign.sys.Native;
    public class Main {
      static int area(Shape shape) { return shape.area(); }
      static int even(int n) { return n == 0 ? 1 : odd(n - 1); }
      static int odd(int n) { return n == 0 ? 0 : even(n - 1); }
      static int half(int n) { return n / 2; }
      static int poll() { return ((Port) Native.toObject(-8)).read(); }
      static void dead() { Mentioned.touch(); }
      static int sense(Sensor sensor) { return sensor.read(); }
      public static int callOpen(Open open) { return open.hook(); }
      public static int callInner(Open open) { return open.inner(); }
      public static class Open { public int hook() { return 1; } int inner() { return 2; } }
      public static void main(String[] a) { area(new Square()); area(new Tile()); even(3); half(4); poll(); }
    }
    abstract class Shape { abstract int area(); }
    class Square extends Shape { int area() { return 4; } }
    class Tile extends Square {}
    class Circle extends Shape { int area() { return 3; } }
    class Port extends com.jopdesign.io.HardwareObject { int data; int read() { return data; } }
    class Mentioned { static int value = start(); static int start() { return 1; } static void touch() {} }
    class Unmentioned { static int value = Mentioned.start(); }
    interface Sensor { int read(); }
    class Filtered implements Sensor { Shape shape = new Circle(); public int read() { return shape.area(); } }
  )"}}));
  return program;
}

/// The targets of the method's first call or software bytecode that has any, or else of its last instruction.
const CallTargets& firstTargets(const CallGraph& calls, std::string_view name) {
  const Method& method = methodOf(calls.program(), name);
  const auto call = std::ranges::find_if(method.code->instructions, [&](const Instruction& instruction) {
    return !calls.targets(method.owner, instruction).methods.empty();
  });
  REQUIRE(call != method.code->instructions.end());
  return calls.targets(method.owner, *call);
}

std::vector<std::string> namesOfTargets(const CallTargets& targets) {
  std::vector<std::string> names;
  names.reserve(targets.methods.size());
  for (const Method* method : targets.methods) names.push_back(displayName(method->ref()));
  return names;
}

}  // namespace

TEST_CASE("A closed program reaches what its instances select", "[calls]") {
  const Program& program = shapesProgram();
  const CallGraph calls(program, shippedTarget("jop").semantics(), startingAt("t/Main"));
  const auto method = [&](std::string_view name) -> const Method& { return methodOf(program, name); };

  CHECK(namesOfTargets(firstTargets(calls, "t.Main.area")) == std::vector<std::string>{"t.Square.area"});
  CHECK(firstTargets(calls, "t.Main.area").complete);
  CHECK_FALSE(calls.isInstantiated(Symbol("t/Circle")));
  CHECK_FALSE(calls.isReachable(method("t.Main.dead")));
  CHECK(calls.isUsedFromOutside(method("t.Main.main")));
  CHECK_FALSE(calls.isUsedFromOutside(method("t.Main.area")));

  SECTION("callees come first, but for recursion") {
    const auto placeOf = [&](std::string_view name) {
      return std::ranges::find(calls.methods(), &method(name));
    };
    CHECK(placeOf("t.Square.area") < placeOf("t.Main.area"));
    CHECK(placeOf("t.Main.area") < placeOf("t.Main.main"));
    CHECK(calls.isRecursive(method("t.Main.odd")));
    CHECK_FALSE(calls.isRecursive(method("t.Main.main")));
  }
  SECTION("a software bytecode is a call") {
    CHECK(namesOfTargets(firstTargets(calls, "t.Main.half")) ==
          std::vector<std::string>{"com.jopdesign.sys.JVM.f_idiv"});
  }
  SECTION("a hardware object needs no new") {
    CHECK(calls.isReachable(method("t.Port.read")));
  }
  SECTION("the initialiser of each linked class runs, even if only dead code mentions it") {
    CHECK(calls.isReachable(method("t.Mentioned.<clinit>")));
    CHECK_FALSE(calls.isReachable(method("t.Unmentioned.<clinit>")));
    CHECK(ClassInitialisation(calls).isScannedForOrder(method("t.Mentioned.start")));
    CHECK_FALSE(ClassInitialisation(calls).isScannedForOrder(method("t.Main.area")));
  }
}

TEST_CASE("On a JVM, only a class that is used is initialised", "[calls]") {
  const CallGraph calls(shapesProgram(), shippedTarget("jvm").semantics(), startingAt("t/Main"));
  CHECK_FALSE(calls.isReachable(methodOf(shapesProgram(), "t.Mentioned.<clinit>")));
}

TEST_CASE("An entry may get any argument, built by its constructors", "[calls]") {
  Usage usage = startingAt("t/Main");
  usage.entries = {methodOf(shapesProgram(), "t.Main.sense").ref()};
  const CallGraph calls(shapesProgram(), shippedTarget("jop").semantics(), usage);
  CHECK(namesOfTargets(firstTargets(calls, "t.Main.sense")) == std::vector<std::string>{"t.Filtered.read"});
  CHECK(calls.isInstantiated(Symbol("t/Circle")));
}

TEST_CASE("Outside code may override what a library leaves open", "[calls]") {
  const CallGraph calls(shapesProgram(), shippedTarget("jop").semantics(), Usage());
  const CallTargets& open = firstTargets(calls, "t.Main.callOpen");
  CHECK(namesOfTargets(open) == std::vector<std::string>{"t.Main$Open.hook"});
  CHECK_FALSE(open.complete);
  CHECK(open.lacksOnlyOverrides);
  CHECK(firstTargets(calls, "t.Main.callInner").complete);
}

}  // namespace jopt::test
