#include "prepare/prepare.h"

#include <algorithm>
#include <catch2/catch.hpp>

#include "classfile/verify/verifier.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

Program unpreparedProgram() {
  return loadClasses({compileJava({{"t/Main.java", R"(package t;
public class Main {
  public static class Base { public int scale(int factor) { return factor; } }
  public static class Derived extends Base {
    public int scale(int factor) { return super.scale(factor); }
    public int fixed() { return super.scale(2); }
  }
  class Inner { long call() { return hidden(1, 2); } }
  private long hidden(long a, int b) { return a + b; }
  synchronized int locked(int n) { while (n > 9) { n -= 1000; if (n == 3) return 1; } return 0; }
  static synchronized void lockedClass() {}
  synchronized void lockedTwice() { synchronized (this) { hidden(3, 4); } }
  static String text(Main outer, double d, byte b) { return "a" + d + b + outer.new Inner(); }
})"}},
                                  {})
                          .classes});
}

long countInPrepared(const Program& program, std::string_view method, Opcode opcode) {
  return std::ranges::count(methodOf(program, method).code->instructions, opcode, &Instruction::opcode);
}

}  // namespace

TEST_CASE("preparing for JOP gives legal code, once", "[legalize]") {
  Program program = unpreparedProgram();
  Diagnostics diagnostics;
  REQUIRE(prepareForTarget(program, shippedTarget("jop"), {}, diagnostics));

  CHECK(countInPrepared(program, "t.Main.locked", Opcode::iinc) == 0);
  CHECK(countInPrepared(program, "t.Main.locked", Opcode::monitorenter) == 1);
  CHECK(countInPrepared(program, "t.Main.locked", Opcode::monitorexit) == 2);
  CHECK(countInPrepared(program, "t.Main.lockedClass", Opcode::monitorenter) == 1);
  CHECK(countInPrepared(program, "t.Main.lockedTwice", Opcode::monitorenter) == 2);
  CHECK(countInPrepared(program, "t.Main.lockedTwice", Opcode::invokespecial) == 1);
  CHECK(countInPrepared(program, "t.Main$Inner.call", Opcode::invokestatic) == 1);
  CHECK(countInPrepared(program, "t.Main.text", Opcode::invokedynamic) == 0);
  CHECK(countInPrepared(program, "t.Main.text", Opcode::ifnonnull) == 1);
  for (const auto& [name, type] : program.classes()) {
    for (const Method& method : type.methods) CHECK_FALSE(verify(program, method, *method.code).has_value());
  }
  // The loop starts at the first instruction, and must not take the lock again.
  for (const Instruction& instruction : methodOf(program, "t.Main.locked").code->instructions)
    CHECK(instruction.target > 1);

  CHECK(diagnostics.takeWarnings().empty());
  CHECK_FALSE(prepareForTarget(program, shippedTarget("jop"), {}, diagnostics));
}

TEST_CASE("a method that only JOPizer takes for an override draws a warning", "[legalize]") {
  Program program = programOf(sourcesIn("tests/programs/traps/package-private-dispatch"));
  Diagnostics diagnostics;
  prepareForTarget(program, shippedTarget("jop"), {}, diagnostics);
  CHECK(std::ranges::any_of(diagnostics.takeWarnings(), [](const std::string& warning) {
    return warning.find("to override home.Account.") != std::string::npos;
  }));
}

TEST_CASE("a JVM needs no preparing", "[legalize]") {
  Program program = unpreparedProgram();
  Diagnostics diagnostics;
  CHECK_FALSE(prepareForTarget(program, shippedTarget("jvm"), {}, diagnostics));
  CHECK(diagnostics.takeWarnings().empty());
}

}  // namespace jopt::test
