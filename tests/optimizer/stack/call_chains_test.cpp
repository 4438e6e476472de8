#include "optimizer/stack/call_chains.h"

#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "tests/support/bounding.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

TEST_CASE("depths that are raised step by step are those that are solved at once") {
  constexpr int count = 12;
  std::string source =
      "package t; public class Main { static volatile int in; static int own() { return in; }\n";
  for (int i = 0; i < count; ++i) {
    const std::string callee = 2 * i + 2 < count ? fmt::format("m{}() + m{}()", 2 * i + 1, 2 * i + 2) : "in";
    source += fmt::format("static int m{}() {{ return own() + {}; }}\n", i, callee);
  }
  source.replace(source.find("own() +"), 0, "m11() + ");
  BoundedProgram bounded(compileJava({{"t/Main.java", source + "}"}}));
  std::vector<const Method*> methods(count);
  for (int i = 0; i < count; ++i) methods[i] = &methodOf(bounded.program, fmt::format("t.Main.m{}", i));
  const Usage usage{.entries = {methods[0]->ref()}};
  const Context context(bounded.program, bounded.target, usage);
  InputDepths inputs(context);

  int finiteChanges = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    CallChains stepwise(context, inputs, 10);
    std::vector<std::pair<const Method*, FrameUse>> added;
    for (int step = 0; step < 12; ++step) {
      const unsigned caller = random() % (count - 1);
      FrameUse frame = inputs.frameOf(*methods[caller]);
      frame.words += random() % 30;
      // Most new calls lead down, and the others may close a recursion.
      const unsigned callee =
          random() % 8 == 0 ? random() % count : caller + 1 + random() % (count - 1 - caller);
      const auto invoke =
          std::ranges::find(frame.code->instructions, Opcode::invokestatic, &Instruction::opcode);
      frame.calls.push_back({static_cast<InstructionIndex>(invoke - frame.code->instructions.begin()),
                             methods[callee], frame.words});
      const StackDepth before = stepwise.below(methods[0]);
      stepwise.add(*methods[caller], frame);
      added.emplace_back(methods[caller], frame);
      if (stepwise.below(methods[0]) > before && stepwise.below(methods[0]) < unknownDepth) ++finiteChanges;

      CallChains atOnce(context, inputs, 10);
      for (const auto& [method, use] : added) atOnce.add(*method, use);
      for (const Method* method : methods) {
        CHECK(std::min(stepwise.below(method), unknownDepth) == std::min(atOnce.below(method), unknownDepth));
        CHECK(std::min(stepwise.around(*method), unknownDepth) ==
              std::min(atOnce.around(*method), unknownDepth));
      }
    }
  }
  CHECK(finiteChanges > 20);
}

}  // namespace
}  // namespace jopt::test
