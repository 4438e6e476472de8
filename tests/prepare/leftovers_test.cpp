#include "prepare/mend/leftovers.h"

#include <algorithm>
#include <catch2/catch.hpp>

#include "classfile/verify/verifier.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

Program allocatingProgram() {
  return programOf({{"t/Programs.java", R"(package t;
class Large {
  static volatile int words;
  static int fill() { int[] first = new int[words], second = new int[words]; return first.length + second.length; }
  static int caller(boolean skip) { if (skip) return 0; long sum = fill(); return (int) sum + fill(); }
  static int plain(int x) { int y = x * x; return y + y; }
  public static void main(String[] args) { caller(plain(1) > 0); }
}
class Small {
  static int[] table = new int[Large.words];
  public static void main(String[] args) { int[] few = new int[100]; table = few; }
})"}});
}

long storesIn(const Program& program, std::string_view method) {
  return std::ranges::count_if(methodOf(program, method).code->instructions, isLocalStore,
                               &Instruction::opcode);
}

TEST_CASE("with large arrays, no local is unwritten when a collection can start", "[mends]") {
  Program program = allocatingProgram();
  REQUIRE(clearLeftovers(program, shippedTarget("jop"), startingAt("t/Large")));
  CHECK(storesIn(program, "t.Large.fill") == 2 + 2);
  CHECK(storesIn(program, "t.Large.caller") == 1 + 2);
  CHECK(storesIn(program, "t.Large.plain") == 1);
  const Method& caller = methodOf(program, "t.Large.caller");
  CHECK_FALSE(verify(program, caller, *caller.code));
  CHECK_FALSE(clearLeftovers(program, shippedTarget("jop"), startingAt("t/Large")));
}

TEST_CASE("small arrays, and those of initialisers, call for no clearing", "[mends]") {
  Program program = allocatingProgram();
  CHECK_FALSE(clearLeftovers(program, shippedTarget("jop"), startingAt("t/Small")));
}

}  // namespace
}  // namespace jopt::test
