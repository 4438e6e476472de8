#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/files.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

TEST_CASE("each optimized probe verifies, gives its checksum on a JVM and keeps its bound") {
  const ScratchFolder scratch;
  std::istringstream table(readTextFile(sourceFolder() / "tests/programs/probes/cycles.tsv"));
  std::string line;
  std::getline(table, line);
  std::string classPath;
  std::string checksums;
  std::vector<std::string> probes;
  for (std::string name, checksum; table >> name >> checksum && std::getline(table, line);) {
    CAPTURE(name);
    const std::string probe = probes.emplace_back("probe." + name);
    const std::filesystem::path input = scratch / name / "probe";
    create_directories(input);
    for (const auto& file : std::filesystem::directory_iterator(compiledProbes().classes / "probe")) {
      if (file.path().filename().string().starts_with(name)) copy(file, input);
    }
    const std::string output = scratch / (name + ".jar");
    const Outcome optimized =
        runJopt({"optimize", scratch / name, "--entry", probe + ".run", "--source-path",
                 compiledProbes().sources, "--verify-passes", "--json", "-", "-o", output});
    REQUIRE(optimized.status == 0);
    const nlohmann::json entry = nlohmann::json::parse(optimized.out).at("entries").at(0);
    CHECK(entry.at("bound") <= entry.at("bound_before"));
    if (name == "Accessors")
      CHECK(entry.at("bound").get<double>() <= 0.3 * entry.at("bound_before").get<double>());

    const Outcome run =
        runJopt({"run", output, "--entry", probe + ".run", "--setup", probe + ".setup", "--json", "-"});
    REQUIRE(run.status == 0);
    CHECK(nlohmann::json::parse(run.out).at("result").dump() == checksum);
    classPath += output + ":";
    checksums += checksum + "\n";
  }

  const CompiledJava runner = compileJava({{"Runner.java", R"(public class Runner {
    public static void main(String[] probes) throws Exception {
      for (String probe : probes) {
        Class.forName(probe).getMethod("setup").invoke(null);
        System.out.println(Class.forName(probe).getMethod("run").invoke(null));
      }
    }
  })"}});
  CHECK(runJava(classPath + runner.classes.string(), "Runner", probes).out == checksums);
}

}  // namespace
}  // namespace jopt::test
