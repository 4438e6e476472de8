#include "tests/support/generator/tiny_statements.h"

#include <fmt/format.h>

#include <utility>

namespace jopt::test {

TinyStatements::TinyStatements(Dice& dice, Flavour flavour) : dice_(dice), flavour_(flavour) {
  for (int count = 0; count < 3; ++count)
    landmarks_.push_back(dice_.among<int>({2, 5, 8, 10, 100, 127, -128, 255, -7, 1000, 32767, 65535}));
}

std::string TinyStatements::body(unsigned callees, std::vector<const char*> ownStatements) {
  variables_ = dice_.percent(50) ? std::vector<std::string>{"x"} : std::vector<std::string>{"x", "y"};
  callees_ = callees;
  ownStatements_ = std::move(ownStatements);
  std::string text;
  for (unsigned count = 1 + dice_.below(4); count > 0; --count) text += expand(" $S");
  return text + oneOf({" return $V;", " return $V;", " return $V;", " return $E;"});
}

std::string TinyStatements::expand(std::string_view text) {
  ++depth_;
  std::string name;
  std::string expanded = expandTemplate(text, [&](char letter) {
    if (letter == 'N') name = fmt::format("n{}", ++names_);
    return letter == 'N' || letter == 'n' ? name : placeholder(letter);
  });
  --depth_;
  return expanded;
}

std::string TinyStatements::oneOf(const std::vector<const char*>& templates) {
  return expand(dice_.among(templates));
}

std::string TinyStatements::placeholder(char letter) {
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

std::string TinyStatements::expression() {
  if (depth_ > 3 || dice_.percent(60)) return oneOf({"$K", "$K", "$V"});
  // One call at most, so that a chain of calls stays short.
  if (callees_ > 0 && dice_.percent(5)) {
    const unsigned callee = dice_.below(std::exchange(callees_, 0));
    return fmt::format("m{}{}", callee, oneOf({"((int) $V, $K)", "((int) $V, (int) $V)", "($K, (int) $V)"}));
  }
  return oneOf({"($V + $K)",    "($K - $V)",   "($V - $V)",      "(-$V)",           "($V * $K)",
                "($V & $K)",    "($V | $k)",   "($V ^ $V)",      "($V << $k)",      "($V >> $k)",
                "($V >>> $k)",  "($V / $k)",   "($V % $k)",      "($V / ($K | 1))", "((byte) $V)",
                "((short) $V)", "((char) $V)", "($C ? $E : $E)", "($C ? 1 : 0)",    "s",
                "cells[$X]"});
}

std::string TinyStatements::condition() {
  if (depth_ > 3 || dice_.percent(70)) return oneOf({"$V $R $K", "$V $R $K", "$V $R $K", "$V $R $V"});
  return oneOf(
      {"$V $R $E", "($C && $C)", "($C || $C)", "!($C)", "(($C) == ($C))", "($V & $k) == 0", "$V - $K $R 0"});
}

std::string TinyStatements::assignment() {
  if (dice_.percent(70)) return expand("$V = $E;");
  return oneOf({"$V += $E;", "$V -= $E;", "$V++;", "$V--;", "s = (int) $E;", "s += $V;",
                "cells[$X] = (int) $E;", "{ long $N = x; x = y; y = (int) $n; }"});
}

std::string TinyStatements::statement() {
  if (!ownStatements_.empty() && dice_.percent(30)) return oneOf(ownStatements_);
  if (depth_ > 3) return assignment();
  if (dice_.percent(55))
    return oneOf({"if ($C) $A", "if ($C) $A", "if ($C) $A else $A", "if ($C) return $E;", "$A"});
  if (flavour_ == Flavour::Jvm && dice_.percent(12)) {
    return oneOf({"try { $A $V = cells[(int) $V]; $A } catch (RuntimeException $N) { $A }",
                  "try { $V = $E / ($V - $K); $A } catch (ArithmeticException $N) { $S }",
                  "try { if ($C) return $E; $A } finally { $A }"});
  }
  // The small runtime has no whole handler for a switch.
  if (flavour_ != Flavour::System && dice_.percent(14)) {
    return oneOf({"switch ((int) $V) { case 0: $A case 1: $A break; case -1: return $E; default: $A }",
                  "switch ((int) $V & 3) { case 1: $A break; case 2: $A }"});
  }
  return oneOf({"if ($C) { $S $S }", "if ($C) { $S } else { $S }", "if ($C) $A else if ($C) $A else $A",
                "if ($C) $A else if ($C) return $E;", "{ boolean $N = $C; $A if ($n) $A }",
                "{ boolean $N = false; if ($C) $n = true; else $A if (!$n) $A }",
                "$N: { if ($C) break $n; $A if ($C) break $n; $A }",

                "for (int $N = 0; $n < $k; $n++) { $S }", "for (int $N = $k; $n > 0 && $C; $n--) $A",
                "for (int $N = 0; $n < $k; $n++) { if ($C) break; $V += $n; }",
                "for (int $N = 0; $n < ($V & 3) && $n < 3; $n++) { if ($C) continue; $A }",
                "{ int $N = 0; do { $V -= $E; } while (++$n < $k && $C); }"});
}

}  // namespace jopt::test
