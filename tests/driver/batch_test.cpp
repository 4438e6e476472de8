#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "driver/commands/job_file.h"
#include "report/batch_summary.h"
#include "report/json.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

/// A job for each of 100 jars, of which 142.jar is broken.
std::filesystem::path writeHundredJobs(const ScratchFolder& folder, const std::string& moreJobs = "") {
  const CompiledJava small = compileJava({{"t/Small.java", R"(package t;
    public class Small {
      static int twice(int x) { return 2 * x; }
      public static int f(int x) { return twice(x) + 1; }
    })"}});
  outputOfJopt({"optimize", small.classes, "--no-optimize", "t.Small", "-o", folder / "small.jar"});
  const std::string jar = readFile(folder / "small.jar");
  for (int i = 100; i < 200; ++i)
    folder.write(fmt::format("in [1]/{}.jar", i), i == 142 ? jar.substr(0, 99) : jar);
  return folder.write("in [1]/jobs.xml", R"(<jobs>
    <defaults><args>--entry t.Small.f</args></defaults>
    <job name="${jar.stem}" command="optimize">
      <vary name="jar" files="*.jar"/>
      <arg>${jar}</arg><arg>-o</arg><arg>../out/${jar}</arg>
    </job>)" + moreJobs + "</jobs>");
}

}  // namespace

TEST_CASE("one broken jar in a batch of 100 stops no other job") {
  const ScratchFolder folder;
  const Outcome outcome = runJopt({"batch", writeHundredJobs(folder), "--json", "-", "--csv",
                                   folder / "a.csv", "--junit", folder / "a.xml"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, Contains("[100/100]") && Contains("1 of 100 jobs failed"));

  const Json jobs = Json::parse(outcome.out)["jobs"];
  REQUIRE(jobs.size() == 100);
  for (int i = 0; i < 100; ++i) {
    const bool isBroken = i == 42;
    CHECK(jobs[i]["name"] == std::to_string(100 + i));
    CHECK(jobs[i]["status"] == (isBroken ? 2 : 0));
    CHECK(jobs[i]["report"].contains("entries") != isBroken);
    CHECK(exists(folder / fmt::format("out/{}.jar", 100 + i)) != isBroken);
  }
  CHECK_THAT(readFile(folder / "a.csv"),
             Contains("\n142,optimize,2,") && Contains("\n199,optimize,0,t.Small.f,"));
  CHECK_THAT(readFile(folder / "a.xml"), Contains(R"(tests="100" failures="1" errors="0")"));
}

TEST_CASE("an interrupted batch leaves only whole outputs") {
  const ScratchFolder folder;
  // It reads a pipe that nobody writes, so the batch cannot end before the signal comes.
  const std::string endless = R"(<job name="endless" command="wcet"><arg>@../pipe</arg></job>)";
  const std::string script = R"(
    mkfifo pipe
    "$0" batch "$1" --json out/summary.json &
    while [ ! -d out ] && kill -0 $!; do sleep 0.01; done
    kill -TERM $!
    wait $!)";
  const Outcome outcome = runProcess(
      {"bash", "-c", script, buildFolder() / "jopt", writeHundredJobs(folder, endless)}, folder.path());

  CHECK(outcome.status == 128 + 15);

  outputOfJopt({"optimize", "small.jar", "--entry", "t.Small.f", "-o", "whole.jar"}, folder.path());
  for (const auto& file : std::filesystem::directory_iterator(folder / "out")) {
    CHECK(file.path().extension() == ".jar");
    CHECK(readFile(file) == readFile(folder / "whole.jar"));
  }
}

TEST_CASE("a batch compares builds, and shows what a witness reached") {
  const ScratchFolder folder;
  folder.write("jobs.xml", fmt::format(R"(<jobs>
    <job name="same" command="compare"><arg>{0}</arg><arg>{0}</arg></job>
    <job name="worst" command="witness">
      <arg>{0}</arg><args>--entry app.Fixed.clamp --budget 10000 -o worst.inputs --json worst.json</args>
    </job></jobs>)",
                                       compiledDemo().classes.string()));
  const std::string rows = outputOfJopt({"batch", "jobs.xml", "--csv", "-"}, folder.path());
  const Json entry = Json::parse(readFile(folder / "worst.json"))["entries"][0];
  CHECK_THAT(rows, Contains("same,compare,0,") &&
                       Contains(fmt::format("worst,witness,0,app.Fixed.clamp,,{},,{},", entry["bound"].dump(),
                                            entry["observed"].dump())));
}

