// Whole programs under --target jvm, with the JVM as the oracle.

#include <algorithm>
#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "support/files.h"
#include "tests/support/java.h"
#include "tests/support/paths.h"

namespace jopt::test {
namespace {

Outcome runHarness(const std::vector<std::string>& arguments) {
  const CompiledJava harness = compileJava(sourcesIn("tests/programs/harness"), {"--release", "17"});
  Outcome outcome = runJava(harness.classes, "Harness", arguments);
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome;
}

/// Returns the JSON report.
nlohmann::json optimizeForJvm(const std::filesystem::path& input, const std::filesystem::path& output,
                              std::vector<std::string> options) {
  options.insert(options.begin(), {"optimize", input, "--target", "jvm", "-o", output, "--json", "-"});
  const Outcome outcome = runJopt(options);
  INFO(input << ": " << outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

std::size_t countApplied(const nlohmann::json& report) {
  return std::ranges::count_if(report["decisions"],
                               [](const nlohmann::json& decision) { return decision["applied"] == true; });
}

}  // namespace

TEST_CASE("Each trap keeps its output", "[traps]") {
  const std::set<std::filesystem::path> traps(
      std::filesystem::directory_iterator(sourceFolder() / "tests/programs/traps"), {});
  const ScratchFolder folder;
  std::vector<std::string> compile{"compile", folder.path()};
  compile.insert(compile.end(), traps.begin(), traps.end());
  runHarness(compile);

  const std::map<std::string, std::vector<std::string>> settings{
      {"default", {"--main", "t.Main"}},
      {"roomy", {"--main", "t.Main", "--max-code-size", "300%"}},
      {"library", {"--max-code-size", "300%"}}};
  const auto jarOf = [&](const std::filesystem::path& trap, const std::string& setting) {
    return (folder / trap.filename().string()).string() + "-" + setting + ".jar";
  };
  std::vector<std::string> run{"run", "t.Main"};
  for (const auto& [setting, options] : settings) {
    std::size_t changed = 0;
    for (const std::filesystem::path& trap : traps) {
      run.push_back(jarOf(trap, setting));
      changed +=
          countApplied(optimizeForJvm(folder / trap.filename().string(), run.back(), options)) > 0 ? 1 : 0;
    }
    INFO(setting);
    CHECK(changed >= traps.size() * 3 / 4);
  }
  runHarness(run);
  for (const std::filesystem::path& trap : traps) {
    for (const auto& setting : settings) {
      INFO(jarOf(trap, setting.first));
      CHECK(readFile(jarOf(trap, setting.first) + ".out") == readFile(trap / "expected.txt"));
    }
  }
}

TEST_CASE("Reflection finds in an optimized program what it found before", "[traps]") {
  const CompiledJava compiled =
      compileJava(sourcesIn("tests/programs/reflection"), {"--release", "17", "-g"});
  const ScratchFolder folder;
  CHECK(countApplied(optimizeForJvm(compiled.classes, folder / "out.jar",
                                    {"--main", "t.Main", "--max-code-size", "300%"})) > 0);
  const Outcome before = runJava(compiled.classes, "t.Main");
  REQUIRE(before.status == 0);
  CHECK(runJava(folder / "out.jar", "t.Main").out == before.out);
}

TEST_CASE("Debian's Rhino optimizes, verifies and runs scripts alike", "[jars]") {
  const std::string rhino = "/usr/share/java/js.jar";
  const ScratchFolder folder;
  const nlohmann::json report = optimizeForJvm(rhino, folder / "out.jar", {});
  CHECK(countApplied(report) > 1000);
  CHECK(report["methods_not_represented"].get<int>() * 100 < report["methods"].get<int>());
  CHECK(runHarness({"verify", folder / "out.jar"}).out.empty());

  // At -1 Rhino interprets. At 9 it generates classes that call and extend its own.
  for (const char* level : {"-1", "9"}) {
    const std::vector<std::string> arguments{"-version", "200", "-opt", level,
                                             sourceFolder() / "tests/programs/rhino/tour.txt"};
    const Outcome before = runJava(rhino, "org.mozilla.javascript.tools.shell.Main", arguments);
    const Outcome after = runJava(folder / "out.jar", "org.mozilla.javascript.tools.shell.Main", arguments);
    INFO(after.err);
    REQUIRE(before.status == 0);
    CHECK(after.out == before.out);
  }
}

TEST_CASE("A library comes out the same with any number of threads", "[jars]") {
  const std::string library = "/usr/share/java/commons-lang3.jar";
  const ScratchFolder folder;
  CHECK(countApplied(optimizeForJvm(library, folder / "one.jar", {"--jobs", "1"})) > 100);
  optimizeForJvm(library, folder / "three.jar", {"--jobs", "3"});
  CHECK((readFile(folder / "one.jar") == readFile(folder / "three.jar")));
  CHECK(runHarness({"verify", folder / "one.jar"}).out.empty());
}

}  // namespace jopt::test
