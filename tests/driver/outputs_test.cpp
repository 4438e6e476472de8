// The one way out and the one way in: no file is lost, outputs appear together, and the depfile is whole.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <map>

#include "classfile/jar/container.h"
#include "driver/cli/earlier_output.h"
#include "driver/commands/commands.h"
#include "support/file_changes.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {

using Catch::Contains;

namespace {

/// A user's folder: the example's `classes` and `src`, the same classes as `app.jar`, and a `runtime`.
class Workplace : public ScratchFolder {
 public:
  Workplace() {
    constexpr auto recursive = std::filesystem::copy_options::recursive;
    copy(compiledDemo().classes, *this / "classes", recursive);
    copy(compiledDemo().sources, *this / "src", recursive);
    copy(smallRuntime().classes, *this / "runtime", recursive);
    write("tasks.xml", R"(<tasks><task method="app.Control.step" period="1s"/></tasks>)");
    write("jobs.xml",
          R"(<jobs><job name="a" command="wcet"><args>app.jar --entry app.Fixed.clamp</args></job></jobs>)");
    succeed("jopt optimize classes --no-optimize '**' -o app.jar");
  }

  /// `$DEMO` names the example's main class, entry and sources.
  Outcome run(const std::string& script) const {
    return runProcess({"bash", "-ec",
                       "PATH=$0:$PATH DEMO='--main app.Main --entry app.Control.step --source-path "
                       "src'\nunset MAKEFLAGS\n" +
                           script,
                       buildFolder()},
                      path());
  }

  std::string succeed(const std::string& script) const {
    Outcome outcome = run(script);
    INFO(script + '\n' + outcome.out + outcome.err);
    REQUIRE(outcome.status == 0);
    return std::move(outcome.out);
  }

  /// The script must fail, and leave each file and folder as it was.
  void checkFailsHarmlessly(const std::string& script, const std::string& message, int status = 2) const {
    INFO(script);
    const std::map<std::string, std::size_t> before = contents();
    const Outcome outcome = run(script);
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.err, Contains(message));
    CHECK(contents() == before);
  }

  std::string read(std::string_view name) const { return readFile(*this / name); }

 private:
  std::map<std::string, std::size_t> contents() const {
    std::map<std::string, std::size_t> hashes;
    for (const auto& file : std::filesystem::recursive_directory_iterator(path())) {
      hashes[file.path().lexically_relative(path())] =
          std::hash<std::string>()(file.is_regular_file() ? readFile(file) : "");
    }
    return hashes;
  }
};

struct Writer {
  std::string line;
  std::map<std::string, std::string> outputs;  ///< By option.
};

const std::vector<Writer> writers{
    {"optimize classes $DEMO",
     {{"output", "o.jar"}, {"json", "o.json"}, {"html", "o.html"}, {"depfile", "o.d"}}},
    {"optimize classes $DEMO", {{"output", "folder"}, {"json", "o.json"}}},
    {"optimize runtime --main t.Ticks", {{"output", "o.jop"}, {"depfile", "o.d"}}},
    {"wcet classes $DEMO",
     {{"json", "o.json"},
      {"html", "o.html"},
      {"certificate", "o.cert"},
      {"lp", "o.lp"},
      {"suggest-facts", "o.facts"},
      {"depfile", "o.d"}}},
    {"schedule classes --main app.Main --source-path src --tasks tasks.xml",
     {{"json", "o.json"}, {"html", "o.html"}, {"depfile", "o.d"}}},
    {"witness classes --entry app.Fixed.clamp --budget 10000",
     {{"output", "o.inputs"}, {"json", "o.json"}, {"html", "o.html"}, {"depfile", "o.d"}}},
    {"link runtime --main t.Ticks", {{"output", "o.jop"}, {"json", "o.json"}, {"depfile", "o.d"}}},
    {"run classes --entry app.Fixed.clamp",
     {{"write-profile", "o.profile"},
      {"timeline", "o.trace"},
      {"device-log", "o.log"},
      {"json", "o.json"},
      {"html", "o.html"},
      {"depfile", "o.d"}}},
    {"compare classes classes", {{"json", "o.json"}, {"html", "o.html"}, {"depfile", "o.d"}}},
    {"graph classes $DEMO", {{"output", "o.dot"}, {"depfile", "o.d"}}},
    {"batch jobs.xml", {{"json", "o.json"}, {"csv", "o.csv"}, {"junit", "o.xml"}}},
    {"jcopter -c classes app.Main", {{"classdir", "folder"}, {"json", "o.json"}, {"depfile", "o.d"}}},
    {"wca -c classes --target-method app.Fixed.clamp app.Main",
     {{"result-file", "o.csv"}, {"wcet-reportdir", "pages"}, {"depfile", "o.d"}}},
};

}  // namespace

