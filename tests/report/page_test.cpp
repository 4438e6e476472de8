#include <unistd.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "report/json.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

std::string percentDecoded(const std::string& text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '%' ? 3 : 1) {
    decoded += text[i] == '%' ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
  }
  return decoded;
}

/// Runs jopt, opens its page in Chromium, and gives what drive_page.js saw after a click on `frame`, with
/// jopt's JSON as `report`.
Json seenInBrowser(const Words& command, const std::string& frame) {
  const ScratchFolder folder;
  const std::string report =
      outputOfJopt(joined(command, {"--html", "page.html", "--json", "-"}), folder.path());
  const std::string driver = readFile(sourceFolder() / "tests/report/drive_page.js");
  const std::string page =
      folder.write("driven.html", readFile(folder / "page.html") + "<script>" + driver + "</script>");

  Words chromium{"timeout",
                 "120",
                 "chromium",
                 "--headless",
                 "--disable-gpu",
                 "--disable-quic",
                 "--no-first-run",
                 "--disable-background-networking",
                 "--disable-component-update",
                 "--disable-sync",
                 "--host-resolver-rules=MAP * ~NOTFOUND",
                 "--user-data-dir=" + (folder / "profile").string(),
                 "--enable-logging=stderr",
                 "--dump-dom",
                 "file://" + page + "#" + frame};
  if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
  const Outcome outcome = runProcess(chromium);
  REQUIRE(outcome.status == 0);
  REQUIRE_THAT(outcome.err, !Contains(":CONSOLE"));

  const std::size_t title = outcome.out.find("<title>") + 7;
  Json seen = Json::parse(percentDecoded(outcome.out.substr(title, outcome.out.find("</title>") - title)));
  seen["report"] = Json::parse(report);
  return seen;
}

}  // namespace

TEST_CASE("the page leads from the flame graph to a source line, sorts the decisions, and adds up") {
  const ScratchFolder folder;
  outputOfJopt(onDemo("run", {"--write-profile", folder / "profile.json"}));
  const Json seen = seenInBrowser(
      onDemo("optimize", {"-o", "fast.jar", "--profile", folder / "profile.json"}), "Battery.boost");
  const Json& entry = seen["report"]["entries"][0];

  CHECK_THAT(seen["line"], Contains("while (millivolts < MILLIVOLTS[level])"));
  CHECK(seen["edgesOnPath"] > 0);
  CHECK(seen["flames"][0] == entry["bound_before"]);
  CHECK(seen["flames"][1] == entry["bound"]);
  CHECK(seen["overfull"] == 0);
  for (const char* view : {"tree", "methods", "source", "bytecode"}) CHECK(seen[view] == entry["bound"]);
  CHECK(seen["observedCalls"] == 400);

  const std::vector<std::int64_t> descending = seen["gains"][0];
  const std::vector<std::int64_t> ascending = seen["gains"][1];
  REQUIRE_FALSE(descending.empty());
  CHECK(std::ranges::is_sorted(descending, std::greater()));
  CHECK(std::ranges::is_sorted(ascending));
  CHECK(ascending.front() < descending.front());
}

TEST_CASE("names and source stay text in the page") {
  const std::string line = R"(x = 1; /* </script><script>console.error("out")</script> <!-- &amp; '\ */ })";
  const CompiledJava program =
      compileJava({{"t/Odd.java", "package t; public class Odd { int x; public Odd() {\n" + line + "\n}"}});
  const Json seen = seenInBrowser(
      {"wcet", program.classes, "--source-path", program.sources, "--entry", "t.Odd.<init>"}, "Odd.");
  CHECK(seen["scripts"] == 3);
  CHECK(seen["report"]["entries"][0]["method"] == "t.Odd.<init>");
  CHECK_THAT(seen["sourceText"], Contains(line));
}

TEST_CASE("the page of a run shows what was observed beside the bound") {
  const Json seen = seenInBrowser(onDemo("run"), "Mixer.drive");
  CHECK(seen["observedCalls"] == 400);
  CHECK(seen["cards"][0] == "Bound");
  CHECK(seen["cards"][1] == "Observed maximum");
}

}  // namespace jopt::test
