#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

/// `{0}` to `{4}` take annotations.
constexpr std::string_view controller = R"(package t;
public class Main {{
  static volatile int in;
  static int[] taps = new int[16];
  static int faults;
  static int scale(int x) {{ return x / 10; }}
  {0}
  static int sum(int n) {{
    int sum = 0;
    for (int i = 0; i < n; i++) {{ {1}
      sum += scale(taps[i]);
    }}
    return sum;
  }}
  public static int step() {{
    int n = in; {2}
    int total = sum(n & 7) + sum(3);
    for (int i = 0; i < taps.length; i++) {{
      int sample = in;
      if (sample < 0) {{
        faults += scale(sample); {3}
      }}
      if (sample > 0) {{
        total += scale(sample); {4}
      }}
    }}
    return total;
  }}
  public static void main(String[] args) {{ taps[in] = in; step(); }}
}})";

std::string controllerWith(const std::array<std::string, 5>& facts) {
  const auto at = [&](int i) { return facts[i].empty() ? "" : "// @WCA " + facts[i]; };
  return fmt::format(controller, at(0), at(1), at(2), at(3), at(4));
}

TEST_CASE("no true fact keeps a method from being optimized", "[facts]") {
  using Facts = std::array<std::string, 5>;
  static const std::uint64_t without = Optimized(controllerWith({}), {"step"}).bound("Main.step");
  const auto [facts, isTighter] =
      GENERATE(table<Facts, bool>({{{"argument n in 0..7"}, false},
                                   {{"recursion <= 1"}, false},
                                   {{"", "loop <= n"}, false},
                                   {{"", "", "read in 0..2"}, true},
                                   {{"", "", "", "never"}, false},
                                   {{"", "", "", "count <= 2", "count <= 3 outer"}, true},
                                   {{"", "", "", "exclusive a", "exclusive a"}, false}}));
  CAPTURE(facts);
  const Optimized program(controllerWith(facts), {"step"});
  CHECK(program.applied("inline", "Main.step"));
  CHECK(program.bound("Main.step") + (isTighter ? 1 : 0) <= without);
}

constexpr const char* searching = R"(package t;
public class Main {
  static int[] links = new int[64];
  static int state;
  static int follow(int at, int n) {
    while (links[at & 63] != 0) at = links[at & 63]; // @WCA loop <= n
    return at;
  }
  public static int direct() { return follow(state, 5); }
  public static int computed() { return follow(state, state & 3); }
  public static void main(String[] args) { state = args.length; links[state] = state; direct(); computed(); }
})";

TEST_CASE("a formula is stated anew in the caller", "[facts]") {
  const Optimized program(searching, {"direct"});
  CHECK(program.countCalls("Main.direct") == 0);
  CHECK(program.bound("Main.direct") < program.boundBefore("Main.direct"));
}

TEST_CASE("a call stays if a bound needs a formula that the caller cannot state", "[facts]") {
  const Optimized worst(searching, {"computed"});
  CHECK(worst.countCalls("Main.computed") == 1);
  const Optimized average(searching, {}, {"--max-code-size", "20k"});
  CHECK_THAT(average.refusals("inline", "Main.computed"), Catch::Contains("a flow fact would be lost"));
}

}  // namespace
}  // namespace jopt::test
