#include <catch2/catch.hpp>
#include <functional>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tests/support/java.h"
#include "tests/support/paths.h"

namespace jopt::test {
namespace {

CompiledJava certifiedJava(const std::string& step) {
  return compileJava({{"t/C.java", R"(package t;
public class C {
  static int x;
  static void add() { x += )" + step + R"(; }
  public static void run(int n) {
    while (n-- > 0) add(); // @WCA loop <= 10
  }
})"}});
}

TEST_CASE("jopt check accepts a certificate, and rejects each change to it", "[check]") {
  const CompiledJava java = certifiedJava("1");
  const ScratchFolder folder;
  const Outcome wcet =
      runJopt({"wcet", java.classes, "--entry", "t.C.run", "--source-path", java.sources, "--set",
               "read-wait=2", "--certificate", folder / "run.cert", "--lp", folder / "run.lp"});
  REQUIRE(wcet.status == 0);
  CHECK_THAT(readFile(folder / "run.lp"), Catch::Contains("Maximize") && Catch::EndsWith("End\n"));

  const auto check = [&](const std::function<void(nlohmann::json&)>& edit,
                         std::vector<std::string> more = {}) {
    nlohmann::json certificate = nlohmann::json::parse(readFile(folder / "run.cert"));
    edit(certificate["entries"][0]);
    more.insert(more.begin(), {"check", folder.write("edited.cert", certificate.dump())});
    return runJopt(more).status;
  };
  const auto keep = [](nlohmann::json&) {};
  const auto addToCost = [](int change) {
    return [change](nlohmann::json& entry) {
      entry["variables"][0]["cost"] = entry["variables"][0]["cost"].get<int>() + change;
    };
  };
  CHECK(check(keep) == 0);
  CHECK(check(keep, {java.classes}) == 0);

  CHECK(check([](nlohmann::json& entry) { entry["bound"] = entry["bound"].get<int>() - 1; }) == 1);
  CHECK(check([](nlohmann::json& entry) { entry["rows"][0]["dual"] = "1/2"; }) == 1);
  CHECK(check(addToCost(1)) == 1);
  CHECK(check(addToCost(-1), {java.classes}) == 1);
  CHECK(check(keep, {certifiedJava("2").classes}) == 1);
  CHECK(check(keep, {java.classes, "--set", "read-wait=3"}) == 1);

  CHECK(check([](nlohmann::json& entry) { entry["rows"][0]["terms"][0][0] = 1000; }) == 2);
  CHECK(check([](nlohmann::json& entry) { entry.erase("rows"); }) == 2);
  CHECK(runJopt({"check", folder / "run.lp"}).status == 2);
}

TEST_CASE("jopt run fails on a wrong annotation, with its line and the count", "[check]") {
  const CompiledJava java = compileJava({{"t/W.java", R"(package t;
public class W {
  static int x;
  public static void run() {
    for (int i = 0; i < 7; i++) x++; // @WCA loop=1
  }
})"}});
  const Outcome run = runJopt({"run", java.classes, "--entry", "t.W.run", "--source-path", java.sources});
  CHECK(run.status == 1);
  CHECK_THAT(run.err, Catch::Contains("W.java:5: the loop repeated 7 times"));
  CHECK(runJopt({"run", java.classes, "--entry", "t.W.run"}).status == 0);
}

}  // namespace
}  // namespace jopt::test
