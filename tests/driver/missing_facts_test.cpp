#include <catch2/catch.hpp>

#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {
namespace {

using Catch::Matchers::Contains;

const CompiledJava& unboundedProgram() {
  static const CompiledJava compiled = compileJava({{"Main.java", R"(public class Main {
  static volatile int size = 7, mode;
  static int sum;
  static int depth(int n) { return n <= 0 ? 0 : 1 + depth(n - 1); }
  static int report() {
    for (int i = 0; i < size; i++) sum++;
    return depth(size - 4);
  }
  static int step() {
    if (mode == 0) {
      return report();
    }
    return 0;
  }
  static void root() {
    for (int r = 1 << 15; r != 0; r >>= 1) sum++; // @WCA loop = 15
  }
  interface Unit { int read(); }
  static class Fast implements Unit { public int read() { return 1; } }
  static class Slow implements Unit { public int read() { return report(); } }
  static volatile Unit unit = mode == 0 ? new Slow() : new Fast();
  static int poll() {
    return unit.read();
  }
  public static void main(String[] args) { step(); root(); poll(); }
})"}});
  return compiled;
}

class Project : public ScratchFolder {
 public:
  Outcome jopt(const std::string& command, const std::string& entry, const Words& options = {},
               const std::string& facts = "") const {
    write("f.facts", facts);
    return runJopt(joined({command, input, "--main", "Main", "--entry", entry, "--source-path",
                           unboundedProgram().sources, "--flow-facts", "f.facts"},
                          options),
                   path());
  }

  std::string input = unboundedProgram().classes;
};

TEST_CASE("places without a bound come with their callers, and with a fact that settles them all",
          "[missing-facts]") {
  const Project project;
  const Outcome stuck = project.jopt("wcet", "step");
  CHECK(stuck.status == 3);
  CHECK_THAT(stuck.err, Contains("By way of Main.step (Main.java:11):\n    Main.java:6: the loop"));
  CHECK(project.jopt("wcet", "step", {}, "Main.step()I line 11: never").status == 0);
}

TEST_CASE("suggested facts count for nothing until their comment signs are removed", "[missing-facts]") {
  const Project project;
  CHECK(project.jopt("wcet", "step", {"--suggest-facts", "s.facts"}).status == 3);
  CHECK_THAT(readFile(project / "s.facts"), Contains("\n# Main.report()I loop 1: loop <= N\n") &&
                                                Contains("\n# Main.step()I line 11: never\n"));
  CHECK(project.jopt("wcet", "step", {}, readFile(project / "s.facts")).status == 3);

  outputOfJopt({"run", project.input, "--main", "Main", "--write-profile", project / "p.json"});
  CHECK(project.jopt("wcet", "step", {"--suggest-facts", "s.facts", "--profile", "p.json"}).status == 3);
  std::string facts = readFile(project / "s.facts");
  CHECK_THAT(facts,
             Contains("loop <= 7   // observed, not proved") && Contains("recursion <= 4   // observed"));
  for (const char* line : {"# Main.report()I loop", "# Main.depth"}) facts.erase(facts.find(line), 2);
  CHECK(project.jopt("run", "step", {}, facts).status == 0);
  CHECK(project.jopt("wcet", "step", {"--suggest-facts", "s.facts"}, facts).status == 0);
  CHECK_THAT(readFile(project / "s.facts"), Contains("Each place has a bound."));

  project.write("s.facts", facts);
  CHECK_THAT(project.jopt("wcet", "step", {"--suggest-facts", "s.facts"}).err, Contains("is filled in"));
  CHECK(readFile(project / "s.facts") == facts);
}

TEST_CASE("a file corrects an annotation, and draws a warning where it has no effect", "[missing-facts]") {
  Project project;
  CHECK(project.jopt("wcet", "root").status == 2);
  const Outcome corrected = project.jopt("wcet", "root", {}, "Main.root: loop <= 16\nMain.report: loop <= 9");
  CHECK(corrected.status == 0);
  CHECK_THAT(corrected.err, Contains("2: no effect"));

  REQUIRE(project.jopt("optimize", "root", {"--no-optimize", "**", "-o", "o.jar"}, "Main.root: loop <= 16")
              .status == 0);
  project.input = "o.jar";
  CHECK_THAT(project.jopt("wcet", "root", {}, "Main.root: loop <= 20").err, Contains("f.facts:1: ignored"));
}

TEST_CASE("stated receivers bound a call, outlast optimizing, and are checked in a run", "[missing-facts]") {
  Project project;
  const std::string fact = "Main.poll line 23: receiver in Fast";
  CHECK(project.jopt("wcet", "poll").status == 3);
  CHECK_THAT(project.jopt("wcet", "poll", {}, "Main.poll line 23: receiver in Unit").err,
             Contains("no instances of its own"));
  CHECK_THAT(project.jopt("wcet", "poll", {}, "Main.poll line 23: receiver in Main").err,
             Contains("it has 0"));
  REQUIRE(project.jopt("optimize", "poll", {"-o", "o.jar"}, fact).status == 0);
  project.input = "o.jar";
  CHECK(project.jopt("wcet", "poll").status == 0);
  const Outcome run = project.jopt("run", "poll");
  CHECK(run.status == 1);
  CHECK_THAT(run.err, Contains("f.facts:1: the receiver was a Main$Slow"));
}

TEST_CASE("a fact in the target holds only of the code that it names", "[missing-facts]") {
  const Project project;
  const auto boundWith = [&](const std::string& code) {
    project.write("board.xml",
                  R"(<target extends="jop"><fact line="Main.root()V: loop = 16" )" + code + "/></target>");
    return project.jopt("wcet", "root", {"--target", "board.xml"});
  };
  const std::string warning = boundWith("").err;
  REQUIRE_THAT(warning, Contains("add code="));
  CHECK(boundWith(warning.substr(warning.find("code="), 23)).status == 0);
  CHECK(boundWith(R"(code="0123456789abcdef")").status == 2);
}

}  // namespace
}  // namespace jopt::test
