#include <catch2/catch.hpp>

#include "report/json.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

const Words stepOfMeter{"--entry", "meter.Meter.step"};
const Words meterWithFacts{"meter.jar", "--entry",      "meter.Meter.step", "--source-path",
                           "src",       "--flow-facts", "meter.facts"};

Outcome amongReleasedFiles(const std::string& command, const Words& words, const Words& more = {}) {
  return runJopt(joined(joined({command}, words), more), sourceFolder() / "tests/released");
}

Json reportOf(const std::string& command, const Words& words, const Words& more = {}) {
  const Outcome outcome = amongReleasedFiles(command, words, joined(more, {"--json", "-"}));
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return Json::parse(outcome.out);
}

}  // namespace

TEST_CASE("a jar that the release optimized keeps its facts, its origins and its result", "[released]") {
  const Json entry = reportOf("wcet", {"fast.jar"}, stepOfMeter)["entries"][0];
  CHECK(entry["bound"] <= 8366);
  CHECK_THAT(entry["assumptions"].dump(), Contains("Meter.java:26") && Contains("meter.facts:"));
  CHECK_THAT(entry["lines"].dump(), Contains("meter.Meter.bits"));
  CHECK_THAT(entry["methods"].dump(), !Contains("meter.Meter.bits"));
  CHECK(reportOf("run", {"fast.jar"}, stepOfMeter)["entries"][0]["max_own_cycles"] <= entry["bound"]);

  const ScratchFolder folder;
  const std::string again = folder / "again.jar";
  reportOf("optimize", {"fast.jar", "--keep", "meter.Meter.check", "-o", again}, stepOfMeter);
  CHECK(amongReleasedFiles("compare", {"meter.jar", again, "--entry", "meter.Meter.check"}).status == 0);
}

TEST_CASE("flow facts and targets of the release give bounds", "[released]") {
  const Json report = reportOf("wcet", meterWithFacts);
  CHECK_THAT(report["entries"][0]["assumptions"].dump(), Contains("meter.facts:4, 5"));
  CHECK(reportOf("wcet", meterWithFacts, {"--target", "whole_target.xml"})["entries"] == report["entries"]);
  const Json board = reportOf("wcet", meterWithFacts, {"--target", "board.xml"});
  CHECK(board["clock_hertz"] == 60'000'000);
  CHECK(board["entries"][0]["bound"] > report["entries"][0]["bound"]);
}

TEST_CASE("a profile of the release fits every method", "[released]") {
  const Outcome graph = amongReleasedFiles("graph", {"meter.jar", "--profile", "profile.json", "-o", "-"});
  CHECK(graph.err.empty());
  CHECK_THAT(graph.out, Contains("meter.Meter.bits\\n15 calls"));
  const ScratchFolder folder;
  const Json entry = reportOf(
      "optimize", meterWithFacts,
      {"--profile", "profile.json", "--objective", "average", "-o", folder / "fast.jar"})["entries"][0];
  CHECK(entry["bound"] < entry["bound_before"]);
}

TEST_CASE("a certificate of the release is checked, and stands unless its bound was too low", "[released]") {
  CHECK_THAT(amongReleasedFiles("check", {"meter.certificate"}).out, Contains("at most 66747 cycles"));
  // The release did not count the mend of division.
  const Outcome corrected = amongReleasedFiles("check", {"meter.certificate", "meter.jar"});
  CHECK(corrected.status == 1);
  CHECK_THAT(corrected.err, Contains("jopt 0.1.0 found 66747 cycles"));
  CHECK_THAT(amongReleasedFiles("check", {"fast.certificate", "fast.jar"}).out, Contains("no higher bound"));
}

TEST_CASE("a report of the release serves as a baseline, and its batch file runs", "[released]") {
  const Json change = reportOf("wcet", meterWithFacts,
                               {"--baseline", "report.json", "--tolerance", "1%"})["baseline"]["changes"][0];
  CHECK(change["before"] == 66747);
  CHECK_THAT(change["causes"].dump(), Contains("meter.Meter.scaled") && !Contains("meter.Meter.bits"));
  CHECK(reportOf("batch", {"jobs.xml"})["jobs"].size() == 3);
}

}  // namespace jopt::test
