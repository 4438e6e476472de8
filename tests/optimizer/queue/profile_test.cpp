#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

TEST_CASE("a profile makes a hot private method faster, and leaves one that never ran small") {
  const JavaSources sources{{"t/Main.java", R"(package t;
public class Main {
  static volatile int result;
  int salt = 1;
  private int hot(int total) {
    for (int i = 0; i < 100; i++) total += (total & 1023) / 8 ^ salt;
    return total;
  }
  private int cold(int total) {
    for (int i = 0; i < 100; i++) total += (total & 1023) / 7 ^ salt;
    return total;
  }
  int twice(int seed) { return seed == 77 ? cold(seed) : hot(seed) ^ hot(~seed); }
  public static void main(String[] args) { result = new Main().twice(result); }
})"}};
  const ScratchFolder scratch;
  const std::string profile = scratch / "run.profile";
  REQUIRE(
      runJopt({"run", compileJava(sources).classes, "--main", "t.Main", "--write-profile", profile}).status ==
      0);
  const Optimized program(sources, {}, {"--profile", profile, "--max-code-size", "130%"});
  CHECK(program.applied("expand", "Main.hot"));
  CHECK_FALSE(program.applied("expand", "Main.cold"));
}

}  // namespace
}  // namespace jopt::test
