#include <catch2/catch.hpp>

#include "optimizer/goals/worst_case.h"
#include "optimizer/queue/first_versions.h"
#include "tests/support/bounding.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

TEST_CASE("with local loop bounds and no cache misses, the longest path is the bound") {
  const CompiledJava java = compileJava({{"t/Main.java", R"(package t;
public class Main {
  static volatile int in;
  static int leaf(int x) { return in > x ? x * x : x + 1; }
  static int search(int x) {
    while (in != 0) { // @WCA loop<=7
      if (in == 3) return leaf(x) * leaf(in);
      if (in == 4) continue;
      x += leaf(in);
    }
    return x;
  }
  public static int step(int x) {
    do { // @WCA loop<=5
      if (in > 0) x = search(in); else x *= leaf(in);
      for (int i = in; i < in; i++) x ^= i; // @WCA loop<=9
    } while (in < x);
    return x;
  }
})"}});
  BoundedProgram bounded(java, {.settings = {"cache-policy=ideal"}});
  const Method& step = methodOf(bounded.program, "t.Main.step");
  const Usage usage{.entries = {step.ref()}};
  const std::vector<EntryBound> bounds = boundEntries(bounded.program, bounded.target, usage);

  const Context context(bounded.program, bounded.target, usage);
  DecisionLog log;
  OptimizerResult result;
  const MethodTable table(bounded.program, context, firstVersions(context, {}, bounds, {}, log, result));
  WorstCaseSteering steering(table, context, {{*table.idOf(step), 1}});
  const std::uint64_t invoke = *bounded.target.cycles(static_cast<MachineOpcode>(Opcode::invokestatic));
  CHECK(static_cast<std::uint64_t>(steering.estimate(0)) + invoke == bounds[0].bound);
}

}  // namespace
}  // namespace jopt::test
