#include <catch2/catch.hpp>
#include <random>

#include "optimizer/rules/rule.h"

namespace jopt::test {
namespace {

/// Powers of two, their neighbours and their negations, with some others.
std::int64_t sampleNumber(std::mt19937_64& random, Type type) {
  const std::uint64_t near = (std::uint64_t{1} << random() % (random() % 2 == 0 ? 7 : 64)) + random() % 3 - 1;
  const std::uint64_t number = random() % 4 == 0 ? random() : random() % 3 == 0 ? 0 - near : near;
  return type == Type::Int ? static_cast<std::int32_t>(number) : static_cast<std::int64_t>(number);
}

TEST_CASE("each peephole's replacement is equal to its pattern, in ints and in longs", "[rules]") {
  const std::size_t row = GENERATE(range(std::size_t{0}, peepholeRules().size()));
  const Type type = GENERATE(Type::Int, Type::Long);
  const Rule& rule = peepholeRules()[row];
  // A conversion has no long form.
  if (type == Type::Long && rule.pattern.opcode > Opcode::lxor) return;
  std::mt19937_64 random(row);
  int applied = 0;
  int wrong = 0;
  for (int sample = 0; sample < 3000; ++sample) {
    RuleNumbers numbers;
    for (std::int64_t& number : numbers) number = sampleNumber(random, type);
    if (rule.condition && !holds(*rule.condition, numbers, type)) continue;
    ++applied;
    wrong += evaluate(rule.pattern, numbers, type) == evaluate(rule.replacement, numbers, type) ? 0 : 1;
  }
  CAPTURE(row, nameOf(rule.pattern.opcode), type);
  CHECK(applied > 50);
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace jopt::test
