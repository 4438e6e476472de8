#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

const char* const sinkingSource = R"(package t;
public class Main {
  static int cell;
  static int cheapExits(int a, int b, int mode) {
    int costly = (a * b + a) * (b * b - a);
    if (mode == 0) return costly + 1;
    if (mode == 1) return costly - 1;
    int sum = 0;
    for (int i = 0; i < 100; i++) sum += sum << 1 ^ a;
    return sum;
  }
  static int bySwitch(int a, int b, int mode) {
    int costly = a * b * b;
    int result = costly;
    switch (mode) {
      case 7: break;
      case 8: result = 3; break;
      default:
        result = 0;
        for (int i = 0; i < 100; i++) result += result << 1 ^ a;
    }
    return result;
  }
  static int usedInLoop(int a, int b, int n) {
    int costly = a * b;
    int sum = 0;
    for (int i = 0; i < n; i++) { // @WCA loop<=50
      if ((sum & 7) == 3) sum ^= costly; else sum += sum >> 1 ^ sum << 3 ^ i ^ 0x12345;
    }
    return sum;
  }
  static int changedLater(int mode) {
    int old = cell * cell;
    cell++;
    if (mode == 0) return old;
    int sum = 0;
    for (int i = 0; i < 100; i++) sum += sum << 1 ^ mode;
    return sum;
  }
  public static void main(String[] args) {
    for (int m = 0; m < 9; m++) {
      System.out.println(cheapExits(3, 5, m) + " " + bySwitch(3, 5, m) + " " + usedInLoop(3, 5, 5 * m) + " " + changedLater(m % 2));
    }
  }
})";

const std::vector<std::string> sinkingEntries{"cheapExits", "bySwitch", "usedInLoop", "changedLater"};

TEST_CASE("a costly value that only cheap exits use leaves the worst path") {
  const Optimized with(sinkingSource, sinkingEntries, {"--max-code-size", "20k", "--disable", "unroll"});
  const Optimized without(sinkingSource, sinkingEntries,
                          {"--max-code-size", "20k", "--disable", "unroll", "--disable", "rematerialize"});
  CHECK(with.printedAfter() == with.printedBefore());

  constexpr std::uint64_t cyclesOfImul = 19;
  CHECK(with.applied("rematerialize", "Main.cheapExits"));
  CHECK(with.bound("Main.cheapExits") + 3 * cyclesOfImul <= without.bound("Main.cheapExits"));
  CHECK(with.count("Main.cheapExits", Opcode::imul) == 6);
  CHECK(without.count("Main.cheapExits", Opcode::imul) == 3);
  CHECK_FALSE(without.applied("rematerialize", "Main.cheapExits"));

  // A phi uses its value in the predecessor.
  CHECK(with.bound("Main.bySwitch") + 2 * cyclesOfImul <= without.bound("Main.bySwitch"));
  // Work never moves into a loop, and a load stays before the store that changes it.
  CHECK(with.countInLoops("Main.usedInLoop", Opcode::imul) == 0);
  CHECK(with.bound("Main.changedLater") + cyclesOfImul / 2 <= without.bound("Main.changedLater"));
}

}  // namespace
}  // namespace jopt::test
