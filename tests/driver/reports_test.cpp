#include <algorithm>
#include <catch2/catch.hpp>
#include <sstream>

#include "report/json.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/optimized.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

Json demoReport(const std::string& command, const Words& options = {}) {
  return Json::parse(outputOfJopt(onDemo(command, joined({"--json", "-"}, options))));
}

std::uint64_t cyclesInRows(const Json& rows) {
  std::uint64_t cycles = 0;
  for (const Json& row : rows) cycles += row["cycles"].get<std::uint64_t>();
  return cycles;
}

std::uint64_t cyclesInSummaryTable(const std::string& summary) {
  std::istringstream lines(summary.substr(summary.find("Costliest methods")));
  std::string line;
  std::getline(lines, line);
  std::uint64_t cycles = 0;
  while (std::getline(lines, line) && !line.empty()) {
    std::erase(line, ',');
    cycles += std::stoull(line.substr(line.find("  ")));
  }
  return cycles;
}

}  // namespace

TEST_CASE("the parts of a bound add up to it, in JSON and in the summary") {
  const ScratchFolder folder;
  const std::string command = GENERATE("wcet", "optimize");
  const Words output = command == "wcet" ? Words() : Words{"-o", folder / "fast.jar"};
  const std::string summary =
      outputOfJopt(onDemo(command, joined({"--json", folder / "report.json"}, output)));
  const Json report = Json::parse(readFile(folder / "report.json"));
  const Json& entry = report["entries"][0];
  const std::uint64_t bound = entry["bound"];
  const std::uint64_t slack = entry["slack"];

  CHECK(report["format"] == 1);
  CHECK(entry["method"] == "app.Control.step");
  CHECK(cyclesInRows(entry["methods"]) + slack == bound);
  CHECK(cyclesInRows(entry["lines"]) + slack == bound);
  CHECK(cyclesInSummaryTable(summary) == bound);
  CHECK(std::ranges::count(summary, '\n') <= 40);
}

TEST_CASE("the inlined copies of a loop are told apart by the method that they are in") {
  const Optimized program(R"(package t;
public class Main {
  static int sum(int n, int x) { for (int i = 0; i < n; i++) x = x << 1 ^ i; return x; } // @WCA loop<=9
  static int step(int n) { return sum(n, 1); }
  public static void main(String[] args) { System.out.println(step(args.length)); }
})",
                          {"step"});
  const Json report =
      Json::parse(outputOfJopt({"wcet", program.output(), "--entry", "t.Main.step", "--json", "-"}));
  CHECK(report["entries"][0]["loops"][0]["method"] == "t.Main.sum");
  CHECK(report["entries"][0]["loops"][0]["in"] == "t.Main.step");
}

TEST_CASE("a deadline is met to the cycle, with the reload of the caller") {
  const Json entry = demoReport("wcet")["entries"][0];
  const std::uint64_t bound = entry["bound_with_reload"];
  CHECK(bound == entry["bound"].get<std::uint64_t>() + entry["caller_reload"].get<std::uint64_t>());
  CHECK(entry["caller_reload"] > 0);
  CHECK(runJopt(onDemo("wcet", {"--deadline", std::to_string(bound)})).status == 0);

  const Outcome missed = runJopt(onDemo("wcet", {"--deadline", std::to_string(bound - 1), "--json", "-"}));
  CHECK(missed.status == 1);
  CHECK_THAT(missed.err, Contains("app.Control.step misses its deadline"));
  CHECK(Json::parse(missed.out)["entries"][0]["deadline"] == bound - 1);

  const Json own =
      demoReport("wcet", {"--deadline", "app.Control.step=2ms", "--deadline", "1", "--set", "clock=50MHz"});
  CHECK(own["entries"][0]["deadline"] == 100000);
}

TEST_CASE("optimize reports what wcet finds in its output, and explains its decisions") {
  const ScratchFolder folder;
  const std::string text = outputOfJopt(
      onDemo("optimize", {"-o", "fast.jar", "--json", "report.json", "--explain", "app.Fixed.times"}),
      folder.path());
  const Json report = Json::parse(readFile(folder / "report.json"));
  const Json again = Json::parse(outputOfJopt(
      {"wcet", folder / "fast.jar", "--main", "app.Main", "--entry", "app.Control.step", "--json", "-"}));

  CHECK(report["entries"][0]["bound"] < report["entries"][0]["bound_before"]);
  CHECK(report["entries"][0]["bound"] == again["entries"][0]["bound"]);
  CHECK(report["code_size"]["after"] <= report["code_size"]["limit"]);
  CHECK(report["code_size"]["after"] == again["code_bytes"]);
  REQUIRE_FALSE(report["decisions"].empty());
  for (const Json& decision : report["decisions"]) CHECK_FALSE(decision["reason"].get<std::string>().empty());
  CHECK_THAT(text, Contains("Decisions about app.Fixed.times") && Contains("inline"));
}

TEST_CASE("a failed optimize leaves the output as it was") {
  const ScratchFolder folder;
  const std::filesystem::path output = folder.write("fast.jar", "earlier");
  const std::string demand = GENERATE("--deadline=10", "--max-code-size=10");
  CHECK(runJopt(onDemo("optimize", {"-o", output, demand})).status == 1);
  CHECK(readFile(output) == "earlier");
}

TEST_CASE("a baseline shows the causes of a change, and fails past the tolerance") {
  const ScratchFolder folder;
  const std::string baseline = folder.write("baseline.json", toText(demoReport("wcet")));
  const Words slower{"--baseline", baseline, "--set", "read-wait=2"};

  const Json change = demoReport("wcet", slower)["baseline"]["changes"][0];
  const auto riseOf = [](const Json& row) { return row["after"].get<int>() - row["before"].get<int>(); };
  int causes = 0;
  for (const Json& cause : change["causes"]) causes += riseOf(cause);
  CHECK(riseOf(change) > 0);
  CHECK(causes == riseOf(change));

  const auto statusWith = [&](const Words& options) {
    return runJopt(onDemo("wcet", joined(slower, options))).status;
  };
  CHECK(statusWith({"--tolerance", "50%"}) == 0);
  CHECK(statusWith({"--tolerance", std::to_string(riseOf(change))}) == 0);
  CHECK(statusWith({"--tolerance", std::to_string(riseOf(change) - 1)}) == 1);

  const std::string recorded = readFile(baseline);
  CHECK(statusWith({"--tolerance", "0%", "--json", baseline}) == 1);
  CHECK(readFile(baseline) == recorded);

  folder.write("baseline.json", "{\"format\": 1}");
  CHECK(statusWith({}) == 2);
}

}  // namespace jopt::test
