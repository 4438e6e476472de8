// generateFlowFacts of generator.h. A fact that counts is made true by fuel, which is filled up where its
// scope starts and mostly runs out. So the facts are tight, and one that a rewrite gets wrong breaks in a
// run.

#include <fmt/format.h>

#include "tests/support/generator/dice.h"
#include "tests/support/generator/generator.h"

namespace jopt::test {
namespace {

class FlowFactWriter {
 public:
  explicit FlowFactWriter(std::uint64_t seed) : dice_(seed) {}

  std::string write(const std::string& package) {
    std::string text = fmt::format(R"(package {};
public class Main {{
  static int s, zero, gauge;
  static int[] cells = new int[8];
  static int level() {{ return gauge; }}
)",
                                   package);
    for (; methods_ < 5; ++methods_) text += method();
    return text + R"(  public static int run(int x, int y, long z) {
    gauge = y & 3;
    zero = x - (int) z;
    return m4(x, 3) + m3(y, x & 3) + m2(x + y, 2);
  }
  public static int probe() {
    int sum = 0;
    for (int i = 0; i < 6; i++) sum = sum * 31 + run(i * 77 - 90, sum >> 3, i * 77 - 90) + s;
    return sum + cells[3];
  }
  public static void main(String[] args) { probe(); }
}
)";
  }

 private:
  std::string method() {
    fuel_ = {""};
    const std::string body = statements(3);
    return fmt::format(
        "  // @WCA argument n in 0..3\n  static int m{}(int x, int n) {{\n{}{}return x;\n  }}\n", methods_,
        fuel_.front(), body);
  }

  std::string statements(unsigned most) {
    std::string text;
    for (unsigned count = 1 + dice_.below(most); count > 0; --count) text += statement();
    return text;
  }

  std::string statement() {
    if (depth_ > 3) return work() + "\n";
    ++depth_;
    const std::vector<std::string (FlowFactWriter::*)()> kinds{
        &FlowFactWriter::countedLoop,  &FlowFactWriter::countedLoop, &FlowFactWriter::fuelledLoop,
        &FlowFactWriter::argumentLoop, &FlowFactWriter::readLoop,    &FlowFactWriter::count,
        &FlowFactWriter::count,        &FlowFactWriter::never,       &FlowFactWriter::exclusion,
        &FlowFactWriter::branch,       &FlowFactWriter::call,        &FlowFactWriter::call};
    std::string text = (this->*dice_.among(kinds))();
    --depth_;
    return text;
  }

  std::string name(char letter) { return letter + std::to_string(names_++); }

  std::string work() {
    return dice_.among<std::string>({"x = x * 5 + 1;", "s += x;", "x ^= s >> 2;", "cells[x & 7] += x;",
                                     "x = 3;", "x += cells[s & 7] / 3;", "s = 1;"});
  }

  std::string condition() {
    return dice_.among<std::string>({"(x & 3) != 0", "x != s", "x > 0", "n > 1", "(s & 1) == 0", "x != 77"});
  }

  std::string loop(const std::string& head, const std::string& tail = "}\n") {
    fuel_.emplace_back();
    std::string body = work() + "\n";
    body += statements(2);
    const std::string fuel = std::move(fuel_.back());
    fuel_.pop_back();
    return fuel + head + body + tail;
  }

  /// A test that passes `amount` times in a scope around this place, and the words for that scope.
  std::pair<std::string, std::string> fuelTest(const std::string& amount, const char* ofCall) {
    const std::size_t scope = dice_.below(fuel_.size());
    const std::string fuel = name('f');
    fuel_[scope] += fmt::format("int {} = {};\n", fuel, amount);
    return {fuel + "-- > 0", scope == 0 ? ofCall : fmt::format("outer({})", fuel_.size() - scope)};
  }

  std::string countedLoop() {
    return loop(fmt::format("for (int {0} = 0; {0} < {1}; {0}++) {{\n", name('i'),
                            dice_.among<int>({1, 2, 3, 4, 6})));
  }

  std::string fuelledLoop() {
    const std::string amount = dice_.among<std::string>({"1", "3", "5", "n", "n + 2"});
    const auto [test, scope] = fuelTest(amount, "method");
    return loop(fmt::format("while ({} && {}) {{ // @WCA loop <= {} {}\n", condition(), test, amount, scope));
  }

  std::string argumentLoop() {
    const std::string counter = name('i');
    if (dice_.percent(50))
      return loop(fmt::format("for (int {0} = 1; {0} < 1 << n; {0} += {0}) {{ // @WCA loop <= n\n", counter));
    return loop(fmt::format("int {} = 0;\ndo {{ // @WCA loop <= n\n", counter),
                fmt::format("}} while ({}++ < n);\n", counter));
  }

  std::string readLoop() {
    return loop(
        fmt::format("int {0} = {1}; // @WCA read in 0..3\nfor (int {0}i = 0; {0}i < {0}; {0}i++) {{\n",
                    name('r'), dice_.percent(50) ? "gauge" : "level()"));
  }

  std::string count() {
    const std::string amount = dice_.among<std::string>({"1", "2", "4", "n"});
    const auto [test, scope] = fuelTest(amount, "");
    std::string head = fmt::format("if ({} && {}) {{\n", condition(), test);
    head += fmt::format("{} // @WCA count <= {} {}\n", work(), amount, scope);
    return head + (dice_.percent(50) ? statements(2) : "") + "}\n";
  }

  /// Without its fact, the loop has no bound.
  std::string never() {
    const std::string first = work();
    return fmt::format(
        "if (zero != 0) {{\n{} // @WCA never\n{}}}\n", first,
        dice_.among<std::string>({"", "while (x != s) x = x * 3 + cells[x & 7];\n",
                                  "s += x; cells[1] = s; cells[2] = x; cells[3] = s - x; s *= x;\n"}));
  }

  std::string exclusion() {
    const std::string group = name('g');
    std::string text = fmt::format("int {} = x & 1;\n", group);
    for (const int pick : {0, 1}) {
      text += fmt::format("if ({0} == {1}) {{\n{2} // @WCA exclusive {0}\n", group, pick, work());
      text += statements(1) + "}\n";
    }
    return text;
  }

  std::string branch() {
    const std::string test = condition();
    if (dice_.percent(60)) return fmt::format("if ({}) {{\n", test) + statements(2) + "}\n";
    if (fuel_.size() == 1) return fmt::format("if ({} && x < s) return s;\n", test);
    return fmt::format("if ({} && x < s) {};\n", test,
                       dice_.among<std::string>({"break", "continue", "return s"}));
  }

  std::string call() {
    if (methods_ == 0 || fuel_.size() > 2) return work() + "\n";
    const unsigned callee = dice_.below(methods_);
    return fmt::format("x += m{}(x, {});\n", callee, dice_.among<std::string>({"n", "n", "1", "3", "s & 3"}));
  }

  Dice dice_;
  std::vector<std::string> fuel_;  ///< The declarations before the method's body, and before each open loop.
  unsigned methods_ = 0;
  unsigned names_ = 0;
  unsigned depth_ = 0;
};

}  // namespace

GeneratedProgram generateFlowFacts(std::uint64_t seed, Flavour /*flavour*/) {
  const std::string package = fmt::format("facts{}", seed);
  return {package, FlowFactWriter(seed).write(package)};
}

}  // namespace jopt::test
