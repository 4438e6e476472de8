#include "ir/ssa/builder.h"

#include <algorithm>

#include "ir/editing/facts.h"
#include "ir/graph/cfg.h"
#include "tests/support/programs.h"
#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

const Program& builderProgram() {
  static const Program program = programOf({{"t/B.java", R"(package t;
    class B {
      static int limit, sink;
      long wide;
      static int sum(int n, int k) { int s = 0, unused = 0; while (n > 0) { s += k; n--; unused = n; } return s; }
      static int first(int n) { do { n--; } while (n > limit); return n; }
      static int guarded(int a) { int r = 1; try { r = 2; r = 9 / a; } catch (ArithmeticException e) { return r; } return r; }
      long shuffle(long[] a, int i) { return a[i] = wide++; }
      static Object type() { return B.class; }
      static void empty() { for (int i = 0; i < 100; i++) {} }
      static void nested() { for (int i = 0; i < 9; i++) for (int j = 0; j < i * 2; j++) {} }
      static int counted() { int i = 0; while (i < limit) i++; return i; }
      static void scaled() { for (int i = 0; i < limit * 10; i++) {} }
      static void lengthy(int[] a) { for (int i = 0; i < a.length; i++) {} }
      static boolean finds(int[] a) { for (int x : a) if (x == 1) return true; return false; }
      static void stores() { for (int i = 0; i < 100; i++) sink = i; }
      static int scans(int[] a) { int i = 0; while (a[i] != 0) i++; return i; }
    })"}});
  return program;
}

ssa::Function builtFunction(std::string_view name) {
  const Method& method = methodOf(builderProgram(), name);
  return ssa::build(method, *method.code).value();
}

TEST_CASE("only what differs and is used gets a phi", "[ssa]") {
  const ssa::Function function = builtFunction("t.B.sum");
  CHECK(std::ranges::count(function.nodes, ssa::NodeKind::Phi, &ssa::Node::kind) == 2);
  CHECK_THAT(ssa::toText(function), Catch::Contains("goto b1(v0, 0)") && Catch::Contains("iadd v3, v1"));
}

TEST_CASE("a handler sees the locals from before what threw", "[ssa]") {
  CHECK_THAT(ssa::toText(builtFunction("t.B.guarded")),
             Catch::Contains("catch {java/lang/ArithmeticException}") && Catch::Contains("ireturn 2") &&
                 Catch::Contains("ireturn v1"));
}

TEST_CASE("stack shuffles vanish, and a class constant is an operation", "[ssa]") {
  CHECK(ssa::toText(builtFunction("t.B.shuffle")) == R"(b0(v0:ref, v1:ref, v2:int):
  v3:long = getfield {t/B.wide:J} v0
  v4:long = ladd v3, 1L
  putfield {t/B.wide:J} v0, v4
  lastore v1, v2, v3
  lreturn v3
)");
  CHECK_THAT(ssa::toText(builtFunction("t.B.type")), Catch::Contains("v0:ref = ldc class {t/B}"));
}

TEST_CASE("a loop fact lands on its header, also at instruction 0", "[ssa]") {
  const Method& method = methodOf(builderProgram(), "t.B.first");
  Code code = *method.code;
  code.facts.bounds = {FlowBound::ofLoop(0, 0, constantFormula(7), {}),
                       FlowBound::ofLoop(0, noInstruction, constantFormula(8), {})};
  ssa::Function function = *ssa::build(method, code);
  attachFacts(function, code);
  CHECK_THAT(ssa::toText(function), Catch::Contains("b1(v1:int): bound 7 per b1, bound 8 per call"));
}

TEST_CASE("a loop that only counts is a delay", "[ssa]") {
  const auto [name, delays] = GENERATE(table<std::string, int>({{"empty", 1},
                                                                {"nested", 2},
                                                                {"counted", 1},
                                                                {"scaled", 1},
                                                                {"lengthy", 1},
                                                                {"finds", 0},
                                                                {"sum", 0},
                                                                {"stores", 0},
                                                                {"scans", 0}}));
  CAPTURE(name);
  CHECK(std::ranges::count(builtFunction("t.B." + name).blocks, true, &ssa::Block::isDelayLoop) == delays);
}

TEST_CASE("code with subroutines or a broken stack has no SSA form", "[ssa]") {
  const Method method = staticMethodOfType("()V");
  Code code;
  code.instructions = {{.opcode = Opcode::jsr, .target = 2},
                       {.opcode = Opcode::return_},
                       Instruction::store(Type::Reference, 0),
                       {.opcode = Opcode::ret}};
  CHECK(Cfg(code).blocks().size() == 3);
  CHECK_FALSE(ssa::build(method, code));
  code.instructions = {{.opcode = Opcode::pop}, {.opcode = Opcode::return_}};
  CHECK_FALSE(ssa::build(method, code));
}

TEST_CASE("the JDK's own code gives valid SSA, which survives its text form", "[ssa]") {
  const Program program = programOf({{"t/A.java", "package t; class A {}"}}, true);
  const Class* library =
      program.findClass(Symbol(GENERATE("java/util/concurrent/ConcurrentHashMap", "java/io/ObjectInputStream",
                                        "java/math/BigDecimal", "java/util/stream/Collectors")));
  REQUIRE(library != nullptr);
  unsigned built = 0;
  for (const Method& method : library->methods) {
    if (!method.code) continue;
    CAPTURE(fullName(method.ref()));
    const auto function = ssa::build(method, *method.code);
    REQUIRE(function);
    REQUIRE_THAT(ssa::findBrokenInvariant(*function).value_or(""), Catch::Equals(""));
    REQUIRE(ssa::toText(ssa::parseText(method, ssa::toText(*function))) == ssa::toText(*function));
    ++built;
  }
  CHECK(built > 50);
}

}  // namespace
}  // namespace jopt::test
