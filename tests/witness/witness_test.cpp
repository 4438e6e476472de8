#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tests/support/firmware.h"
#include "tests/support/generator/campaign.h"
#include "tests/support/generator/generator.h"
#include "tests/support/paths.h"

namespace jopt::test {
namespace {

const CompiledJava& puzzles() {
  static const CompiledJava compiled = compileJava(withRuntimeNames({{"t/P.java", R"(package t;
import com.jopdesign.sys.Native;
public class P {
  static int sum, state;
  static volatile int level;
  static final int[] sorted = new int[16], secret = {7, 0x1234, -5, 99, 7};
  static void work() { for (int i = 0; i < 200; i++) sum += i; }

  public static void checkWord(int a, int b, int check) { if ((a * 0x9E3779B1 ^ b >>> 3) + 0x51ED == check && a > 1000) work(); }
  public static void checkedFrame(byte[] frame) { // @WCA argument frame.length in 8..8
    int hash = 17;
    for (int i = 0; i < 4; i++) hash = hash * 0x01000193 ^ frame[i];
    if (hash == (frame[4] << 24 | (frame[5] & 255) << 16 | (frame[6] & 255) << 8 | frame[7] & 255)) work();
  }
  public static void order() {
    for (int i = 0; i < 16; i++) {
      int value = Native.rd(-64), place = i;
      for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1]; // @WCA loop <= 120 outer
      sorted[place] = value;
    }
  }
  public static void sequence(int command) {
    state = command == secret[state] ? state + 1 : 0;
    if (state == 5) { state = 0; work(); }
  }
  public static void either(int x) { if (x > 10) work(); sum++; if (x < 5) work(); }
  public static void wrongFact(int n) { for (int i = 0; i < (n & 63); i++) sum++; } // @WCA loop <= 10
  public static void endless(int n) { while (n == 12345) sum++; } // @WCA loop <= 10
  public static void ranged() {
    int rounds = level; // @WCA read in 0..20
    for (int i = 0; i < rounds; i++) sum++;
  }

  public static int mix(long a, float b, int[] c) { Native.wr(c[1], -63); return (int) a + (int) b + c.length + level + Native.rd(-64) * Native.rd(-64); }
  public static int late() { while (Native.rd(-64) == 0) {} return Native.rd(-128); }
  public static int flash() { Native.wr(5, 0x80001); return Native.rd(0x80000) + Native.rd(0x80001); }
  public static int serial() { while ((Native.rd(-112) & 2) == 0) {} return Native.rd(-111); }
})"}}));
  return compiled;
}

class Puzzle {
 public:
  Outcome run(const std::string& command, const std::string& entry, std::vector<std::string> words) const {
    words.insert(words.begin(), {command, puzzles().classes, "--entry", "t.P." + entry, "--source-path",
                                 puzzles().sources, "--json", "-"});
    return runJopt(words, scratch.path());
  }
  nlohmann::json reportOf(const std::string& command, const std::string& entry,
                          std::vector<std::string> words) const {
    const Outcome outcome = run(command, entry, std::move(words));
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return nlohmann::json::parse(outcome.out);
  }

  ScratchFolder scratch;
};

TEST_CASE_METHOD(Puzzle, "a witness comes close to a hidden worst case, and replays to the cycle") {
  const std::string entry = GENERATE("checkWord", "checkedFrame", "order", "sequence", "ranged", "either");
  CAPTURE(entry);
  const nlohmann::json found = reportOf("witness", entry, {"-o", "w.inputs"}).at("entries").at(0);
  CHECK(found.at("observed").get<double>() >= 0.95 * found.at("bound").get<double>());
  CHECK(reportOf("run", entry, {"--inputs", "w.inputs"}).at("entries").at(0).at("max_own_cycles") ==
        found.at("observed"));
}

TEST_CASE_METHOD(Puzzle, "a path that is proved impossible is a row of the certificate") {
  reportOf("wcet", "either", {"--certificate", "c.cert"});
  CHECK_THAT(readFile(scratch / "c.cert"), Catch::Contains("impossible"));
}

TEST_CASE_METHOD(Puzzle, "an input that breaks a flow fact is a finding") {
  const Outcome outcome = run("witness", "wrongFact", {"-o", "w.inputs"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, Catch::Contains("breaks a flow fact"));
  CHECK_THAT(run("witness", "endless", {"-o", "e.inputs"}).err, Catch::Contains("has not returned"));
  CHECK(run("run", "wrongFact", {"--inputs", "w.inputs"}).status == 1);
}

TEST_CASE_METHOD(Puzzle, "a run takes arguments, readings, recordings, further memory and serial input") {
  scratch.write("r.csv", "Test drive\n\ntime;Speed\n0;0\n0,5;3,0\n1;4\n");
  scratch.write("a.inputs",
                "call t.P.mix 0x10 2.5 [1, 9 0*3]  # five elements\nread t.P.level = 100\nread -64 = 6\nread "
                "-64 = 7\n");
  CHECK(reportOf("run", "mix", {"--inputs", "a.inputs", "--device-log", "log"}).at("result") ==
        16 + 2 + 5 + 100 + 42);
  CHECK_THAT(readFile(scratch / "log"), Catch::EndsWith("\n-63 = 9\n"));
  scratch.write("b.inputs", "read -64 = column speed of r.csv at time in ms\n");
  CHECK(reportOf("run", "late", {"--inputs", "b.inputs"}).at("result").get<int>() / 10'000 == 5);
  scratch.write("board.xml",
                R"(<target extends="jop"><memory start="0x80000" words="0x80000" fill="255"/></target>)");
  CHECK(reportOf("run", "flash", {"--target", "board.xml"}).at("result") == 260);
  CHECK(reportOf("run", "serial", {"--serial", scratch.write("bytes", "A")}).at("result") == 'A');
}

TEST_CASE_METHOD(Puzzle, "a wrong line of inputs is named") {
  const auto [line, message] =
      GENERATE(table<const char*, const char*>({{"call t.P.either 1,5", "not a whole number"},
                                                {"call t.P.either", "argument 1"},
                                                {"read t.P.sum = 1", "volatile"},
                                                {"read -64 at 5 = 1", "unit"},
                                                {"read -64 = column b of r.csv", "r.csv:2: in '1,234'"}}));
  scratch.write("r.csv", "a,b\n1,\"1,234\"\n");
  const Outcome outcome =
      run("run", "either", {"--inputs", scratch.write("x.inputs", std::string("\n") + line)});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("x.inputs:2: ") && Catch::Contains(message));
}

void attackBounds(std::uint64_t firstSeed, unsigned count) {
  std::vector<GeneratedProgram> programs;
  JavaSources sources;
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    const GeneratedProgram& program = programs.emplace_back(
        (seed % 4 == 0 ? generateTinyMethods : generateProgram)(seed, Flavour::Firmware));
    sources[program.fileName()] = program.source;
  }
  const CompiledJava compiled = compileJava(sources);
  const ScratchFolder scratch;
  for (const GeneratedProgram& program : programs) {
    const Outcome outcome =
        runJopt({"witness", compiled.classes / program.package, "--entry", program.package + ".Main.run",
                 "--source-path", compiled.sources, "--budget", "2000000", "-o", scratch / "w.inputs"});
    INFO(compiled.classes / program.package << outcome.err);
    CHECK(outcome.status == 0);
  }
}

TEST_CASE("no witness of a generated program exceeds its bound") {
  attackBounds(0, 12);
}

TEST_CASE("the same for many programs", "[.][campaign][witness]") {
  forEachCampaignBatch(attackBounds);
}

}  // namespace
}  // namespace jopt::test