TEST_CASE("the test of failing outputs knows each output of each command", "[outputs]") {
  for (const Command& command : allCommands()) {
    Options outputs = command.options;
    std::erase_if(outputs, [](const Option& option) { return option.writes == Writes::Nothing; });
    if (outputs.size() == 1) continue;  // A depfile alone has no target.
    for (const Option& option : outputs) {
      INFO(std::string(command.name) + " --" + std::string(option.name));
      CHECK(std::ranges::any_of(writers, [&](const Writer& writer) {
        return writer.line.starts_with(command.name) && writer.outputs.contains(std::string(option.name));
      }));
    }
  }
}

TEST_CASE("when one output fails, all files stay as they were", "[outputs]") {
  const Workplace place;
  for (const Writer& writer : writers) {
    for (const auto& [option, name] : writer.outputs) {
      place.write(name == "folder"  ? "folder/app/Main.class"
                  : name == "pages" ? "pages/index.html"
                                    : name,
                  "old");
    }
  }
  for (const Writer& writer : writers) {
    for (const auto& [failing, name] : writer.outputs) {
      // These fail before the work, when a stream is written, and when the other outputs have been renamed.
      for (const std::string& bad :
           {"app.jar/" + name, std::string("/dev/fd/987"), "new/" + std::string(300, 'x') + name}) {
        std::string line = "jopt " + writer.line;
        for (const auto& [option, good] : writer.outputs)
          line += " --" + option + " " + (option == failing ? bad : good);
        place.checkFailsHarmlessly(line, "cannot write");
      }
    }
  }
  place.succeed("mkdir two.jop.link.txt folder/app/Control.class");
  place.checkFailsHarmlessly("jopt link runtime --main t.Ticks -o two.jop", "it is a folder");
  place.checkFailsHarmlessly("jopt optimize classes $DEMO -o folder --json o.json", "it is a folder");
  place.checkFailsHarmlessly("ulimit -f 8; jopt wcet classes $DEMO --lp - --html o.html", "too large");
  place.checkFailsHarmlessly("jopt optimize classes $DEMO -o o.jar >&-", "standard output");
  place.checkFailsHarmlessly("jopt wcet classes $DEMO --deadline 1 --certificate o.cert --depfile o.d",
                             "deadline", 1);
  place.checkFailsHarmlessly(
      "jopt wca -c classes --no-report-generation --target-method app.Fixed.clamp --deadline 1 --result-file "
      "o.csv app.Main",
      "deadline", 1);
}

