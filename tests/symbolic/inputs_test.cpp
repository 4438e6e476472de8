#include <algorithm>
#include <array>
#include <catch2/catch.hpp>

#include "symbolic/machine/input.h"
#include "symbolic/terms/guess.h"

namespace jopt::symbolic {
namespace {

TEST_CASE("even the three inputs of a library's method give each argument a negative value", "[inputs]") {
  const char letter = GENERATE('I', 'J');
  std::array<bool, 8> wasNegative{};
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Dice dice(seed, {});
    for (bool& argument : wasNegative) argument |= dice.number(letter, Interval::ofWidth(letter == 'J')) < 0;
  }
  CHECK(std::ranges::count(wasNegative, false) == 0);
}

TEST_CASE("a guess finds operands of unlike signs without the solver", "[inputs]") {
  Terms terms;
  const Term x = terms.make({Operation::Unknown, false, 1, {}});
  const Term y = terms.make({Operation::Unknown, false, 2, {}});
  const std::array conditions{terms.less(terms.binary(Operation::Product, x, y), Term())};
  CHECK(guessModel(terms, conditions).has_value());
}

}  // namespace
}  // namespace jopt::symbolic
