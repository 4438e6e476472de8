#include "tests/support/generator/method_table.h"

#include <fmt/format.h>

namespace jopt::test {

GeneratedProgram programOfMethods(std::string package, std::string_view members,
                                  std::span<const int> landmarks) {
  std::string samples = "1 << 31, ~(1 << 31), 900000, -300";
  for (const int landmark : landmarks)
    samples += fmt::format(", {}, {}, {}", landmark - 1, landmark, landmark + 1);
  // JOP limits the length of a method.
  constexpr unsigned methodsInGroup = 10;
  std::string groups;
  std::string groupCalls;
  for (unsigned first = 0; first < methodsInTable; first += methodsInGroup) {
    std::string calls;
    for (unsigned method = first; method < first + methodsInGroup; ++method)
      calls += fmt::format(" sum = sum * 31 + m{}(x, y);", method);
    groups += fmt::format("  static void g{}(int x, int y) {{{} }}\n", first, calls);
    groupCalls += fmt::format(" g{}(x, y);", first);
  }
  std::string source = fmt::format(R"(package {};

public class Main {{
  static final int[] samples = {{{}}};
  static final int[] cells = new int[4];
  static int sum, s;
{}{}
  public static int run(int x, int y, long unused) {{{} return sum; }}
  public static int probe() {{
    for (int i = 0; i < 64; i++) run(samples[i & 15], samples[i * 5 + (i >> 4) * 3 & 15], 0);
    return sum + s + cells[0] + 3 * cells[1] + 5 * cells[2] + 7 * cells[3];
  }}
  public static void main(String[] args) {{ probe(); }}
}}
)",
                                   package, samples, members, groups, groupCalls);
  return {std::move(package), std::move(source)};
}

}  // namespace jopt::test