TEST_CASE("an output that would land on an input or on another output is refused", "[outputs]") {
  const Workplace place;
  place.write("board.xml", "<target extends='base.xml'/>");
  place.write("base.xml", "<target extends='jop'/>");
  place.write("options", "--flow-facts facts");
  place.write("classes/settings.json", R"({"gain": 3})");
  place.write("facts", "# None yet.\n");
  place.write(
      "self.xml",
      R"(<jobs><job name="a" command="wcet"><args>classes --entry app.Fixed.clamp --json self.xml</args></job></jobs>)");
  place.succeed(
      "ln -s app.jar link; cp app.jar app; jopt link runtime --main t.Ticks -o t.jop; mkdir out; ln -s "
      "../classes/app out/app");
  for (const std::string line :
       {"wcet app.jar $DEMO --json app.jar", "wcet app $DEMO --html ./src/../app",
        "graph app.jar $DEMO -o link", "wcet classes $DEMO --json src/app/Main.java",
        "wcet classes $DEMO --lp classes/app/Main.class",
        "wcet classes $DEMO --library runtime --json runtime/t/Ticks.class",
        "wcet classes $DEMO --target board.xml --json base.xml", "wcet classes $DEMO @options --json options",
        "wcet classes $DEMO @options --depfile facts --json new.json",
        "link app --library runtime --main t.Ticks -o app",
        "optimize classes $DEMO --library app.jar -o app.jar",
        "optimize classes $DEMO --library runtime -o runtime", "optimize classes $DEMO -o out",
        "optimize classes -o new.jar --json classes/settings.json",
        "run t.jop --max-cycles 9 --json t.jop.link.txt", "batch jobs.xml --junit jobs.xml",
        "batch jobs.xml --json app.jar"}) {
    place.checkFailsHarmlessly("jopt " + line, "would replace");
  }
  place.checkFailsHarmlessly("jopt batch self.xml", "would replace", 1);
  place.checkFailsHarmlessly("jopt optimize classes $DEMO -o classes/app", "holds a part of the input");
  place.checkFailsHarmlessly("jopt wcet classes $DEMO --json a --html ./a", "would both write");
  place.checkFailsHarmlessly("jopt wcet classes $DEMO --json - --lp -", "would both write");
  place.checkFailsHarmlessly("jopt link runtime --main t.Ticks -o a --json a.link.txt", "would both write");
  place.checkFailsHarmlessly("jopt wcet classes $DEMO --json a --html a/b.html", "as a file and as a folder");
  place.checkFailsHarmlessly("jopt wcet classes $DEMO --json a/b.json --html a", "as a file and as a folder");
  place.checkFailsHarmlessly("jopt optimize classes $DEMO -o -", "not printed");
  place.checkFailsHarmlessly("jopt link runtime --main t.Ticks -o -", "not printed");
}

TEST_CASE("a program is optimized in place, and a jar is known in any case", "[outputs]") {
  const Workplace place;
  place.succeed(R"(cp app.jar app
    for each in classes app.jar app; do
      jopt optimize $each $DEMO -o $each.copy.jar; jopt optimize $each $DEMO -o ./$each
    done)");
  CHECK((openJarOrFolder(place / "classes.copy.jar")->read("app/Control.class") ==
         place.read("classes/app/Control.class")));
  CHECK((place.read("app.jar") == place.read("app.jar.copy.jar")));
  CHECK((place.read("app") == place.read("app.copy.jar")));
  place.succeed(
      "jopt optimize classes -o FAST.JAR; jopt optimize runtime --main t.Ticks -o T.JOP; jopt run T.JOP");
  CHECK(place.read("FAST.JAR").starts_with("PK"));
}

TEST_CASE("outputs inside an input folder are not read back", "[outputs]") {
  const Workplace place;
  const std::string output = GENERATE("fast.jar", "a-folder");
  const std::string line = "jopt optimize classes $DEMO --json classes/report.json -o classes/" + output;
  place.succeed(line + "; cp -r classes/" + output + " first");
  const Outcome again = place.run(line + " && diff -r first classes/" + output);
  CHECK(again.status == 0);
  CHECK(again.err.empty());
  // Another command does not know that output, and takes the classes that a class path finds.
  place.succeed("jopt dump classes > mixed; rm -r classes/" + output + "; jopt dump classes | cmp - mixed");
}

