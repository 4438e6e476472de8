#include "analysis/values/function_values.h"

#include <fmt/core.h>

#include "analysis/values/domain/induction.h"
#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

TEST_CASE("a counted loop is found in each shape that the optimizer gives it", "[values]") {
  const auto [start, body, expected] =
      GENERATE(table<std::string, std::string, std::optional<std::uint64_t>>({
          {"0", "if_icmpge v2, 10 -> b9, b2\n b2:\n v3:int = iadd v2, 1\n goto b1(v3)", 10},
          {"0", "v3:int = iadd v2, 1\n if_icmplt v3, 10 -> b1(v3), b9", 9},
          {"30", "v3:int = isub v2, 3\n if_icmpne v3, 0 -> b1(v3), b9", 9},
          {"10", "v3:int = iadd v2, -1\n if_icmpgt v2, 0 -> b1(v3), b9", 10},
          {"0", "v3:int = iadd v2, 1\n v4:int = iadd v3, 1\n if_icmpgt 9, v4 -> b1(v4), b9", 4},
          {"2147483640", "v3:int = iadd v2, 1\n if_icmpgt v3, 0 -> b1(v3), b9", 7},
          {"0", "v3:int = iadd v2, 1\n if_icmple v3, 2147483647 -> b1(v3), b9", std::nullopt},
          {"1", "v3:int = iadd v2, 2\n if_icmpne v3, 10 -> b1(v3), b9", std::nullopt},
          {"v0", "v3:int = iadd v2, 4\n if_icmpne v3, v1 -> b1(v3), b9", 19},
          {"v0", "v3:int = iadd v2, 1\n if_icmplt v3, v1 -> b1(v3), b9", 79},
          {"v0", "v3:int = iushr v2, 8\n if_icmpne v2, 0 -> b1(v3), b9", 4},
          {"0", "v3:int = iadd v2, 1\n if_icmplt v3, v0 -> b1(v3), b9", std::nullopt},
      }));
  CAPTURE(start, body);
  const TextFunction parsed(
      "(I)V",
      fmt::format("b0(v0:int):\n v1:int = iadd v0, 80\n goto b1({})\n b1(v2:int):\n {}\n b9:\n return", start,
                  body));
  CHECK(FunctionValues(parsed.function, parsed.flow, nullptr).maxBackEdges(0) == expected);
  const auto inductions = findInductions(parsed.function, parsed.flow);
  if (start != "v0") CHECK(inductions[0].countedBy()->backEdges == expected);
}

TEST_CASE("checks that an index or an earlier access makes needless cannot fail", "[values]") {
  const TextFunction parsed("([I)V", R"(b0(v0:ref):
      v1:int = arraylength v0
      goto b1(0)
    b1(v2:int):
      if_icmplt v2, v1 -> b2, b3
    b2:
      v3:int = iaload v0, v2
      iastore v0, v2, 1
      v4:int = iadd v2, 1
      iastore v0, v4, 1
      goto b1(v4)
    b3:
      return)");
  const FunctionValues values(parsed.function, parsed.flow, nullptr);
  const auto& body = parsed.function.blocks[2].body;
  CHECK(values.canFail(body[0]));  // JOP's arraylength lets null pass.
  CHECK_FALSE(values.canFail(body[1]));
  CHECK(values.canFail(body[3]));
}

TEST_CASE("a branch narrows its operands where it dominates", "[values]") {
  const TextFunction parsed("(I)V", R"(b0(v0:int):
      if_icmplt v0, 5 -> b1, b2
    b1:
      if_icmpgt v0, 7 -> b3, b2
    b2:
      return
    b3:
      return)");
  const FunctionValues values(parsed.function, parsed.flow, nullptr);
  const ssa::Value argument = parsed.function.parameters[0];
  CHECK(values.at(argument, 1).range == Range{INT32_MIN, 4});
  CHECK(values.at(argument, 2).range == Range::of(Type::Int));
  CHECK_FALSE(values.isFeasible(1, 0));
  CHECK_FALSE(values.isReachable(3));
}

TEST_CASE("a check that failed tells its handler nothing", "[values]") {
  const TextFunction parsed("(La/B;)V", R"(b0(v0:ref):
      v1:int = getfield {a/B.f:I} v0
      goto b1, catch b2
    b1:
      return
    b2:
      v2:ref = caught
      return)");
  const FunctionValues values(parsed.function, parsed.flow, nullptr);
  CHECK_FALSE(values.at(parsed.function.parameters[0], 1).maybeNull);
  CHECK(values.at(parsed.function.parameters[0], 2).maybeNull);
}

}  // namespace
}  // namespace jopt::test
