#include <sstream>

#include "support/files.h"
#include "targets/profile.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"
#include "tests/targets/runs.h"

namespace jopt::test {
namespace {

std::string simulatedClasses() {
  return compileJava({{"t/Main.java", R"(package t;
public class Main {
  interface Shape { int area(); }
  static class Square implements Shape { public int area() { return 4; } }
  static class Circle implements Shape { public int area() { return 3; } }
  static class Failure extends RuntimeException { Failure() { super("failed"); } }
  static int zero;
  static long least = Long.MIN_VALUE;

  static int deep(int n) { return deep(n + 1) + 1; }
  static int overflow() { return deep(0); }
  static synchronized void fail() { throw new Failure(); }
  static void uncaught() { fail(); }
  static int divide() { return 7 / zero; }
  static void endless() { while (true) zero++; }
  static int library() { return (int) Math.sin(zero); }
  static int counted() {
    Shape[] shapes = {new Square(), new Square(), new Circle()};
    int sum = 0;
    for (int i = 0; i < 3; i++) {
      switch (shapes[i].area()) { case 4: sum += 10; break; case 9: break; default: sum++; }
    }
    return sum;
  }

  public static void main(String[] arguments) {
    float half = zero + 0.5f;
    System.out.println((long) (half * 1e30) + " " + (int) (0 / (half - half)) + " " + (int) (7.75 % half * 8));
    System.out.println(least / (zero - 1) + " " + (least >> 40 + zero) + " " + (byte) (200 + zero) + " " + (half < 1));
    long[][] table = new long[2][3];
    table[1][2] += least + 5;
    Object any = table;
    System.out.println(table[1][2] % 7 + " " + (any instanceof long[][]) + " " + (any instanceof Shape));
    try { fail(); } catch (IllegalStateException wrong) { zero = 1; } catch (Failure right) { System.out.println("caught"); }
    try { ((Shape) any).area(); } catch (ClassCastException cast) { System.out.println(counted()); }
  }
}
class Firmware { public static void main(String[] arguments) { while (true) Main.counted(); } })"}})
      .classes.string();
}

Outcome runSimulated(const CommandWords& words) {
  return runJopt(joined({"run", simulatedClasses()}, words));
}

Outcome runProbe(const std::string& name, const CommandWords& target) {
  return runJopt(joined({"run", compiledProbes().classes.string(), "--entry", "probe." + name + ".run",
                         "--setup", "probe." + name + ".setup", "--json", "-"},
                        target));
}

}  // namespace

TEST_CASE("the probes take the cycles that the hardware takes", "[simulator]") {
  const ScratchFolder folder;
  std::vector<std::string> boards;
  for (const std::string settings :
       {"", "cache-bytes='2048' cache-blocks='4'", "read-wait='2' write-wait='3' cache-blocks='32'",
        "read-wait='3' write-wait='5' cache-bytes='2048' cache-blocks='8'", "read-wait='3' write-wait='5'"}) {
    boards.push_back(folder.write(std::to_string(boards.size()) + ".xml",
                                  "<target extends='jop'><set " + settings + "/></target>"));
  }
  std::istringstream rows(readTextFile(sourceFolder() / "tests/programs/probes/cycles.tsv"));
  std::string name;
  std::string checksum;
  std::string software;
  std::string skipped;
  std::getline(rows, skipped);
  int probes = 0;
  for (; rows >> name >> checksum >> software >> skipped >> skipped; ++probes) {
    for (const std::string& board : boards) {
      long measured = 0;
      rows >> measured;
      const Outcome run = runProbe(name, {"--target", board});
      INFO(name << " on " << board << run.err);
      REQUIRE(jsonValue(run.out, "result") == checksum);
      const long cycles = std::stol(jsonValue(run.out, "max_cycles"));
      CHECK(jsonValue(run.out, "exact") == (software == "-" ? "true" : "false"));
      CHECK((software == "-" ? cycles == measured : cycles >= measured));
    }
  }
  CHECK(probes == 14);
}

TEST_CASE("the cache policy decides the misses", "[simulator]") {
  const auto missesUnder = [](const std::string& policy) {
    return std::stol(
        jsonValue(runProbe("CacheFits", {"--set", "cache-policy=" + policy}).out, "max_cache_misses"));
  };
  CHECK(missesUnder("ideal") == 0);
  CHECK(missesUnder("lru") >= 16);
  CHECK(missesUnder("none") > 2 * missesUnder("lru"));
}

TEST_CASE("built-in handlers compute what the JVM computes", "[simulator]") {
  const Outcome run = runSimulated({"--main", "t.Main"});
  INFO(run.err);
  CHECK(run.status == 0);
  CHECK(run.out == runJava(simulatedClasses(), "t.Main").out);
}

TEST_CASE("a run that goes wrong says where", "[simulator]") {
  checkRefused(runSimulated({"--entry", "t.Main.overflow"}), 1,
               {"stack overflow", "t.Main.deep(Main.java:10), ", "t.Main.overflow(Main.java:11)"});
  checkRefused(runSimulated({"--entry", "t.Main.uncaught"}), 1,
               {"uncaught t.Main$Failure", "t.Main.fail(Main.java:12)", "t.Main.uncaught(Main.java:13)"});
  checkRefused(runSimulated({"--entry", "t.Main.divide"}), 1, {"division by zero", "Main.java:14"});
  checkRefused(runSimulated({"--entry", "t.Main.endless", "--max-cycles", "5000"}), 1,
               {"after 5000 cycles", "Main.java:15"});
  checkRefused(runSimulated({"--entry", "t.Main.library"}), 1,
               {"Math.sin needs JOP's runtime", "Main.java:16"});
  checkRefused(runSimulated({"--entry", "t.Main$Square.area"}), 2, {"is not static"});
}

TEST_CASE("firmware is measured until the cycles run out", "[simulator]") {
  const Outcome run = runSimulated(
      {"--main", "t.Firmware", "--entry", "t.Main.counted", "--max-cycles", "100000", "--json", "-"});
  CHECK(run.status == 0);
  CHECK(jsonValue(run.out, "end") == "\"max-cycles\"");
  CHECK(std::stol(jsonValue(run.out, "calls")) > 3);
}

TEST_CASE("a profile counts branches, keys, receivers and stacks", "[simulator]") {
  const ScratchFolder folder;
  const Outcome run =
      runSimulated({"--entry", "t.Main.counted", "--write-profile", folder / "p.json", "--json", "-"});
  const Profile profile = Profile::read(folder / "p.json");
  CHECK(Profile::read(folder.write("again.json", profile.toJson())) == profile);

  const MemberRef counted{Symbol("t/Main"), Symbol("counted"), Symbol("()I")};
  const MethodProfile& counts = profile.methods.at(counted);
  CHECK(counts.branches.begin()->second == BranchCounts{.taken = 1, .notTaken = 3});
  CHECK(counts.switches.begin()->second == SwitchCounts{.keys = {{4, 2}}, .others = 1});
  CHECK(counts.receivers.begin()->second.at(Symbol("t/Main$Square")) == 2);

  std::uint64_t cycles = 0;
  std::uint64_t words = 0;
  for (const StackProfile& stack : profile.stacks) {
    cycles += stack.method.name == "<clinit>" ? 0 : stack.cycles;
    words += stack.allocatedWords;
  }
  CHECK(std::to_string(cycles) == jsonValue(run.out, "max_cycles"));
  CHECK(words == 3);

  // The run was of prepared code, in which the loop's iinc is expanded.
  CHECK(profile.staleMethods(loadClasses({simulatedClasses()})) == std::vector{counted});
  CHECK_THROWS_WITH(Profile::read(folder.write("other.json", "{\"format\": 1}")),
                    Catch::Contains("is not a profile"));
}

}  // namespace jopt::test