TEST_CASE("inside an input folder, each output replaces an earlier one and no resource", "[outputs]") {
  const Workplace place;
  std::size_t count = 0;
  const std::vector<std::string> resources{
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<title>Mine</title>\n",
      "{\n  \"format\": 1,\n  \"gain\": 3\n}\n", "digraph calls {\n}\n"};
  for (const Writer& writer : writers) {
    std::string line = "rm -rf out; jopt " + writer.line;
    for (const auto& [option, name] : writer.outputs) line += fmt::format(" --{} out/{}", option, name);
    place.succeed(line);
    for (const auto& file : std::filesystem::directory_iterator(place / "out")) {
      INFO(writer.line + ": " + file.path().string());
      CHECK_FALSE(isForeignFile(file));
      ++count;
    }
  }
  CHECK(count > writers.size());
  place.succeed(R"(jopt optimize classes $DEMO -o classes/o.jar; touch classes/.keep
    jopt optimize classes $DEMO -o classes/o.jar
    for wait in 1 3; do jopt wcet classes $DEMO --set read-wait=$wait --lp classes/o.lp; done)");
  for (const std::string& resource : resources) {
    place.write("classes/mine", resource);
    place.checkFailsHarmlessly("jopt wcet classes $DEMO --html classes/mine", "would replace");
  }
  place.succeed("jar cf classes/theirs.jar src");
  place.checkFailsHarmlessly("jopt optimize classes $DEMO -o classes/theirs.jar", "would replace");
}

TEST_CASE("outputs are refused before the work", "[outputs]") {
  const Workplace place;
  place.write("classes/notes.txt", "mine");
  place.succeed("cp app.jar a=b.jar");
  // The work would end with status 1.
  const std::string work = "jopt optimize $DEMO --max-code-size 1 ";
  place.checkFailsHarmlessly(work + "classes -o out", "", 1);
  place.checkFailsHarmlessly(work + "classes -o out --json classes/notes.txt", "would replace");
  place.checkFailsHarmlessly(work + "classes -o out --json out/notes.txt", "would both write");
  place.checkFailsHarmlessly(work + "classes -o out --json out/app", "would both write");
  place.checkFailsHarmlessly(work + "a=b.jar -o out --depfile d", "--depfile cannot name");
  place.checkFailsHarmlessly(work + "classes -o o=ut --depfile d", "--depfile cannot name");
}

TEST_CASE("changes that need one path as a file and as a folder leave nothing", "[outputs]") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(applyChanges({{folder / "a", "1"}, {folder / "a/b", "2"}}), Contains("it is a folder"));
  CHECK(is_empty(folder.path()));
}

TEST_CASE("a batch in which a file would be lost is refused before any job runs", "[outputs]") {
  const Workplace place;
  place.write("facts", "# None yet.\n");
  place.write("options", "--flow-facts facts");
  place.write("board.xml", "<target extends='base.xml'/>");
  place.write("base.xml", "<target extends='jop'/>");
  place.write("classes/notes.txt", "mine");
  const auto job = [](const std::string& name, const std::string& command, const std::string& words) {
    return "<job name='" + name + "' command='" + command + "'><args>" + words + "</args></job>";
  };
  for (const auto& [command, words, file] : std::vector<std::array<std::string, 3>>{
           {"wcet", "missing.jar --flow-facts facts", "facts"},
           {"wcet", "app.jar --misspelled --flow-facts=facts", "facts"},
           {"wcet", "app.jar @options", "facts"},
           {"wcet", "app.jar @options", "options"},
           {"wcet", "app.jar --target board.xml", "base.xml"},
           {"wcet", "missing.jar classes", "classes/notes.txt"},
           {"wca", "-c app.jar --flow-facts facts app.Main", "facts"},
           {"jcopter", "-c app.jar --flow-facts facts app.Main", "facts"}}) {
    INFO(words);
    const std::string reader = job("reader", command, words);
    place.write("jobs.xml", "<jobs>" + reader + "</jobs>");
    place.checkFailsHarmlessly("jopt batch jobs.xml --csv " + file, "which the job reader reads");
    const std::string writer = job("writer", "wcet", "app.jar --entry app.Fixed.clamp --json " + file);
    place.write("jobs.xml", ("<jobs>" + writer).append(reader).append("</jobs>"));
    place.checkFailsHarmlessly("jopt batch jobs.xml -j 1", "jobs.xml:1: the job writer would replace");
  }
  place.write("jobs.xml",
              "<jobs>" + job("a", "link", "-o x") + job("b", "wcet", "--lp ./x.link.txt") + "</jobs>");
  place.checkFailsHarmlessly("jopt batch jobs.xml", "jobs.xml:1: the job a and the job b both write");
}

