#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

TEST_CASE("indices that differ only above JOP's 23 bits are one element") {
  const std::string entry = GENERATE("movedLoad", "removedStore", "reusedLoad");
  static const Optimized program(R"(package t;
public class Main {
  static final int FAR = 1 << 23;
  static int[] cells = {41, 0}, blanks = {0, 0};
  static volatile int zero;
  static int movedLoad() { int[] a = cells; int i = zero, old = a[i]; a[i + FAR] = 60; return old; }
  static int removedStore() {
    int[] a = blanks;
    int i = zero, first = a[i - FAR];
    a[i] = 7;
    a[i] = 41;
    int second = a[i - FAR];
    a[i] = 60;
    return first + second;
  }
  static int reusedLoad() { int[] a = blanks; int i = zero, old = a[i]; a[i + FAR] = 41; return old + a[i]; }
  public static void main(String[] args) { movedLoad(); removedStore(); reusedLoad(); }
})",
                                 {"movedLoad", "removedStore", "reusedLoad"});
  const Outcome run = runJopt({"run", program.output(), "--entry", "t.Main." + entry, "--json", "-"});
  CHECK(nlohmann::json::parse(run.out).at("result") == 41);
}

}  // namespace
}  // namespace jopt::test
