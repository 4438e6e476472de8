#include <catch2/catch.hpp>

#include "tests/support/firmware.h"
#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

TEST_CASE("devices, shared fields and the clock keep all their accesses") {
  const Optimized program(withRuntimeNames({{"t/Main.java", R"(package t;
import com.jopdesign.sys.*;
class Port extends com.jopdesign.io.HardwareObject { int data; }
public class Main implements Runnable {
  static final int[] device = JVMHelp.makeHWArray(4, -64, 0, 0);
  static Port port = (Port) Native.toObject(-32);
  static int ticks, unshared;
  public void run() { ticks++; }

  static int hardwareArray() { device[0] = 1; device[0] = 1; int unused = device[1]; return device[0] + device[0]; }
  static int hardwareField() { Port p = port; p.data = 1; p.data = 2; return p.data + p.data; }
  static int shared() { ticks = 0; ticks = 0; for (int i = 0; i < 900 && ticks == 0; i++) unshared++; return ticks; }
  static int notShared() { unshared = 0; unshared = 1; return unshared + unshared; }
  static int timed(int a) {
    int start = Native.rd(-128);
    int product = a * a;
    int end = Native.rd(-128);
    return end - start > 100 ? product : 0;
  }
  public static void main(String[] args) {
    JVMHelp.addInterruptHandler(1, new Main());
    Native.wr(hardwareArray() + hardwareField() + shared() + notShared() + timed(3), -1);
  }
})"}}),
                          {"hardwareArray", "hardwareField", "shared", "notShared", "timed"},
                          {"--max-code-size", "20k", "--disable", "unroll", "--disable", "rotate"});
  CHECK(program.count("Main.hardwareArray", Opcode::iastore) == 2);
  CHECK(program.count("Main.hardwareArray", Opcode::iaload) == 3);
  CHECK(program.count("Main.hardwareField", Opcode::putfield) == 2);
  CHECK(program.count("Main.hardwareField", Opcode::getfield) == 2);

  const auto accessesOfTicks = [&](Opcode opcode) {
    return std::ranges::count_if(
        program.code("Main.shared").instructions, [&](const Instruction& instruction) {
          return instruction.opcode == opcode && instruction.member().name == "ticks";
        });
  };
  CHECK(accessesOfTicks(Opcode::putstatic) == 2);
  CHECK(accessesOfTicks(Opcode::getstatic) == 2);
  CHECK(program.count("Main.notShared", Opcode::getstatic) == 0);

  std::vector<Opcode> timedWork;
  for (const Instruction& instruction : program.code("Main.timed").instructions) {
    if (instruction.opcode == Opcode::imul || instruction.opcode == Opcode::invokestatic)
      timedWork.push_back(instruction.opcode);
  }
  CHECK(timedWork == std::vector{Opcode::invokestatic, Opcode::imul, Opcode::invokestatic});
}

}  // namespace
}  // namespace jopt::test