TEST_CASE("a job does not read the output of another back", "[outputs]") {
  const Workplace place;
  place.write("jobs.xml", R"(<jobs><job name="j" command="optimize">
    <vary name="n"><value>a.jar</value><value>b.jar</value><value>c</value></vary>
    <args>classes --no-optimize ** -o classes/${n}</args></job></jobs>)");
  place.succeed(
      "for run in 1 2; do jopt batch jobs.xml -j 1; cmp classes/a.jar app.jar; cmp classes/b.jar app.jar; "
      "done");
}

TEST_CASE("rows are appended to the file itself, also by runs at the same time", "[outputs]") {
  const Workplace place;
  place.write(
      "wca.properties",
      "classpath=classes\nreport-generation=no\ntarget-method=app.Fixed.clamp\nresult-file=new/r.csv\n"
      "results-append=yes");
  place.write("jobs.xml", R"(<jobs><job name="j" command="wca">
    <vary name="n"><value>1</value><value>2</value></vary>
    <args>@wca.properties --jop-rws ${n} app.Main</args></job></jobs>)");
  place.succeed(R"(jopt wca @wca.properties app.Main; ln new/r.csv same.csv
    for run in 1 2 3 4; do jopt wca @wca.properties app.Main & done; jopt batch jobs.xml; wait)");
  CHECK(std::ranges::count(place.read("same.csv"), '\n') == 7);
  place.checkFailsHarmlessly("jopt wca @wca.properties --json " + std::string(300, 'x') + " app.Main",
                             "cannot write");
}

TEST_CASE("a job does not read the summary of its batch back", "[outputs]") {
  const Workplace place;
  place.write("classes/jobs.xml",
              R"(<jobs><job name="a" command="optimize"><args>. -o a.jar</args></job></jobs>)");
  place.succeed("for run in 1 2; do jopt batch classes/jobs.xml --csv classes/a.csv; done");
  CHECK_FALSE(openJarOrFolder(place / "classes/a.jar")->read("a.csv"));
}

TEST_CASE("links, pipes and descriptors are written through, and a file keeps its mode", "[outputs]") {
  const Workplace place;
  place.succeed(R"(
    mkdir deploy; echo old > deploy/a.jar; chmod 640 deploy/a.jar
    ln -s deploy/a.jar a.jar; ln -s deploy/new.json dangling; mkfifo pipe
    jopt optimize classes $DEMO -o a.jar --json dangling
    jopt optimize classes $DEMO -o pipe > summary & cat pipe > piped.jar; wait $!
    echo first > log; jopt optimize classes $DEMO -o b.jar --json /dev/fd/5 5>> log
    jopt optimize classes $DEMO -o b.jar --json /dev/stdout > printed)");
  CHECK((is_symlink(place / "a.jar") && is_symlink(place / "dangling") && is_fifo(place / "pipe")));
  CHECK(status(place / "a.jar").permissions() == std::filesystem::perms(0640));
  CHECK(place.read("deploy/a.jar") == place.read("b.jar"));
  CHECK(place.read("piped.jar") == place.read("b.jar"));
  CHECK(place.read("log") == "first\n" + place.read("deploy/new.json"));
  CHECK(place.read("printed") == place.read("deploy/new.json"));
}

TEST_CASE("a program of which nothing would be kept is refused, and stays", "[outputs]") {
  const Workplace place;
  copy(compileJava({{"Hidden.java", "class Hidden { static int f() { return 1; } }"}}).classes,
       place / "hidden");
  for (const std::string output : {"hidden", "hidden.jar"}) {
    place.checkFailsHarmlessly("jopt optimize hidden -o " + output,
                               "--main, or what is used from outside with --keep");
  }
}

