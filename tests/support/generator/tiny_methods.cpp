// generateTinyMethods of generator.h.

#include <fmt/format.h>

#include "tests/support/generator/method_table.h"
#include "tests/support/generator/tiny_statements.h"

namespace jopt::test {

GeneratedProgram generateTinyMethods(std::uint64_t seed, Flavour flavour) {
  Dice dice(seed);
  TinyStatements statements(dice, flavour);
  std::string members;
  for (unsigned method = 0; method < methodsInTable; ++method) {
    const std::string body = statements.body(method);
    members +=
        dice.percent(12)
            ? fmt::format(
                  "  static long w{0}(long x, long y) {{{1} }}\n"
                  "  static int m{0}(int x, int y) {{ long w = w{0}(x, y); return (int) (w ^ w >>> 32); }}\n",
                  method, body)
            : fmt::format("  static int m{}(int x, int y) {{{} }}\n", method, body);
  }
  return programOfMethods(fmt::format("tiny{}", seed), members, statements.landmarks());
}

}  // namespace jopt::test
