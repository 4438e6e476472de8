#include "analysis/heap/effects.h"

#include <algorithm>
#include <catch2/catch.hpp>

#include "analysis/initialisation/class_initialisation.h"
#include "classfile/model/names.h"
#include "ir/ssa/builder.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const Program& effectsProgram() {
  static const Program program = programOf(withRuntimeNames({{"t/Main.java", R"(package t;
    import com.jopdesign.sys.*;
    class Main {
      static int[] left = new int[4], right = new int[5], either, pad = JVMHelp.makeHWArray(4, -64, 0, 0);
      static int[][] rows = new int[2][3];
      static int count, other;
      static Port port;
      int field;
      static int apart() { left[count] = 1; return right[other]; }
      static int together() { left[count] = 1; return either[other]; }
      static int neighbours(int[] a, int i) { a[i] = 1; return a[i + 1]; }
      static int row(int i) { left[i] = 1; return (i > 0 ? rows[0] : same(right))[count]; }
      static int[] same(int[] a) { return a; }
      static int[] make() { return new int[7]; }
      static int fresh(Main given) { new Main().field = 1; return given.field; }
      static void bump() { count++; }
      static int calls() { bump(); return count + other; }
      static int divide(int a, int b) { return a / 3 + a % b; }
      static int square(int a) { return Native.condMove(a * a, 0, a > 0); }
      static int spin(int a) { while (a != 1) a *= 3; return a; }
      static int timed(int a) { return Native.rd(-128) + a * a; }
      static int device() { Native.wr(1, -100); return pad[0] + port.data; }
      int own() { return field; }
      public static void main(String[] a) {
        either = count > 0 ? left : make();
        apart(); together(); neighbours(left, 0); row(1); fresh(null); calls(); divide(1, 2); square(1); spin(1);
        timed(1); device(); new Main().own();
      }
    }
    class Port extends com.jopdesign.io.HardwareObject { int data; }

    class Interrupted {
      static int flag, mainOnly, handlerOnly, setAtBoot = 3;
      static int[] queue = new int[4], table = {1, 2}, scratch = new int[4];
      static class Handler implements Runnable {
        int gain;
        Handler(int g) { gain = g; }
        public void run() { flag = 1; step(); queue[0] = table[0] / gain; }
      }
      static void step() { handlerOnly += setAtBoot; }
      public static void main(String[] a) {
        JVMHelp.addInterruptHandler(1, new Handler(2));
        while (flag == 0) mainOnly += setAtBoot;
        scratch[0] = queue[0] / table[1];
      }
    }
    class Twins implements Runnable {
      static int total;
      public void run() { total++; }
      public static void main(String[] a) { for (int i = 0; i < 2; i++) JVMHelp.addInterruptHandler(i, new Twins()); }
    }
    class Poker {
      static int[] data = new int[2];
      public static void main(String[] a) { Native.wr(0, data[0]); }
    }
    class Lazy {
      static class Loud { static int value = 1; static { System.out.println(); } }
      static class Heir extends Loud {}
      static class Quiet { static int[] value = {1, 2}; }
      public static void main(String[] a) { Quiet.value[0] = Loud.value; new Heir(); }
    }
  )"}}));
  return program;
}

struct EffectsFixture {
  explicit EffectsFixture(const Usage& usage, std::string_view target = "jop")
      : calls(effectsProgram(), shippedTarget(target).semantics(), usage), effects(calls) {}

  void enter(std::string_view name) {
    const Method& method = methodOf(effectsProgram(), name);
    function = *ssa::build(method, *method.code);
  }

  /// The operation with this opcode in the method at hand, after skipping some.
  ssa::Value find(Opcode opcode, int skipped = 0) const {
    for (ssa::Value value = 0; value < function.nodes.size(); ++value) {
      if (function[value].is(opcode) && skipped-- == 0) return value;
    }
    FAIL("no such operation");
    return ssa::noValue;
  }

  Effect of(Opcode opcode, int skipped = 0) const { return effects.of(function, find(opcode, skipped)); }
  Effect of(std::string_view method) const { return effects.of(methodOf(effectsProgram(), method)); }

  bool storeClobbersLoad(std::string_view method) {
    enter(method);
    return effects.mayClobber(function, find(Opcode::iastore), find(Opcode::iaload));
  }

  static const Field& field(std::string_view className, std::string_view name) {
    return *std::ranges::find(classNamed(effectsProgram(), className).fields, Symbol(name), &Field::name);
  }
  bool isVolatile(std::string_view className, std::string_view name) const {
    return effects.isVolatile(field(className, name));
  }
  bool holdsVolatileArray(std::string_view className, std::string_view name) const {
    return effects.isVolatileArray(effects.sites().ofField(field(className, name)));
  }

  CallGraph calls;
  Effects effects;
  ssa::Function function;
};

}  // namespace

TEST_CASE("Arrays are told apart by their sites and indices", "[effects]") {
  EffectsFixture main(startingAt("t/Main"));
  CHECK_FALSE(main.storeClobbersLoad("t.Main.apart"));
  CHECK(main.storeClobbersLoad("t.Main.together"));
  CHECK_FALSE(main.storeClobbersLoad("t.Main.neighbours"));
  CHECK_FALSE(main.storeClobbersLoad("t.Main.row"));

  const AllocationSites& sites = main.effects.sites();
  const ArraySet row = sites.of(main.function, main.function[main.find(Opcode::iaload)].operands[0]);
  REQUIRE(row.isExact());
  REQUIRE(row.sites.size() == 2);
  CHECK(sites[row.sites[0]].dimension + sites[row.sites[1]].dimension == 1);
}

TEST_CASE("An allocation keeps its site when it moves into another method", "[effects]") {
  EffectsFixture main(startingAt("t/Main"));
  main.enter("t.Main.make");
  ssa::Node inlined = main.function[main.find(Opcode::newarray)];
  main.enter("t.Main.apart");
  inlined.origin = inlined.origin.inlinedAt(main.function[main.find(Opcode::iaload)].origin);
  const AllocationSites& sites = main.effects.sites();
  const ArraySet made = sites.of(main.function, main.function.add(inlined));
  CHECK(sites.mayAlias(made, sites.ofField(EffectsFixture::field("t.Main", "either"))));
  CHECK_FALSE(sites.mayAlias(made, sites.ofField(EffectsFixture::field("t.Main", "left"))));
}

TEST_CASE("Fields are told apart by declaration and by new objects, also through calls", "[effects]") {
  EffectsFixture main(startingAt("t/Main"));
  main.enter("t.Main.fresh");
  CHECK_FALSE(
      main.effects.mayClobber(main.function, main.find(Opcode::putfield), main.find(Opcode::getfield)));
  CHECK(main.of(Opcode::getfield).throws);
  CHECK_FALSE(main.of(Opcode::putfield).throws);
  main.enter("t.Main.own");
  CHECK(main.of(Opcode::getfield) == Effect{.reads = true});

  main.enter("t.Main.calls");
  const ssa::Value bump = main.find(Opcode::invokestatic);
  CHECK(main.effects.mayClobber(main.function, bump, main.find(Opcode::getstatic)));
  CHECK_FALSE(main.effects.mayClobber(main.function, bump, main.find(Opcode::getstatic, 1)));
}

TEST_CASE("A software bytecode means what it does in Java", "[effects]") {
  EffectsFixture main(startingAt("t/Main"));
  main.enter("t.Main.divide");
  CHECK(main.of(Opcode::idiv).isPure());
  CHECK(main.of(Opcode::irem) == Effect{.throws = true});
  CHECK(main.of("t.Main.divide") == Effect{.throws = true});
  CHECK(main.of("t.Main.square").isPure());
  CHECK(main.of("t.Main.spin").throws);
}

TEST_CASE("Devices are barriers, and no work crosses the cycle counter", "[effects]") {
  EffectsFixture main(startingAt("t/Main"));
  main.enter("t.Main.device");
  CHECK(main.of(Opcode::invokestatic).barrier);
  CHECK(main.of(Opcode::iaload).barrier);
  CHECK(main.of(Opcode::getfield).barrier);
  CHECK_FALSE(main.holdsVolatileArray("t.Main", "left"));
  CHECK_FALSE(main.effects.sites().hasStoresAnywhere());
  main.enter("t.Main.timed");
  CHECK(main.of(Opcode::invokestatic).readsClock);
}

TEST_CASE("A store to a computed address may change anything", "[effects]") {
  const EffectsFixture poker(startingAt("t/Poker"));
  CHECK(poker.effects.sites().hasStoresAnywhere());
  CHECK_FALSE(poker.effects.sites().ofField(EffectsFixture::field("t.Poker", "data")).isExact());
}

TEST_CASE("What one root writes and another touches is volatile", "[effects]") {
  Usage usage = startingAt("t/Interrupted");
  usage.entries = {methodOf(effectsProgram(), "t.Interrupted.step").ref()};
  const EffectsFixture firmware(usage);
  CHECK(firmware.isVolatile("t.Interrupted", "flag"));
  CHECK(firmware.holdsVolatileArray("t.Interrupted", "queue"));
  for (const char* name : {"mainOnly", "handlerOnly", "setAtBoot", "queue"}) {
    CHECK_FALSE(firmware.isVolatile("t.Interrupted", name));
  }
  CHECK_FALSE(firmware.isVolatile("t.Interrupted$Handler", "gain"));
  CHECK_FALSE(firmware.holdsVolatileArray("t.Interrupted", "table"));
  CHECK_FALSE(firmware.holdsVolatileArray("t.Interrupted", "scratch"));

  CHECK(EffectsFixture(startingAt("t/Twins")).isVolatile("t.Twins", "total"));
  CHECK_FALSE(EffectsFixture(usage, "jvm").isVolatile("t.Interrupted", "flag"));
}

TEST_CASE("--volatile covers a field and the array that it holds", "[effects]") {
  Usage usage = startingAt("t/Main");
  usage.volatilePatterns = {"t.Main.count", "t.Main.right"};
  const EffectsFixture main(usage);
  CHECK(main.isVolatile("t.Main", "count"));
  CHECK_FALSE(main.isVolatile("t.Main", "other"));
  CHECK(main.holdsVolatileArray("t.Main", "right"));
  CHECK_FALSE(main.holdsVolatileArray("t.Main", "left"));
}

TEST_CASE("Only a lazy initialiser that has an effect is a barrier", "[effects]") {
  const EffectsFixture lazy(startingAt("t/Lazy"), "jvm");
  const auto mayInitialise = [&](const char* user, const char* used) {
    return lazy.effects.initialisation().mayStart(Symbol(user), Symbol(used));
  };
  CHECK(mayInitialise("t/Lazy", "t/Lazy$Loud"));
  CHECK(mayInitialise("t/Lazy", "t/Lazy$Heir"));
  CHECK_FALSE(mayInitialise("t/Lazy$Heir", "t/Lazy$Loud"));
  CHECK_FALSE(mayInitialise("t/Lazy", "t/Lazy$Quiet"));
  CHECK_FALSE(EffectsFixture(startingAt("t/Lazy"))
                  .effects.initialisation()
                  .mayStart(Symbol("t/Lazy"), Symbol("t/Lazy$Loud")));
}

}  // namespace jopt::test