TEST_CASE("Make and Ninja run a step again when something that it depends on has changed", "[outputs]") {
  const Workplace place;
  place.write("Makefile", "classes/out.json:\n\tjopt wcet @options\n-include out.d\n");
  place.write("build.ninja",
              "rule jopt\n  command = jopt wcet @options\n  depfile = out.d\nbuild classes/out.json: jopt\n");
  place.write("options",
              "classes --library 'early:my $lib#1' --source-path src --target board.xml --entry "
              "app.Control.step --json classes/out.json --depfile out.d");
  place.write("board.xml", "<target extends='base.xml'/>");
  place.write("base.xml", "<target extends='jop'/>");
  place.succeed(
      "mkdir -p early/app 'my $lib#1/app' classes/empty; mv classes/app/Fixed.class 'my $lib#1/app'; mv "
      "src/app/Axis.java .");
  const std::string build = GENERATE("make", "ninja");
  CHECK_THAT(place.succeed(build), Contains("app.Control.step"));
  for (const std::string change :
       {"touch 'my $lib#1/app/Fixed.class'", "cp 'my $lib#1/app/Fixed.class' early/app",
        "mv Axis.java src/app", "touch src/app/Fixed.java", "touch base.xml", "touch classes/empty/new"}) {
    INFO(change);
    CHECK_THAT(place.succeed(build), !Contains("app.Control.step"));
    // Files get their times from a coarse clock.
    place.succeed("until touch now; [ now -nt classes/out.json ]; do :; done; " + change);
    CHECK_THAT(place.succeed(build), Contains("app.Control.step"));
  }
}

TEST_CASE("a step whose report shows a missed deadline stays due", "[outputs]") {
  const Workplace place;
  const std::string command =
      "jopt wcet classes --entry app.Fixed.clamp @options --json r.json --depfile r.d\n";
  place.write("Makefile", "r.json:\n\t" + command + "-include r.d\n");
  place.write("build.ninja", "rule jopt\n  command = " + command + "  depfile = r.d\nbuild r.json: jopt\n");
  const std::string build = GENERATE("make", "ninja");
  place.write("options", "--deadline 1");
  CHECK(place.run(build).status != 0);
  CHECK(exists(place / "r.json"));
  CHECK(place.run(build).status != 0);
  place.write("options", "--deadline 1s");
  CHECK_THAT(place.succeed(build), Contains("app.Fixed.clamp"));
  CHECK_THAT(place.succeed(build), !Contains("app.Fixed.clamp"));
}

TEST_CASE("a depfile serves a rule that spells its target more plainly", "[outputs]") {
  const Workplace place;
  const std::string command = "jopt optimize app.jar -o " + std::string(GENERATE("a/out/", "./a//out")) +
                              " --no-optimize 'app.*' --depfile a/out.d\n";
  place.write("Makefile", "a/out:\n\t" + command + "-include a/out.d\n");
  place.write("build.ninja",
              "rule jopt\n  command = " + command + "  depfile = a/out.d\nbuild a/out: jopt\n");
  const std::string build = GENERATE("make", "ninja");
  CHECK_THAT(place.succeed(build), Contains("jopt optimize"));
  CHECK_THAT(place.succeed(build), !Contains("jopt optimize"));
  CHECK_THAT(place.succeed("touch -d tomorrow app.jar; " + build), Contains("jopt optimize"));
}

TEST_CASE("a depfile lists the properties of a drop-in command, and no path that Make would misread",
          "[outputs]") {
  const Workplace place;
  place.write("wca.properties", "classpath=classes\nreport-generation=no\ntarget-method=app.Fixed.clamp");
  place.succeed(
      "jopt wca @wca.properties --json a.json --depfile a.d app.Main | head -1; jopt optimize app.jar -o "
      "app.jar "
      "--depfile b.d");
  CHECK_THAT(place.read("a.d"), Contains("\nwca.properties:\n"));
  CHECK_THAT(place.read("b.d"), !Contains("  app.jar"));
  for (const std::string name : {"'a=b.jar'", "'a;b.jar'", "'a[1].jar'", "a%20b.jar"}) {
    place.succeed("cp app.jar " + name);
    place.checkFailsHarmlessly("jopt optimize " + name + " -o c.jar --depfile c.d", "--depfile cannot name");
  }
  CHECK_THAT(place.run("cp app.jar 'R&D.jar'; jopt optimize R?D.jar -o c.jar --depfile c.d").err,
             Contains("Ninja 1.11 misreads R&D.jar"));
}

}  // namespace jopt::test
