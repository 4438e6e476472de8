// enumerateMethods of generator.h. It counts the sentences of a grammar by their size, and so can write the
// one with any number.

#include <fmt/format.h>

#include <array>
#include <map>

#include "tests/support/generator/method_table.h"

namespace jopt::test {
namespace {

/// `$` and a letter stands for what that letter produces. The size of a sentence is the sum of those of its
/// productions.
struct Production {
  char letter;
  unsigned size;
  std::string_view text;
};

// clang-format off
constexpr std::array grammar = std::to_array<Production>({
    {'B', 0, "return $E;"}, {'B', 0, "$S $B"},
    {'S', 1, "$A"}, {'S', 1, "if ($C) $A"}, {'S', 1, "if ($C) return $E;"}, {'S', 2, "if ($C) $A else $A"},
    {'S', 2, "if ($C) { $S $S }"}, {'S', 2, "for (int i = 0; i < 3; i++) $A"},
    {'S', 2, "for (int i = 0; i < 3 && $C; i++) $A"},
    {'A', 0, "x = $E;"}, {'A', 1, "y = $E;"}, {'A', 1, "s = $E;"}, {'A', 1, "cells[y & 3] = $E;"},
    {'C', 0, "x < $E"}, {'C', 0, "x > $E"}, {'C', 1, "x == $E"}, {'C', 1, "y <= $E"}, {'C', 1, "($C && $C)"},
    {'C', 1, "($C || $C)"},
    {'E', 0, "x"}, {'E', 0, "5"}, {'E', 1, "y"}, {'E', 1, "0"}, {'E', 1, "(-128)"}, {'E', 1, "s"},
    {'E', 2, "cells[x & 3]"}, {'E', 2, "(-$E)"}, {'E', 2, "((byte) $E)"}, {'E', 2, "((char) $E)"},
    {'E', 2, "($E + $E)"}, {'E', 2, "($E - $E)"}, {'E', 2, "($E * $E)"}, {'E', 2, "($E & $E)"},
    {'E', 2, "($E | $E)"}, {'E', 2, "($E ^ $E)"}, {'E', 2, "($E << $E)"}, {'E', 2, "($E >> $E)"},
    {'E', 2, "($E >>> $E)"}, {'E', 2, "($E / 5)"}, {'E', 2, "($E % 8)"}, {'E', 2, "($C ? $E : $E)"},
});
// clang-format on

class Sentences {
 public:
  /// The sentence of this size with this number, among those that the text stands for.
  std::string at(std::string_view text, unsigned size, std::uint64_t number) {
    const std::size_t mark = text.find('$');
    if (mark == std::string_view::npos) return std::string(text);
    const std::string_view rest = text.substr(mark + 2);
    for (const Production& first : grammar) {
      for (unsigned part = first.size; first.letter == text[mark + 1] && part <= size; ++part) {
        const std::uint64_t heads = count(first.text, part - first.size);
        const std::uint64_t both = heads == 0 ? 0 : heads * count(rest, size - part);
        if (number < both)
          return fmt::format("{}{}{}", text.substr(0, mark),
                             at(first.text, part - first.size, number % heads),
                             at(rest, size - part, number / heads));
        number -= both;
      }
    }
    return {};
  }

  std::uint64_t count(std::string_view text, unsigned size) {
    const std::size_t mark = text.find('$');
    if (mark == std::string_view::npos) return size == 0 ? 1 : 0;
    if (const auto known = counts_.find({text, size}); known != counts_.end()) return known->second;
    std::uint64_t sum = 0;
    for (const Production& first : grammar) {
      for (unsigned part = first.size; first.letter == text[mark + 1] && part <= size; ++part) {
        const std::uint64_t heads = count(first.text, part - first.size);
        if (heads > 0) sum += heads * count(text.substr(mark + 2), size - part);
      }
    }
    return counts_[{text, size}] = sum;
  }

 private:
  std::map<std::pair<std::string_view, unsigned>, std::uint64_t> counts_;
};

}  // namespace

GeneratedProgram enumerateMethods(std::uint64_t seed, Flavour /*flavour*/) {
  Sentences sentences;
  std::string members;
  std::uint64_t number = seed * methodsInTable;
  unsigned size = 0;
  for (unsigned method = 0; method < methodsInTable; ++method) {
    while (number >= sentences.count("$B", size)) number -= sentences.count("$B", size++);
    members +=
        fmt::format("  static int m{}(int x, int y) {{ {} }}\n", method, sentences.at("$B", size, number++));
  }
  return programOfMethods(fmt::format("all{}", seed), members, std::array{0, 5, -128, 127});
}

}  // namespace jopt::test
