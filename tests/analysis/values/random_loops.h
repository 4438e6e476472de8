#pragma once

#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

namespace jopt::test {

/// Writes a class `t.R` whose entries `e0(int, int)` and so on run loops of many shapes, often near an
/// overflow. Unlike the programs that are run on a JVM, they need not end.
class RandomLoops {
 public:
  explicit RandomLoops(unsigned seed) : random_(seed) {}

  std::string javaClass(unsigned entries) {
    std::string text = "package t; class R { public static void main(String[] a) {}\n";
    for (group_ = 0; group_ < entries; ++group_) {
      text += fmt::format("static int f{0}, g{0}; static final int[] t{0} = new int[{1}];\n", group_,
                          8 + pick(20));
      for (callable_ = 0; callable_ < 3; ++callable_) {
        const std::string name =
            callable_ == 2 ? fmt::format("e{}", group_) : fmt::format("m{}_{}", group_, callable_);
        text += expand(
            "static int " + name + "(int a, int b) { int x = C, y = a & 3; long w = C; S S S return E; }\n",
            2);
      }
    }
    return text + "}";
  }

 private:
  unsigned pick(std::size_t count) { return random_() % count; }
  std::string any(const std::vector<std::string>& choices) { return choices[pick(choices.size())]; }

  std::string constant() {
    if (pick(8) != 0) return fmt::format("({})", static_cast<int>(pick(24)) - 4);
    return any(
        {"2147483647", "2147483640", "(-2147483648)", "(-2147483644)", "255", "40", "1073741824", "8388609"});
  }

  std::string operand() {
    if (!counters_.empty() && pick(3) == 0) return any(counters_);
    return any({"a", "b", "x", "y", "C", "C", "C", "(a & 7)", "(b % 9)", "f#", "g#", "t#.length"});
  }

  std::string expression(int depth) {
    if (depth <= 0 || pick(2) == 0) return operand();
    if (callable_ > 0 && pick(5) == 0) return fmt::format("m#_{}(E, E)", pick(callable_));
    return any({"(E + C)", "(E - E)", "(E + E)", "(E * C)", "(E >> 1)", "(E & 15)", "(E / 3)", "t#[V & 7]",
                "(int) w", "(byte) V", "(V R V ? E : E)"});
  }

  std::string loop(int depth) {
    const std::string counter = fmt::format("i{}", counters_.size());
    const std::string form = any({
        "for (int @ = V; @ < V; @++) { S }",
        "for (int @ = V; @ R V; @ += C) { S }",
        "for (int @ = V; @ >= V; @ -= 3) { S S }",
        "for (int @ = 0; @ < C; @++) { S S }",
        "for (int @ = 0; @ != V; @++) { S }",
        "for (int @ = x, n@ = x + C; @ R n@; @ += 2) { S }",
        "for (int @ = a, n@ = a + 3 * (b & 7); @ != n@; @ += 3) { S }",
        "for (int @ = y, n@ = y - C; @ R n@; @--) { S }",
        "for (int @ = V; @-- > 0; ) { S }",
        "for (int @ = V; @ + 3 R V; @ += 4) { S }",
        "{ int @ = V; do { S } while (++@ R V); }",
        "for (int @ = V; @ != 0; @ >>>= 3) { S }",
        "for (int @ = V; @ > 0; @ /= 3) { S }",
        "for (int @ = V; @ != 0; @ &= @ - 1) { S }",
        "{ int @ = V; do { S @ <<= 4; } while (@ != 0); }",
        "for (int @ = 1; @ < V; @ *= 2) { S }",
        "for (int @ = V; t#[@] != C; @++) { S }",
        "for (int @ = 0; @ < C; @ += V > 3 ? 1 : 2) { S if (V R V) continue; S }",
        "for (int @ = V; ; @--) { S if (@ R V) break; S }",
        "{ int @ = 0; for (long l@ = V; l@ R V; l@ += C) { @++; S } }",
        ("for (int @ = V, h@ = V; @ <= h@; ) { int m@ = (@ + h@) >> 1; if (t#[m@ & 7] R a) @ = m@ + 1; else "
         "h@ = m@ - 1; }"),
        "for (int @ = V, h@ = V; @ < h@; ) { int m@ = (@ + h@) >>> 1; if (V R V) @ = m@ + 1; else h@ = m@; }",
        ("{ int @ = V, h@ = V; do { int m@ = @ + (h@ - @) / 2; if (V R V) @ = m@ + 1; else h@ = m@ - 1; } "
         "while (@ <= h@); }"),
        "for (int @ = V; @ R V; @ += C) { while (@ < V && a R V) { @ += 2; S } }",
        "for (int @ = V, h@ = 0; h@ < 5; h@++) { do { @--; } while (t#[@] R V); S }",
        "for (int @ = V, h@ = V; @ < h@; @++, h@--) { S }",
    });
    std::string text;
    for (const char c : form) {
      if (c == 'S') counters_.push_back(counter);
      text += c == '@' ? counter : expand(std::string(1, c), depth - 1);
      if (c == 'S') counters_.pop_back();
    }
    return text;
  }

  std::string statement(int depth) {
    if (depth > 0 && pick(2) == 0) return loop(depth);
    return any({"x = E;", "y += E;", "x++;", "w += E;", "f# = E;", "g# = C;", "t#[V & 7] = E;",
                "if (V R V) { S } else { y = E; }", "if (f# == 0) { f# = 1; S }", "if (V == C) return E;",
                "switch (V) { case 0: x = E; case 1: y--; break; default: a = V; }"});
  }

  /// Capitals stand for statements, expressions, values, constants and relations.
  std::string expand(std::string_view form, int depth) {
    std::string text;
    for (const char c : form) {
      switch (c) {
        case 'S': text += expand(statement(depth), depth - 1); break;
        case 'E': text += expand(expression(depth + 1), depth - 1); break;
        case 'V': text += expand(operand(), 0); break;
        case 'C': text += constant(); break;
        case 'R': text += any({"<", "<=", ">", ">=", "!=", "<", "=="}); break;
        case '#': text += std::to_string(group_); break;
        default: text += c;
      }
    }
    return text;
  }

  std::mt19937 random_;
  unsigned group_ = 0;
  unsigned callable_ = 0;
  std::vector<std::string> counters_;
};

}  // namespace jopt::test
