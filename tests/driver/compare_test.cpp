#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/firmware.h"
#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

using Catch::Matchers::Contains;

/// Two versions of a static method, after its name.
struct Versions {
  std::string_view name;
  std::string_view result;
  std::string_view before;
  std::string_view after;
  std::string_view verdict;
};

// clang-format off
const std::vector<Versions> versions{
    {"onePair", "int", "(int a, int b) { return a + b; }",
     "(int a, int b) { return a * 31 + b == 0x1234567 && (a ^ 0x55aa55aa) * 3 == 0x7654321 ? 0 : a + b; }", "differs"},
    {"lateRound", "int", "(int[] a) { int sum = 0; for (int i = 0; i < a.length; i++) sum += a[i]; return sum; }",
     "(int[] a) { int sum = 0; for (int i = 0; i < a.length; i++) sum += i * 3 == 2931 ? 0 : a[i]; return sum; }", "differs"},
    {"lateValue", "int", "(int x) { for (int i = 0; i < 500; i++) x += i; return x; }",
     "(int x) { for (int i = 0; i < 500; i++) x += i == 498 && x == 77 ? 0 : i; return x; }", "differs"},
    {"lostFault", "int", "(int[] a, int i) { int unused = a[i]; return i; }", "(int[] a, int i) { return i; }", "differs"},
    {"lostDivision", "int", "(int a, int b) { return a / b * 0; }", "(int a, int b) { return 0; }", "differs"},
    {"deviceOrder", "void", "(int x) { Native.wr(x, -1); Native.wr(1, -2); }",
     "(int x) { Native.wr(1, -2); Native.wr(x, -1); }", "differs"},
    {"volatileRead", "int", "() { return ready + ready; }", "() { return 2 * ready; }", "differs"},
    {"storeAfterFlag", "void", "(int x) { plain = x; ready = 1; }", "(int x) { ready = 1; plain = x; }", "differs"},
    {"aliasing", "int", "(int[] a, int[] b) { a[0] = 1; b[0] = 2; return a[0]; }",
     "(int[] a, int[] b) { a[0] = 1; b[0] = 2; return 1; }", "differs"},
    {"overflow", "int", "(int a, int b) { return (a + b) / 2; }", "(int a, int b) { return a + (b - a) / 2; }", "differs"},
    {"rareCarry", "long", "(long x) { for (int i = 0; i < 40; i++) x = x * x + x / 7; return x; }",
     "(long x) { long carry = (x & x >> 1 & x >> 2 & x >> 3 & (x >> 9 ^ x >> 8) & (x >> 40 ^ x >> 41)) >> 15 & 1; "
     "for (int i = 0; i < 40; i++) x = (x + 1) * x - x + x / 7; return x + carry; }", "differs"},
    {"lostLock", "void", "() { synchronized (Main.class) { plain++; } }", "() { plain++; }", "differs"},
    {"newObject", "int[]", "(int x) { return new int[] {x, 1}; }", "(int x) { return new int[] {x, 2}; }", "differs"},

    {"shifts", "int", "(int x) { return x * 10; }", "(int x) { return (x << 3) + x + x; }", "proved"},
    {"clamp", "int", "(int x) { if (x > 9) x = 9; if (x < 0) x = 0; return x; }",
     "(int x) { return x < 0 ? 0 : x > 9 ? 9 : x; }", "proved"},
    {"extracted", "int", "(int x) { return (x < 0 ? -x : x) + 1; }",
     "(int x) { return magnitude(x) + 1; } private static int magnitude(int x) { return (x ^ x >> 31) - (x >> 31); }", "proved"},
    {"storeOrder", "void", "(int x) { plain = x; other = 2; }", "(int x) { other = 2; plain = x; }", "proved"},
    {"temporary", "int", "(int x) { int[] pair = {x, 3}; return pair[0] * pair[1]; }", "(int x) { return 3 * x; }", "proved"},
    {"countDown", "int", "(int x) { for (int i = 0; i < 8; i++) x += i; return x; }",
     "(int x) { for (int i = 7; i > 0; i--) x += i; return x; }", "proved"},
    {"forEach", "int", "(int[] a) { int sum = 0; for (int i = 0; i < a.length; i++) sum += a[i]; return sum; }",
     "(int[] a) { int sum = 0; for (int each : a) sum += each; return sum; }", "tested"},
    {"hardBranch", "int", "(long x) { for (int i = 0; i < 40; i++) x = x * x + 12345; return x == 77 ? 1 : 0; }",
     "(long x) { for (int i = 0; i < 40; i++) x = (x + 1) * x - x + 12345; return x == 77 ? 1 : 0; }", "unchecked"},
};
// clang-format on

std::filesystem::path buildOf(std::string_view Versions::* code) {
  std::string members;
  for (const Versions& method : versions)
    members += fmt::format("public static {} {}{}\n", method.result, method.name, method.*code);
  const std::string source =
      "package t; import com.jopdesign.sys.Native; public class Main { static volatile int ready; static int "
      "plain, other;\n";
  return compileJava(withRuntimeNames({{"t/Main.java", source + members + "}"}})).classes;
}

Outcome compareVersions(std::vector<std::string> options) {
  options.insert(options.begin(), {"compare", buildOf(&Versions::before) / "t",
                                   buildOf(&Versions::after) / "t", "--library", buildOf(&Versions::before)});
  return runJopt(options);
}

nlohmann::json verdictOn(std::string_view method) {
  static const nlohmann::json report = nlohmann::json::parse(compareVersions({"--json", "-"}).out);
  for (const nlohmann::json& each : report.at("methods")) {
    if (each.at("method") == fmt::format("t.Main.{}", method)) return each;
  }
  return {};
}

