#include "support/error.h"
#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

TEST_CASE("the text form reads what it writes", "[ssa]") {
  const std::string text = R"x(b0(v0:ref, v1:int):
  v2:ref = ldc class {[La/B;}
  v3:ref = newarray #10 v1
  v4:ref = invokedynamic dynamic {get} {(FDLa/S;)La/F;} (handle 6 {a/M.make:()V}, type {()V}, -1) -0F, 1e+100D, "\"\n"
  goto b1(0)
b1(v5:int): bound 10 per b1, bound 20 per call, expect 4, delay
  if_icmpge v5, v1 -> b4 @0.25, b2 @0.75
b2:
  v6:int = invokeinterface interface {a/B.next:(La/B;J)I} v0, null, 7L
  goto b1(v6), catch {a/Fault} b3
b3:
  v7:ref = caught
  athrow v7
b4:
  lookupswitch v5 -> b5, case -3 b5, case 4 b5
b5:
  return
)x";
  const TextFunction parsed("(La/B;I)V", text);
  const std::string written = ssa::toText(parsed.function);
  CHECK(written.size() == text.size());
  CHECK(written.starts_with(text.substr(0, text.find("b4"))));
  CHECK(ssa::toText(ssa::parseText(parsed.method, written)) == written);
}

TEST_CASE("malformed SSA text is refused with its line", "[ssa]") {
  const Method method = staticMethodOfType("()V");
  CHECK_THROWS_WITH(ssa::parseText(method, "b0:\n  leap b1"),
                    Catch::Contains("line 2") && Catch::Contains("an opcode"));
  CHECK_THROWS_WITH(ssa::parseText(method, "b0:\n  goto b1"), Catch::Contains("does not define b1"));
  CHECK_THROWS_AS(ssa::parseText(method, "b0:\n  v0:ref = new {a"), BadInput);
  CHECK_THROWS_AS(ssa::parseText(method, ""), BadInput);
}

TEST_CASE("the verifier names the invariant that is broken", "[ssa]") {
  const auto [body, complaint] = GENERATE(table<std::string, std::string>({
      {"v1:int = ineg v1\n ireturn v1", "before its definition"},
      {"v1:int = iadd v0, 1L\n ireturn v1", "another type"},
      {"v1:long = ineg v0\n ireturn v0", "not that of its opcode"},
      {"return", "returns another type"},
      {"goto b0", "entry block"},
      {"goto b1\n b1(v1:int):\n ireturn v1", "number of operands or arguments"},
      {"lookupswitch v0 -> b1, case 2 b1, case 2 b1\n b1:\n ireturn v0", "do not ascend"},
      {"if_icmplt v0, 0 -> b1, b2\n b1:\n v1:int = ineg v0\n goto b2\n b2:\n ireturn v1",
       "does not dominate"},
      {"v1:int = idiv 1, v0\n goto b1, catch b2\n b1:\n ireturn v1\n b2:\n v2:ref = caught\n goto b1",
       "may have thrown"},
      {"v1:int = idiv 1, v0\n goto b1, catch b2\n b1:\n ireturn v1\n b2:\n ireturn 0", "Caught"},
  }));
  const Method method = staticMethodOfType("(I)I");
  CHECK_THAT(ssa::findBrokenInvariant(ssa::parseText(method, "b0(v0:int):\n" + body)).value_or(""),
             Catch::Contains(complaint));
}

}  // namespace
}  // namespace jopt::test
