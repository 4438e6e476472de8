#include "wcet/facts/syntax.h"

#include <catch2/catch.hpp>

#include "support/error.h"
#include "wcet/facts/formula.h"

namespace jopt::test {
namespace {

/// Each name stands for `variable`.
Range writtenLimit(const std::string& text, Range variable = {}) {
  const WrittenAnnotation annotation = parseAnnotation(text);
  FactFormula formula;
  for (const WrittenStep& step : annotation.facts.at(0).high) {
    formula.push_back(step.name.empty() ? step.step : FormulaStep{FormulaStep::Kind::Argument});
  }
  return evaluate(formula, [&](const FormulaStep&) { return variable; });
}

TEST_CASE("annotations take WCA's forms, and those that it rejects although they are plain", "[facts]") {
  const auto [text, count] = GENERATE(table<std::string, std::int64_t>({
      {"loop=5", 5},
      {"loop <= 5", 5},
      {"loop == 5", 5},
      {"loop < 5", 4},
      {"2 <= loop <= 7", 7},
      {"loop=010", 10},
      {"loop=0x1F", 31},
      {"loop=1_000L", 1000},
      {"loop <= 2+3*4", 14},
      {"loop <= ((9-1)*4-2)/3", 10},
      {"loop <= 10-4-3", 3},
      {"loop <= -2+5", 3},
      {"loop <= bitlength(255)", 8},
      {"loop <= sum(1, 2, 3)", 6},
      {"loop <= product(2, 3, 4)", 24},
      {"loop <= union(2, 9, 4)", 9},
      {"loop <= intersection(5, 2)", 2},
      {"loop <= min(5, max(2, 3))", 3},
      {"loop=5;", 5},
      {"loop=5 iterations, at most.", 5},
      {"loop=5 // 6 before, \xE4", 5},
      {"loop=5 /* 6 */", 5},
      {"loop <= 45 outer", 45},
      {"loop <= 45 method(\"sort\")", 45},
  }));
  CAPTURE(text);
  CHECK(writtenLimit(text).constant() == count);
}

TEST_CASE("what could mean another number is refused", "[facts]") {
  const std::string text =
      GENERATE("loop", "loop=", "loop=5k", "loop=1e6", "loop=1,000", "loop=1 000", "loop=2.5", "loop=2 x 5",
               "loop=5 % 2", "loop>=5", "loop=(5", "loop=log(5)", "loop=99999999999999999999",
               "loop=5 outer(0)", "loop time <= @uart.delay ms", "loop=5\xFF", "loop=5 \u00D7 n",
               "loop=5 \xD7 n", "loop time <= 87", "loop time <= 87 rounds", "loop time <= 50 + 2us",
               "loop time <= 20.000 cycles", "loop time <= 1,5ms", "loop time <= 5us outer", "loop <= 5us");
  CAPTURE(text);
  CHECK_THROWS_AS(parseAnnotation(text), BadInput);
}

TEST_CASE("a time is in cycles, nanoseconds or bits, and is rounded up", "[facts]") {
  using enum WaitingTime::Unit;
  const auto [text, amount, unit] = GENERATE(table<std::string, std::int64_t, WaitingTime::Unit>({
      {"loop time <= 87us", 87'000, Nanoseconds},
      {"loop time = 87 us for one byte", 87'000, Nanoseconds},
      {"loop time <= 86.8055\u00B5s", 86'806, Nanoseconds},
      {"loop time <= 87 \xB5s", 87'000, Nanoseconds},
      {"loop time <= 1.5 ms", 1'500'000, Nanoseconds},
      {"loop time <= 2s", 2'000'000'000, Nanoseconds},
      {"loop time <= 10 * 87us", 870'000, Nanoseconds},
      {"loop time <= 50 + 2 ns", 52, Nanoseconds},
      {"loop time <= 8_681 cycles", 8681, Cycles},
      {"loop cycles <= 8681", 8681, Cycles},
      {"loop time <= 12 bits", 12, SerialBits},
      {"loop time <= 2 * 11bits", 22, SerialBits},
  }));
  CAPTURE(text);
  CHECK(writtenLimit(text).constant() == amount);
  CHECK(parseAnnotation(text).facts.at(0).unit == unit);
}

TEST_CASE("a comment starts at any # that is in no name", "[facts]") {
  const std::string comment = GENERATE(" # 8", "\t# 8", "# f\xFCr 8: /*", "\u00A0# 8", "; #8");
  const WrittenFileLine line = parseFactFileLine("a.B#m: loop <= 7 method(\"a.B#m\"); loop <= 7" + comment);
  CHECK(line.member == "a.B#m");
  CHECK(line.facts.size() == 2);
  CHECK(parseFactFileLine(comment.substr(comment.starts_with(';') ? 1 : 0)).facts.empty());
}

TEST_CASE("scopes and names are kept as written", "[facts]") {
  CHECK(parseAnnotation("loop=5 outer").facts[0].outer == 1);
  CHECK(parseAnnotation("loop=5 outer(2)").facts[0].outer == 2);
  CHECK(parseAnnotation("loop=5 method").facts[0].perCall);
  CHECK(parseAnnotation("loop=a.B$C.count").facts[0].high[0].name == "a.B$C.count");
  CHECK(parseAnnotation("loop=5; loop=9 method").facts.size() == 2);

  const WrittenFileLine line = parseFactFileLine("a/b/C#<init>([ILa/B;)V loop 2: loop <= 3");
  CHECK(line.member == "a/b/C#<init>([ILa/B;)V");
  CHECK(line.loop == 2U);
  CHECK(parseFactFileLine("a.C.read line 7: read in -1..0xFF").line == 7U);
  CHECK(parseFactFileLine("  // nothing").facts.empty());
}

TEST_CASE("a formula has no limit where a variable has none", "[facts]") {
  CHECK(writtenLimit("loop <= n/2 + 1", {0, 9}).high == 5);
  CHECK(writtenLimit("loop <= 10 - n", {-3, 9}).high == 13);
  CHECK(writtenLimit("loop <= min(n, 8)").high == 8);
  for (const char* text :
       {"loop <= n/1000", "loop <= n - 5", "loop <= 0 - n", "loop <= -1*n/7", "loop <= n*n", "loop <= 5/0"}) {
    CAPTURE(text);
    CHECK(writtenLimit(text).high == INT64_MAX);
  }
}

}  // namespace
}  // namespace jopt::test
