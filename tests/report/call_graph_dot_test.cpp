#include "report/call_graph_dot.h"

#include <catch2/catch.hpp>

#include "report/json.h"
#include "report/numbers.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

/// One call, with its children at the sites 0, 1 and so on.
PathNode callOf(std::string_view name, std::uint64_t cycles, std::vector<PathNode> children = {},
                std::uint64_t words = 0) {
  PathNode node{.method = {Symbol("T"), Symbol(name), Symbol("()V")},
                .calls = 1,
                .self = {cycles},
                .total = {cycles},
                .selfAllocatedWords = words,
                .totalAllocatedWords = words,
                .children = std::move(children)};
  InstructionIndex site = 0;
  for (PathNode& child : node.children) {
    child.site = site++;
    node.total += child.total;
    node.totalAllocatedWords += child.totalAllocatedWords;
  }
  return node;
}

std::string dotOfTree(const CallTree& tree, const GraphStyle& style = {}) {
  return callGraphDot({Program(), Target::load("jop"), Deadlines()}, {tree}, style);
}

std::string svgOfDot(const std::string& dot) {
  const ScratchFolder folder;
  Outcome outcome = runProcess({"dot", "-Tsvg", folder.write("graph.dot", dot)});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, !Contains("Warning") && !Contains("Error"));
  return std::move(outcome.out);
}

}  // namespace

TEST_CASE("parallel edges collapse into one with their sum, unless each site is asked for") {
  const CallTree tree{callOf("a", 1, {callOf("b", 10), callOf("b", 20)}), 7};
  CHECK_THAT(dotOfTree(tree), Contains(R"("T.a()V" -> "T.b()V" [label="2 calls\n30 cycles")") &&
                                  Contains(R"(analysis slack\n7 cycles)"));
  CHECK_THAT(dotOfTree(tree, {.edgeForEachSite = true}),
             Contains(R"([label="1 call\n10 cycles")") && Contains(R"([label="1 call\n20 cycles")"));
}

TEST_CASE("a cost under recursion or under two callers is counted once") {
  const PathNode recursion = callOf("r", 10, {callOf("r", 10, {callOf("r", 10, {callOf("leaf", 100)})})});
  CHECK_THAT(dotOfTree({callOf("a", 1, {recursion, callOf("leaf", 100)})}),
             Contains(R"(T.a\n1 call\n231 cycles (1 self))") &&
                 Contains(R"(T.r\n3 calls\n130 cycles (30 self))") &&
                 Contains(R"("T.r()V" -> "T.r()V" [label="2 calls\n120 cycles")") &&
                 Contains(R"(T.leaf\n2 calls\n200 cycles)"));
}

TEST_CASE("cheap leaves are pruned until none is left") {
  const CallTree tree{
      callOf("a", 50, {callOf("b", 2, {callOf("c", 3)}), callOf("d", 5, {callOf("e", 40, {}, 4)})})};
  CHECK_THAT(dotOfTree(tree, {.threshold = 3}), Contains("T.b") && !Contains("T.c"));
  CHECK_THAT(dotOfTree(tree, {.thresholdHundredthsOfPercent = 500}), !Contains("T.b") && Contains("T.e"));
  CHECK_THAT(dotOfTree(tree, {.measure = GraphStyle::Measure::AllocatedWords}),
             !Contains("T.b") && Contains("T.d") && Contains("4 words allocated"));
}

TEST_CASE("names stay text in a graph") {
  CHECK_THAT(svgOfDot(dotOfTree({callOf("<init>", 1, {callOf(R"(a"b\N&lt;)", 1)})})),
             Contains(">T.&lt;init&gt;</text>") && Contains(R"(>T.a&quot;b\N&amp;lt;</text>)"));
}

TEST_CASE("graph draws the worst-case path or a profile") {
  const Json entry = Json::parse(outputOfJopt(onDemo("wcet", {"--json", "-"})))["entries"][0];
  const std::uint64_t onPath = entry["bound"].get<std::uint64_t>() - entry["slack"].get<std::uint64_t>();
  CHECK_THAT(svgOfDot(outputOfJopt(onDemo("graph", {"-o", "-"}))),
             Contains(">" + withSeparators(onPath) + " cycles"));

  const ScratchFolder folder;
  outputOfJopt(onDemo("run", {"--write-profile", folder / "profile.json"}));
  CHECK_THAT(svgOfDot(outputOfJopt(onDemo("graph", {"--profile", folder / "profile.json", "-o", "-"}))),
             Contains(">400 calls") && Contains("app.Mixer.stop"));
}

}  // namespace jopt::test