TEST_CASE("compare tells what changed from what did not", "[compare]") {
  for (const Versions& method : versions) {
    const nlohmann::json verdict = verdictOn(method.name);
    CAPTURE(verdict.dump());
    CHECK(verdict.at("verdict") == method.verdict);
  }
}

TEST_CASE("a difference comes with its input and both outcomes", "[compare]") {
  const nlohmann::json pair = verdictOn("onePair").at("input").at("arguments");
  const auto a = static_cast<std::uint32_t>(std::stoi(pair.at(0).get<std::string>()));
  const auto b = static_cast<std::uint32_t>(std::stoi(pair.at(1).get<std::string>()));
  CHECK(a * 31 + b == 0x1234567);
  CHECK((a ^ 0x55aa55aaU) * 3 == 0x7654321);
  CHECK_THAT(verdictOn("lostFault").at("reason"), Contains("throws") && Contains("returns"));
  CHECK_THAT(verdictOn("hardBranch").at("reason"), Contains("no input was found"));
}

TEST_CASE("compare gives status 1 only if the entries differ", "[compare]") {
  const ScratchFolder scratch;
  const Outcome differing =
      compareVersions({"--entry", "t.Main.deviceOrder", "--html", scratch / "page.html"});
  CHECK(differing.status == 1);
  CHECK_THAT(differing.out, Contains("t.Main.deviceOrder"));
  CHECK_THAT(readFile(scratch / "page.html"), Contains("t.Main.deviceOrder"));
  CHECK(compareVersions({"--entry", "t.Main.clamp", "--entry", "t.Main.extracted"}).status == 0);
  CHECK(runJopt({"compare", buildOf(&Versions::before)}).status == 2);
}

/// The verdicts by method.
std::map<std::string, std::string> compareClasses(const std::string& before, const std::string& after,
                                                  const std::string& target) {
  const auto compiled = [](const std::string& members) {
    return compileJava({{"T.java", "public class T {" + members + "}"}}).classes;
  };
  const Outcome outcome =
      runJopt({"compare", compiled(before), compiled(after), "--target", target, "--json", "-"});
  const nlohmann::json report = nlohmann::json::parse(outcome.out);
  std::map<std::string, std::string> verdicts;
  for (const nlohmann::json& each : report.at("methods")) verdicts[each.at("method")] = each.at("verdict");
  return verdicts;
}

TEST_CASE("the same instructions prove nothing if what they name has changed", "[compare]") {
  const std::string users = R"(
      interface Marked {}
      static class Base { int size() { return 1; } }
      static boolean isMarked(Object any) { return any instanceof Marked; }
      static int sizeOf(Base base) { return base.size(); }
      static int twice() { return flag + flag; }
      static int plain(int x) { return x + 1; })";
  auto verdicts = compareClasses(users + R"(
      static class Part extends Base implements Marked {}
      static volatile int flag;
      static int start = 5;
      static String label(int x) { return "a" + x; })",
                                 users + R"(
      static class Part extends Base { int size() { return 2; } }
      static int flag;
      static int start;
      static String label(int x) { return "b" + x; })",
                                 "jvm");
  CHECK(verdicts["T.isMarked"] == "unchecked");
  CHECK(verdicts["T.sizeOf"] == "unchecked");
  CHECK(verdicts["T.twice"] == "differs");
  CHECK(verdicts["T.label"] == "differs");
  CHECK(verdicts["T.<clinit>"] == "differs");
  CHECK(verdicts["T.plain"] == "proved");
}

TEST_CASE("arguments of different types may be one object", "[compare]") {
  const std::string start =
      "int x; static class Sub extends T {} static int f(T a, Sub b) { a.x = 1; b.x = 2; ";
  CHECK(compareClasses(start + "return a.x; }", start + "return 1; }", "jvm")["T.f"] == "differs");
}

TEST_CASE("a lambda more changes nothing about the others", "[compare]") {
  const std::string kept = "interface F { int of(int x); } static F kept(int k) { return x -> x * k; }";
  const std::string added = "static F added(int k) { return x -> x - k; }";
  const auto verdicts = compareClasses(kept, added + kept, "jop");
  CHECK(verdicts.at("T.kept") == "proved");
  CHECK(verdicts.at("T$kept$Lambda1.of") == "proved");
}

TEST_CASE("verdicts do not depend on the number of threads", "[compare]") {
  CHECK(compareVersions({"--json", "-", "--jobs", "1"}).out ==
        compareVersions({"--json", "-", "--jobs", "4"}).out);
}

TEST_CASE("optimize checks itself, and compare accepts its output", "[compare]") {
  const ScratchFolder scratch;
  const std::string input = compiledDemo().classes;
  const auto optimize = [&](const std::string& flag) {
    return runJopt({"optimize", input, "--main", "app.Main", "-o", scratch / "fast.jar", "--json",
                    scratch / "report.json", flag});
  };
  CHECK_THAT(optimize("--no-check").out, Contains("Checked: nothing"));
  CHECK_THAT(optimize("--jobs=1").out, Contains("0 differing"));
  CHECK(nlohmann::json::parse(readFile(scratch / "report.json")).at("checked").at("proved") > 0);
  const Outcome compared =
      runJopt({"compare", input, scratch / "fast.jar", "--main", "app.Main", "--json", "-"});
  CHECK(compared.status == 0);
  CHECK(nlohmann::json::parse(compared.out).at("checked").at("proved") > 3);
}

}  // namespace
}  // namespace jopt::test
