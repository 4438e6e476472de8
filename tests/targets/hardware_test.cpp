// The expected figures were measured on JOP's VHDL.

#include "targets/linker/linker.h"
#include "targets/simulator/devices.h"
#include "targets/simulator/simulator.h"
#include "tests/support/programs.h"
#include "tests/support/small_runtime.h"
#include "tests/targets/runs.h"

namespace jopt::test {
namespace {

const CompiledJava& hardwareProbes() {
  static const CompiledJava compiled = compileWithSmallRuntime({{"t/Hardware.java", R"(package t;
import com.jopdesign.sys.*;
public class Hardware implements Runnable {
  static final int CLOCK = -128, ENABLE = -128, INTERRUPT = -126, MASK = -120;
  static int seen;
  static int[] table = new int[2];

  static int stackPointer() { return Native.getSP(); }
  static int lock(Object o) { int start = Native.rd(CLOCK); synchronized (o) {} return Native.rd(CLOCK) - start; }
  static int monitors() { return lock(table); }
  static int copy(int position) {
    int start = Native.rd(CLOCK);
    Native.memCopy(9000, 9000, position);
    return Native.rd(CLOCK) - start;
  }
  static int endOfCopy() { return copy(0) - copy(-1); }
  static int dropFrame(int value) { Native.setSP(Native.getVP() - 1); int pushed = 0; return value; }
  static int returnForCaller() { return dropFrame(42); }
  static int pushAfterSetSp() { return returnForCaller(); }
  static int strayStore() { seen = 42; for (int i = 0; i < 512; i++) Native.wr(255, 0x100000 + i); return seen; }

  public void run() { seen = seen * 1000 + Native.rd(INTERRUPT) * 100 + Native.getSP() - 64; }
  static void listen() { JVMHelp.onTimer = new Hardware(); Native.wr(6, MASK); }
  static int order() {
    listen();
    Native.wr(1, INTERRUPT);
    Native.wr(2, INTERRUPT);
    Native.wr(1, ENABLE);
    return seen / 100000 * 10 + seen / 100 % 10;
  }
  static void raise() { Native.wr(1, INTERRUPT); }
  static int depthOfInterrupts() {
    listen();
    Native.wr(1, ENABLE);
    raise();
    int afterReturn = seen;
    seen = 0;
    Native.wr(1, INTERRUPT);
    return -1 - seen + afterReturn + 1;
  }
  public static void main(String[] arguments) { System.out.println("top " + stackPointer()); }
})"}});
  return compiled;
}

Outcome runOnHardware(const std::string& entry, const CommandWords& more = {}) {
  return runJopt(
      joined({"run", hardwareProbes().classes, "--entry", "t.Hardware." + entry, "--json", "-"}, more));
}

std::string resultOnHardware(const std::string& entry, const CommandWords& more = {}) {
  return jsonValue(runOnHardware(entry, more).out, "result");
}

/// Not prepared, and so as JOPizer links it.
const Program& faultingProgram() {
  static const Program program = programOf({{"t/Faults.java", R"(package t;
public class Faults {
  int field;
  long wide;
  void call() {}
  static Faults nothing;
  static int[] ints = new int[2];
  static long[] longs = new long[2];
  static void get() { try { int x = nothing.field; } catch (RuntimeException e) {} }
  static void getWide() { try { long x = nothing.wide; } catch (RuntimeException e) {} }
  static void invoke() { try { nothing.call(); } catch (RuntimeException e) {} }
  static void below() { try { int x = ints[-1]; } catch (RuntimeException e) {} }
  static void beyond() { try { int x = ints[2]; } catch (RuntimeException e) {} }
  static void wideBeyond() { try { long x = longs[2]; } catch (RuntimeException e) {} }
  static int element() { try { return ints[2]; } catch (RuntimeException e) { return 1; } }
  static int late() { try { return element(); } catch (RuntimeException e) { return 2; } }
  static int uncaught() { return ints[2]; }
})"}});
  return program;
}

RunResult runFaulting(const std::string& entry, const std::string& readWait) {
  const Target target = Target::load("jop", {"read-wait=" + readWait, "cache-policy=ideal"});
  const Method& method = methodOf(faultingProgram(), "t.Faults." + entry);
  RunOptions options;
  options.calls = {{.method = &method, .cache = CacheState()}};
  options.measured = {&method};
  Diagnostics ignored;
  return simulate(linkForSimulator(faultingProgram(), target, {.entries = {method.ref()}}, ignored), target,
                  options);
}

}  // namespace

TEST_CASE("monitors and the end of a copy take the hardware's cycles", "[simulator]") {
  CHECK(resultOnHardware("monitors", {"--set", "hardware-locks=no"}) == "59");
  CHECK(resultOnHardware("monitors") == "67");
  CHECK(resultOnHardware("endOfCopy") == "5");
}

TEST_CASE("the top two words of the stack are in registers", "[simulator]") {
  // Above word 66 lie the frames of boot with three locals, of main with one, and of the call with one
  // operand below it.
  CHECK_THAT(runJopt({"run", hardwareProbes().classes, "--main", "t.Hardware"}).out,
             Catch::StartsWith("top " + std::to_string(66 + (3 + 5) + (1 + 5) + (2 + 5)) + "\n"));
  CHECK(resultOnHardware("pushAfterSetSp") == "42");
}

TEST_CASE("the highest interrupt goes first, and one from software comes a bytecode later", "[simulator]") {
  CHECK(resultOnHardware("order") == "21");
  // The first comes after the return of raise, and the second with the -1 on the stack.
  CHECK(resultOnHardware("depthOfInterrupts") == "-1");
}

TEST_CASE("a store beyond the memory is reported, and changes nothing", "[simulator]") {
  const Outcome run = runOnHardware("strayStore");
  CHECK(jsonValue(run.out, "result") == "42");
  CHECK_THAT(run.err, Catch::Contains("Hardware.strayStore(Hardware.java:20) stores to word 0x100000"));
}

TEST_CASE("an instruction that faults takes its own time", "[simulator]") {
  const auto beyondNullField = [](const std::string& entry) {
    return runFaulting(entry, "3").measurements[0].maxCycles -
           runFaulting("get", "3").measurements[0].maxCycles + 8 + 3;
  };
  CHECK(beyondNullField("getWide") == 13);
  CHECK(beyondNullField("invoke") == 41 + 3);
  // With one cycle for the index.
  CHECK(beyondNullField("below") == 1 + 7 + 3);
  CHECK(beyondNullField("beyond") == 1 + 18);
  CHECK(beyondNullField("wideBeyond") == 1 + 32 + 3);
}

TEST_CASE("with one wait state, a load past the end faults after the next bytecode", "[simulator]") {
  CHECK(runFaulting("late", "1").result == std::vector<Word>{2});
  CHECK(runFaulting("late", "2").result == std::vector<Word>{1});
  CHECK(runFaulting("uncaught", "1").trace == std::vector<std::string>{"t.Faults.uncaught(Faults.java:17)"});
}

TEST_CASE("the serial port takes three characters at once, and then one for each 11 bits", "[simulator]") {
  constexpr Address status = 0x10;
  constexpr Address data = 0x11;
  const Clocks clocks = Target::load("jop", {"clock=16MHz", "baud=10000"}).clocks();
  Devices devices(clocks, {});
  for (int sent = 0; sent < 3; ++sent) {
    CHECK(devices.read(status, 0) == 1);
    devices.write(data, 'a', 0);
  }
  CHECK(devices.read(status, 11 * 1600 - 1) == 0);
  CHECK(devices.read(status, 11 * 1600) == 1);
}

TEST_CASE("the memory unit sets only the low bits of a fault's cause", "[simulator]") {
  Devices devices({.hertz = 1'000'000}, {});
  constexpr Address cause = 4;
  devices.raise(HardwareFault::DivisionByZero);
  devices.signal(HardwareFault::ArrayBounds, 0);
  CHECK(devices.read(cause, 0) == 11);
  CHECK(devices.hasGarbledCause());
  devices.raise(HardwareFault::NullPointer);
  CHECK(devices.read(cause, 0) == 2);
}

}  // namespace jopt::test
