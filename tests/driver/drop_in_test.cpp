#include <catch2/catch.hpp>

#include "classfile/format/pool_reader.h"
#include "classfile/model/opcode.h"
#include "driver/cli/arguments.h"
#include "report/json.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {

using Catch::Contains;

namespace {

/// The folders of a build with JOP's Makefile.
void layOutJopProject(const ScratchFolder& folder) {
  create_directories(folder / "dist");
  copy(compiledDemo().classes, folder / "dist/classes.unopt", std::filesystem::copy_options::recursive);
  copy(compiledDemo().sources, folder / "src", std::filesystem::copy_options::recursive);
}

std::string demoBoundOf(const std::filesystem::path& classes, const Words& options = {}) {
  const Words words{"wcet",     classes,         "--main=app.Main",     "--entry=app.Control.step",
                    "--json=-", "--source-path", compiledDemo().sources};
  return Json::parse(outputOfJopt(joined(words, options)))["entries"][0]["bound"].dump();
}

}  // namespace

TEST_CASE("jcopter and wca take the Makefile's command lines, and leave their results where it looks") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  const std::string steering = GENERATE("--no-use-wca", "--use-wca");
  const Outcome jcopter =
      runJopt(splitAt("jcopter -c dist/classes.unopt -o dist --classdir dist/classes " + steering +
                          " --wca-target app.Control.step --inline.exclude-wca-targets true --use-dfa no "
                          "--callstring-length 0"
                          " --sp absent:src --dump-callgraph merged --dump-jvm-callgraph off -O 2 app/Main",
                      ' '),
              folder.path());
  INFO(jcopter.err);
  REQUIRE(jcopter.status == 0);
  CHECK_THAT(jcopter.err, Contains("note: ") && Contains("--dump-callgraph"));
  const std::string bound = demoBoundOf(folder / "dist/classes");
  CHECK(std::stoi(bound) < std::stoi(demoBoundOf(folder / "dist/classes.unopt")));

  const Words wca = splitAt(
      "wca --classpath dist/classes --sp src --target-method app.Control.step -o wcet/${projectname} "
      "--use-dfa no "
      "--uppaal no --uppaal-verifier verifyta --callstring-length 0 --result-file results.csv "
      "--results-append "
      "--results-performance false app/Main",
      ' ');
  CHECK_THAT(outputOfJopt(wca, folder.path()), Contains("wcet: " + bound + " (local: "));
  outputOfJopt(wca, folder.path());
  const Words rows = splitAt(readFile(folder / "results.csv"), '\n');
  REQUIRE(rows.size() == 2);
  CHECK_THAT(rows[1],
             Catch::StartsWith("wcet;ipet;" + bound + ";") && Contains(";FIFO_VARBLOCK_CACHE;1024;16;"));
  CHECK(exists(folder / "wcet/app.Main_app.Control.step/report/index.html"));
}

TEST_CASE("jcopter needs no target unless it is told to use one") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  const Words words{"jcopter", "-c", "dist/classes.unopt", "-o", "dist", "app/Main"};
  CHECK(runJopt(words, folder.path()).status == 0);
  CHECK(exists(folder / "dist/classes/app/Main.class"));
  CHECK(runJopt(joined(words, {"--use-wca"}), folder.path()).status == 2);
}

TEST_CASE("wca's description of the processor becomes the target's") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  folder.write("board.properties",
               "# The slow board\r\njop.jop-rws = 9\r\njop.jop-wws: 5\r\nreport-generation=no\r\n");
  const std::string bound = demoBoundOf(
      folder / "dist/classes.unopt",
      {"--set=read-wait=3", "--set=write-wait=5", "--set=cache-bytes=2048", "--set=cache-blocks=4"});
  CHECK_THAT(outputOfJopt(splitAt("wca @board.properties -c dist/classes.unopt -sp src --jop.jop-rws 3 "
                                  "--jop.cache-size-words 512 --jop.cache-blocks 4 "
                                  "--target-method app.Control.step -- app.Main",
                                  ' '),
                          folder.path()),
             Contains("wcet: " + bound + " "));
}