TEST_CASE("a matrix multiplies out, and a job's options override the defaults") {
  const ScratchFolder folder;
  const std::vector<Job> jobs = readJobFile(folder.write("jobs.xml", R"(<jobs>
    <defaults command="wcet"><args>--deadline 1ms --target ${target}</args></defaults>
    <defaults command="run"><arg>--other</arg></defaults>
    <job name="on ${target}" command="wcet">
      <vary name="target"><value>jop</value><value> jvm </value></vary>
      <vary name="wait"><value>1</value><value>3</value></vary>
      <arg>my app.jar</arg><args>--set read-wait=${wait}</args>
    </job>
  </jobs>)"));
  REQUIRE(jobs.size() == 4);
  CHECK(jobs[2].name == "on jvm 1");
  CHECK(jobs[2].line.words == Words{"wcet", "my app.jar", "--set", "read-wait=1"});
  CHECK(jobs[2].line.defaults == Words{"--deadline", "1ms", "--target", "jvm"});

  const std::string overriding = fmt::format(R"(<jobs>
    <defaults><arg>{}</arg><args>--entry app.Fixed.clamp --target jvm</args></defaults>
    <job name="a" command="wcet"><args>--target jop --entry app.Axis.angle</args></job>
  </jobs>)",
                                             compiledDemo().classes.string());
  const Json report =
      Json::parse(outputOfJopt({"batch", folder.write("jobs.xml", overriding), "--json", "-"}));
  CHECK(report["jobs"][0]["report"]["target"] == "jop");
  CHECK(report["jobs"][0]["report"]["entries"].size() == 2);
}

TEST_CASE("a mistake in a batch file is refused with its line") {
  const auto [job, message] = GENERATE(table<std::string, std::string>({
      {R"(<jbo name="a" command="wcet"/>)", "did you mean job?"},
      {R"(<job name="a" comand="wcet"/>)", "did you mean command?"},
      {R"(<job name="a"/>)", "needs a command"},
      {R"(<job name="a" command="wcet">a.jar</job>)", "loose text"},
      {R"(<job name="a" command="wcet"><arg>${x}</arg></job>)", "${x}"},
      {R"(<job name="a" command="wcet"><vary name="x" files="*.jar"/></job>)", "no file matches"},
      {R"(<job name="a" command="batch"/>)", "cannot be a batch"},
      {R"(<job name="a" command="wcet"/><job name="a" command="run"/>)", "two jobs are named a"},
      {R"(<job name="a></job>)", "not well-formed"},
  }));
  const ScratchFolder folder;
  CHECK_THROWS_WITH(readJobFile(folder.write("jobs.xml", "<jobs>\r\n" + job + "\r\n</jobs>")),
                    Contains("jobs.xml:2: ") && Contains(message));
}

TEST_CASE("the names of jobs stay text in CSV and XML") {
  const std::vector<JobOutcome> jobs{
      {"=1+1", "wcet"}, {"a,\"b\"", "wcet"}, {"007", "wcet"}, {"<x>&\x01\xFF", "wcet"}};
  CHECK_THAT(batchCsv(jobs), Contains("\n'=1+1,") && Contains("\n\"a,\"\"b\"\"\",") && Contains("\n'007,"));
  CHECK_THAT(batchJunit(jobs), Contains("name=\"&lt;x&gt;&amp;?\uFFFD\""));
}

}  // namespace jopt::test
