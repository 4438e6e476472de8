#include "ir/ssa/frequency.h"

#include <cmath>

#include "tests/support/text_function.h"

namespace jopt::test {
namespace {

std::vector<double> estimatedFrequencies(const std::string& text) {
  TextFunction parsed("(I)V", "b0(v0:int):\n" + text);
  ssa::estimateProbabilities(parsed.function, parsed.flow);
  REQUIRE_FALSE(ssa::findBrokenInvariant(parsed.function));
  return ssa::blockFrequencies(parsed.function, parsed.flow);
}

TEST_CASE("the frequencies of nested loops follow their bounds", "[ssa]") {
  const std::string inner = GENERATE("bound 5 per b2", "expect 5", "bound 9 per b2, bound 50 per b1");
  const auto frequencies = estimatedFrequencies(R"(goto b1
    b1: bound 10 per b1
      if_icmplt v0, 1 -> b2, b3
    b2: )" + inner + R"(
      if_icmplt v0, 2 -> b4, b1
    b3:
      return
    b4:
      goto b2)");
  CHECK_THAT(frequencies, Catch::Approx(std::vector<double>{1, 11, 60, 1, 50}));
}

TEST_CASE("several tests share the chance of leaving a loop", "[ssa]") {
  const auto frequencies = estimatedFrequencies(R"(goto b1
    b1: bound 99 per b1
      if_icmplt v0, 1 -> b2, b3
    b2:
      if_icmplt v0, 2 -> b1, b3
    b3:
      return)");
  CHECK(frequencies[1] == Approx(100));
  CHECK(frequencies[3] == Approx(1));
}

TEST_CASE("endless and irreducible loops have finite frequencies", "[ssa]") {
  const auto endless = estimatedFrequencies("goto b1\n b1:\n goto b1");
  CHECK((std::isfinite(endless[1]) && endless[1] > 10));
  const auto irreducible = estimatedFrequencies(R"(if_icmplt v0, 1 -> b1, b2
    b1:
      goto b2
    b2:
      if_icmplt v0, 2 -> b1, b3
    b3:
      return)");
  CHECK(irreducible[3] == Approx(1));
}

TEST_CASE("a path that must throw is rare", "[ssa]") {
  const auto frequencies =
      estimatedFrequencies("if_icmplt v0, 1 -> b1, b2\n b1:\n athrow null\n b2:\n return");
  CHECK(frequencies[1] < 0.01);
}

}  // namespace
}  // namespace jopt::test
