#include <catch2/catch.hpp>

#include "driver/cli/arguments.h"
#include "report/json.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

/// The folders of a build with JOP's Makefile.
void layOutJopProject(const ScratchFolder& folder) {
  create_directories(folder / "dist");
  copy(compiledDemo().classes, folder / "dist/classes.unopt", std::filesystem::copy_options::recursive);
  copy(compiledDemo().sources, folder / "src", std::filesystem::copy_options::recursive);
}

std::string demoBoundOf(const std::filesystem::path& classes, const Words& options = {}) {
  const Words words{"wcet",     classes,         "--main=app.Main",     "--entry=app.Control.step",
                    "--json=-", "--source-path", compiledDemo().sources};
  return Json::parse(outputOfJopt(joined(words, options)))["entries"][0]["bound"].dump();
}

}  // namespace

TEST_CASE("jcopter and wca take the Makefile's command lines, and leave their results where it looks") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  const std::string steering = GENERATE("--no-use-wca", "--use-wca");
  const Outcome jcopter =
      runJopt(splitAt("jcopter -c dist/classes.unopt -o dist --classdir dist/classes " + steering +
                          " --wca-target app.Control.step --inline.exclude-wca-targets true --use-dfa no "
                          "--callstring-length 0"
                          " --sp absent:src --dump-callgraph merged --dump-jvm-callgraph off -O 2 app/Main",
                      ' '),
              folder.path());
  INFO(jcopter.err);
  REQUIRE(jcopter.status == 0);
  CHECK_THAT(jcopter.err, Contains("note: ") && Contains("--dump-callgraph"));
  const std::string bound = demoBoundOf(folder / "dist/classes");
  CHECK(std::stoi(bound) < std::stoi(demoBoundOf(folder / "dist/classes.unopt")));

  const Words wca = splitAt(
      "wca --classpath dist/classes --sp src --target-method app.Control.step -o wcet/${projectname} "
      "--use-dfa no "
      "--uppaal no --uppaal-verifier verifyta --callstring-length 0 --result-file results.csv "
      "--results-append "
      "--results-performance false app/Main",
      ' ');
  CHECK_THAT(outputOfJopt(wca, folder.path()), Contains("wcet: " + bound + " (local: "));
  outputOfJopt(wca, folder.path());
  const Words rows = splitAt(readFile(folder / "results.csv"), '\n');
  REQUIRE(rows.size() == 2);
  CHECK_THAT(rows[1],
             Catch::StartsWith("wcet;ipet;" + bound + ";") && Contains(";FIFO_VARBLOCK_CACHE;1024;16;"));
  CHECK(exists(folder / "wcet/app.Main_app.Control.step/report/index.html"));
}

TEST_CASE("jcopter needs no target unless it is told to use one") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  const Words words{"jcopter", "-c", "dist/classes.unopt", "-o", "dist", "app/Main"};
  CHECK(runJopt(words, folder.path()).status == 0);
  CHECK(exists(folder / "dist/classes/app/Main.class"));
  CHECK(runJopt(joined(words, {"--use-wca"}), folder.path()).status == 2);
}

TEST_CASE("wca's description of the processor becomes the target's") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  folder.write("board.properties",
               "# The slow board\r\njop.jop-rws = 9\r\njop.jop-wws: 5\r\nreport-generation=no\r\n");
  const std::string bound = demoBoundOf(
      folder / "dist/classes.unopt",
      {"--set=read-wait=3", "--set=write-wait=5", "--set=cache-bytes=2048", "--set=cache-blocks=4"});
  CHECK_THAT(outputOfJopt(splitAt("wca @board.properties -c dist/classes.unopt -sp src --jop.jop-rws 3 "
                                  "--jop.cache-size-words 512 --jop.cache-blocks 4 "
                                  "--target-method app.Control.step -- app.Main",
                                  ' '),
                          folder.path()),
             Contains("wcet: " + bound + " "));
}

TEST_CASE("an option of JCopter or WCA that cannot be honoured is an error") {
  const std::string option = GENERATE("--uppaal yes", "--jop.jop-cmp", "--arch jamuth", "--assume-reflection",
                                      "--jop.cache-impl FIFO_CACHE", "--ipet-cache-approx ALWAYS_HIT");
  const Outcome outcome = runJopt(splitAt("wca " + option + " app.Main", ' '));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("cannot honour"));
}

}  // namespace jopt::test