TEST_CASE("the last value of an option counts, from a file or not") {
  const ScratchFolder folder;
  layOutJopProject(folder);
  folder.write(
      "common",
      "base dist\nclasspath=${base}/classes.\\\n  unopt\nsp=absent\\:src\nmm=app.Main.main\n"
      "target-method=app.Control.step\nreport-generation=no\njop.jop-rws=1\nlog4j.debug=maybe\noptimize=2");
  folder.write("slow", "jop.jop-rws=5");
  folder.write("twice", "jop.jop-rws=1\njop.jop-rws=5");
  const std::string bound =
      "wcet: " + demoBoundOf(folder / "dist/classes.unopt", {"--set=read-wait=5"}) + " ";
  for (const std::string words :
       {"@slow", "@twice", "--jop.jop-rws 2 @slow", "@slow --jop.jop-wws 9 --jop.no-jop-wws",
        "--jop.jop-ocache-fill 1 --set=read-wait=5 --jop.no-jop-rws app/Main#main"}) {
    CHECK_THAT(outputOfJopt(splitAt("wca @common " + words, ' '), folder.path()), Contains(bound));
  }
  folder.write("misspelt", "\njop.jop-rsw=5");
  CHECK_THAT(runJopt({"wca", "@common", "@misspelt"}, folder.path()).err,
             Contains("misspelt:2: unknown option jop.jop-rsw"));
}

TEST_CASE("jcopter's lists name what they name in JCopter") {
  const CompiledJava java = compileJava({{"t/Main.java", R"(package t;
    interface Mapped {}
    class Device implements Mapped {}
    class uart extends Device { int control; int data; }
    public class Main {
      static int seed;
      static int small() { return seed + 1; }
      static void measure() { uart u = new uart(); u.data = 1; u.data = 2; seed = small(); }
      public static void main(String[] args) { measure(); }
    })"}});
  const ScratchFolder folder;
  const auto listing = [&](const Words& options) {
    const Outcome outcome =
        runJopt(joined({"jcopter", "-c", java.classes, "--classdir", "out", "-O", "2", "t/Main"}, options),
                folder.path());
    CHECK(outcome.err.empty());
    return outputOfJopt({"dump", "out"}, folder.path());
  };
  const auto keepsCall = [&](const Words& options) {
    return listing(options).find("invokestatic t.Main.small") != std::string::npos;
  };
  CHECK_FALSE(keepsCall({}));
  for (const std::string name : {"small", "#small", "t.Main#small", " t/Main , t.Device", "t"})
    CHECK(keepsCall({"--inline.exclude", name}));
  CHECK(keepsCall({"--libraries", "t.Main"}));
  CHECK_FALSE(keepsCall({"--libraries", "t.Main", "--inline.inline-libs"}));
  CHECK(keepsCall({"--inline.exclude-wca-targets", "true"}));
  CHECK(keepsCall({"--target-method", "small"}));

  for (const std::string name : {"t.Device", "t.Mapped", "t.uart", "t"}) {
    const std::string code = listing({"--hw-objects", name});
    CHECK(code.find("putfield t.uart.data") != code.rfind("putfield t.uart.data"));
    CHECK_THAT(readFile(folder / "out/t/uart.class"), Contains("control"));
  }
}

TEST_CASE("an option of the other tool, and JCopter's own output, are refused by name") {
  CHECK_THAT(runJopt({"wca", "--wca-target", "step", "app.Main"}).err,
             Contains("--wca-target is an option of jcopter"));
  CHECK_THAT(runJopt({"jcopter", "--result-file", "a", "app.Main"}).err,
             Contains("--result-file is an option of wca"));

  const ScratchFolder folder;
  std::string bytes = readFile(compiledDemo().classes / "app/Fixed.class");
  bytes.at(bytes.find("\x1B\xAC") + 1) = static_cast<char>(Opcode::areturn);
  folder.write("app/Fixed.class", bytes);
  folder.write("sourcelines.txt", "");
  const Words words{"wca", "-c", folder.path(), "--no-report-generation", "app.Main"};
  CHECK_THAT(runJopt(words).err,
             Contains("fails verification") && Contains("JCopter's output does not verify"));

  std::string object = readFile(smallRuntime().classes / "java/lang/Object.class");
  ByteReader in(object);
  in.take(8);
  const PoolReader pool(in);
  object.replace(in.position() + 4, 2, object.substr(in.position() + 2, 2));
  folder.write("java/lang/Object.class", object);
  CHECK_THAT(runJopt(words).err, Contains("extends itself") && Contains("JCopter's output does not verify"));
}

TEST_CASE("an option of JCopter or WCA that cannot be honoured is an error") {
  const std::string option =
      GENERATE("--uppaal yes", "--jop.jop-object-cache", "--arch jamuth", "--assume-reflection",
               "--jop.cache-impl FIFO_CACHE", "--ipet-cache-approx ALWAYS_HIT", "--mm start", "--showconfig");
  const Outcome outcome = runJopt(splitAt("wca " + option + " app.Main", ' '));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("cannot honour"));
}

}  // namespace jopt::test
