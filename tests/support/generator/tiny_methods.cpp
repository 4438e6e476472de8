// generateTinyMethods of generator.h.

#include <fmt/format.h>

#include "tests/support/generator/dice.h"
#include "tests/support/generator/generator.h"

namespace jopt::test {
namespace {

/// Writes from templates, in which `$` and a letter stands for something random:
///
///     V   a variable     K   a constant next to a landmark     k   a small count     R   a comparison
///     operator E   an expression  C   a condition                       A   an assignment     S   a
///     statement N   a new name     n   that name again                   X   an index
class TinyMethodWriter {
 public:
  TinyMethodWriter(std::uint64_t seed, Flavour flavour) : dice_(seed), flavour_(flavour) {
    for (int count = 0; count < 3; ++count)
      landmarks_.push_back(dice_.among<int>({2, 5, 8, 10, 100, 127, -128, 255, -7, 1000, 32767, 65535}));
  }

  std::string write(const std::string& package) {
    std::string members;
    std::string groupCalls;
    for (unsigned group = 0; group < groups; ++group) {
      std::string calls;
      for (unsigned member = 0; member < methodsInGroup; ++member) {
        members += method();
        calls += fmt::format(" sum = sum * 31 + m{}(x, y);", methods_++);
      }
      members += fmt::format("  static void g{}(int x, int y) {{{} }}\n", group, calls);
      groupCalls += fmt::format(" g{}(x, y);", group);
    }
    return fmt::format(R"(package {};

public class Main {{
  static final int[] samples = {{{}}};
  static final int[] cells = new int[4];
  static int sum, s;
{}
  public static int run(int x, int y, long unused) {{{} return sum; }}
  public static int probe() {{
    for (int i = 0; i < 64; i++) run(samples[i & 15], samples[i * 5 + (i >> 4) * 3 & 15], 0);
    return sum + s + cells[0] + 3 * cells[1] + 5 * cells[2] + 7 * cells[3];
  }}
  public static void main(String[] args) {{ probe(); }}
}}
)",
                       package, samples(), members, groupCalls);
  }

 private:
  static constexpr unsigned groups = 10;
  static constexpr unsigned methodsInGroup = 10;

  std::string samples() const {
    std::string list = "1 << 31, ~(1 << 31), 900000, -300";
    for (const int landmark : landmarks_)
      list += fmt::format(", {}, {}, {}", landmark - 1, landmark, landmark + 1);
    return list;
  }

  std::string method() {
    variables_ = dice_.percent(50) ? std::vector<std::string>{"x"} : std::vector<std::string>{"x", "y"};
    isWide_ = dice_.percent(12);
    hasCalled_ = false;
    std::string body;
    for (unsigned count = 1 + dice_.below(4); count > 0; --count) body += expand(" $S");
    body += oneOf({" return $V;", " return $V;", " return $V;", " return $E;"});
    if (!isWide_) return fmt::format("  static int m{}(int x, int y) {{{} }}\n", methods_, body);
    return fmt::format(
        "  static long w{0}(long x, long y) {{{1} }}\n"
        "  static int m{0}(int x, int y) {{ long w = w{0}(x, y); return (int) (w ^ w >>> 32); }}\n",
        methods_, body);
  }

  std::string expand(std::string_view text) {
    ++depth_;
    std::string name;
    std::string expanded = expandTemplate(text, [&](char letter) {
      if (letter == 'N') name = fmt::format("n{}", ++names_);
      return letter == 'N' || letter == 'n' ? name : placeholder(letter);
    });
    --depth_;
    return expanded;
  }

  std::string oneOf(const std::vector<const char*>& templates) { return expand(dice_.among(templates)); }

  std::string placeholder(char letter) {
    switch (letter) {
      case 'V': return dice_.among(variables_);
      case 'K': return fmt::format("({})", dice_.among(landmarks_) + dice_.among<int>({-1, 0, 0, 0, 1}));
      case 'k': return std::to_string(1 + dice_.below(4));
      case 'R': return oneOf({"<", "<=", ">", ">=", "<", ">", "==", "!="});
      case 'X': return oneOf({"0", "1", "(int) $V & 3", "(int) $V + 1 & 3"});
      case 'E': return expression();
      case 'C': return condition();
      case 'A': return assignment();
      default: return statement();
    }
  }

  std::string expression() {
    if (depth_ > 3 || dice_.percent(60)) return oneOf({"$K", "$K", "$V"});
    // One call at most, so that a chain of calls stays short.
    if (methods_ > 0 && !hasCalled_ && dice_.percent(5)) {
      hasCalled_ = true;
      return fmt::format("m{}{}", dice_.below(methods_),
                         oneOf({"((int) $V, $K)", "((int) $V, (int) $V)", "($K, (int) $V)"}));
    }
    return oneOf({"($V + $K)",    "($K - $V)",   "($V - $V)",      "(-$V)",           "($V * $K)",
                  "($V & $K)",    "($V | $k)",   "($V ^ $V)",      "($V << $k)",      "($V >> $k)",
                  "($V >>> $k)",  "($V / $k)",   "($V % $k)",      "($V / ($K | 1))", "((byte) $V)",
                  "((short) $V)", "((char) $V)", "($C ? $E : $E)", "($C ? 1 : 0)",    "s",
                  "cells[$X]"});
  }

  std::string condition() {
    if (depth_ > 3 || dice_.percent(70)) return oneOf({"$V $R $K", "$V $R $K", "$V $R $K", "$V $R $V"});
    return oneOf({"$V $R $E", "($C && $C)", "($C || $C)", "!($C)", "(($C) == ($C))", "($V & $k) == 0",
                  "$V - $K $R 0"});
  }

  std::string assignment() {
    if (dice_.percent(70)) return expand("$V = $E;");
    return oneOf({"$V += $E;", "$V -= $E;", "$V++;", "$V--;", "s = (int) $E;", "s += $V;",
                  "cells[$X] = (int) $E;", "{ long $N = x; x = y; y = (int) $n; }"});
  }

  std::string statement() {
    if (depth_ > 3) return assignment();
    if (dice_.percent(55))
      return oneOf({"if ($C) $A", "if ($C) $A", "if ($C) $A else $A", "if ($C) return $E;", "$A"});
    if (flavour_ == Flavour::Jvm && dice_.percent(12)) {
      return oneOf({"try { $A $V = cells[(int) $V]; $A } catch (RuntimeException $N) { $A }",
                    "try { $V = $E / ($V - $K); $A } catch (ArithmeticException $N) { $S }",
                    "try { if ($C) return $E; $A } finally { $A }"});
    }
    return oneOf({"if ($C) { $S $S }", "if ($C) { $S } else { $S }", "if ($C) $A else if ($C) $A else $A",
                  "if ($C) $A else if ($C) return $E;", "{ boolean $N = $C; $A if ($n) $A }",
                  "{ boolean $N = false; if ($C) $n = true; else $A if (!$n) $A }",
                  "$N: { if ($C) break $n; $A if ($C) break $n; $A }",
                  "switch ((int) $V) { case 0: $A case 1: $A break; case -1: return $E; default: $A }",
                  "switch ((int) $V & 3) { case 1: $A break; case 2: $A }",
                  "for (int $N = 0; $n < $k; $n++) { $S }", "for (int $N = $k; $n > 0 && $C; $n--) $A",
                  "for (int $N = 0; $n < $k; $n++) { if ($C) break; $V += $n; }",
                  "for (int $N = 0; $n < ($V & 3) && $n < 3; $n++) { if ($C) continue; $A }",
                  "{ int $N = 0; do { $V -= $E; } while (++$n < $k && $C); }"});
  }

  Dice dice_;
  Flavour flavour_;
  std::vector<int> landmarks_{0};
  std::vector<std::string> variables_;
  unsigned methods_ = 0;
  unsigned names_ = 0;
  unsigned depth_ = 0;
  bool isWide_ = false;
  bool hasCalled_ = false;
};

}  // namespace

GeneratedProgram generateTinyMethods(std::uint64_t seed, Flavour flavour) {
  const std::string package = fmt::format("tiny{}", seed);
  return {package, TinyMethodWriter(seed, flavour).write(package)};
}

}  // namespace jopt::test
