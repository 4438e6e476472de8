// What a user does first: installs jopt, types the manual's commands, and builds the examples.

#include <catch2/catch.hpp>
#include <chrono>

#include "driver/cli/arguments.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

/// A home folder with the examples and the build in it, and the built jopt on the PATH.
class UsersShell {
 public:
  UsersShell() {
    for (const auto& file : std::filesystem::directory_iterator(sourceFolder() / "examples/quadcopter")) {
      if (file.path().filename() == "build") continue;
      create_directories(home_ / "examples/quadcopter");
      copy(file, home_ / "examples/quadcopter" / file.path().filename(),
           std::filesystem::copy_options::recursive);
    }
    create_directory_symlink(buildFolder(), home_ / "build");
  }

  const ScratchFolder& home() const { return home_; }

  Outcome run(const std::string& script) const {
    return runProcess({"bash", "-ec", "export HOME=$PWD PATH=$PWD/build:$PATH; unset MAKEFLAGS\n" + script},
                      home_.path());
  }

  std::string outputOf(const std::string& script) const {
    Outcome outcome = run(script);
    INFO(script + '\n' + outcome.out + outcome.err);
    REQUIRE(outcome.status == 0);
    return std::move(outcome.out);
  }

  /// Marks a file as changed after all that has been built.
  void touch(std::string_view file) const {
    last_write_time(home_ / file, std::filesystem::file_time_type::clock::now() + std::chrono::seconds(1));
  }

 private:
  ScratchFolder home_;
};

/// The commands in a page's `sh` blocks. One that ends in `# status N` must give that status. Those of ./dev
/// cannot run inside the tests, so CI must run them.
std::string scriptOfPage(std::string_view page) {
  const std::string ci = readFile(sourceFolder() / ".ci/run");
  std::string script;
  bool inBlock = false;
  for (const std::string& line : splitAt(readFile(sourceFolder() / page), '\n')) {
    const std::size_t status = line.find("# status ");
    if (line.starts_with("```")) {
      inBlock = line == "```sh";
    } else if (inBlock && line.starts_with("./dev ")) {
      CHECK_THAT(ci, Contains(line.substr(0, line.find(' ', 6))));
    } else if (inBlock && status != std::string::npos) {
      script += line.substr(0, status) + "&& exit 99 || (($? == " + line.substr(status + 9, 1) + "))\n";
    } else if (inBlock) {
      script += line + '\n';
    }
  }
  return script;
}

}  // namespace

TEST_CASE("each command of the README and the first walk does what the page says") {
  const std::string script = scriptOfPage(GENERATE("README.md", "docs/first-walk.md"));
  CHECK_THAT(UsersShell().outputOf("set -x\n" + script), Contains("app.Control.step"));
}

TEST_CASE("the example builds run jopt when something that it read has changed, and check the deadline") {
  struct Build {
    std::string configure;
    std::string build;
    std::string buildTooTight;
  };
  const Build build =
      GENERATE(Build{"", "make -C examples/quadcopter", "make -C examples/quadcopter DEADLINE=10us"},
               Build{"cmake -S examples/quadcopter -B out -G Ninja", "cmake --build out",
                     "cmake -B out -S examples/quadcopter -DDEADLINE=10us && cmake --build out"});
  const UsersShell shell;
  shell.outputOf(build.configure);
  CHECK_THAT(shell.outputOf(build.build), Contains("Code size"));
  CHECK_THAT(shell.outputOf(build.build), !Contains("Code size"));
  shell.touch("examples/quadcopter/jopt.args");
  CHECK_THAT(shell.outputOf(build.build), Contains("Code size"));

  const Outcome missed = shell.run(build.buildTooTight);
  CHECK(missed.status != 0);
  CHECK_THAT(missed.out + missed.err, Contains("misses its deadline"));
}

TEST_CASE("a depfile lists classes, sources and options, escaped for Make") {
  const ScratchFolder folder;
  folder.write("my $board#1.xml", R"(<target extends="jop"/>)");
  folder.write("options", "--target 'my $board#1.xml'");
  outputOfJopt(onDemo("wcet", {"@options", "--json", "a b.json", "--depfile", "d"}), folder.path());
  CHECK_THAT(readFile(folder / "d"), Catch::StartsWith("a\\ b.json: ") &&
                                         Contains("  my\\ $$board\\#1.xml") && Contains("\noptions:\n") &&
                                         Contains("app/Battery.java") && Contains("app/Battery.class"));
}

TEST_CASE("the Debian package declares its libraries, and its jopt works on its own") {
  const UsersShell shell;
  shell.outputOf(
      "cpack --config build/CPackConfig.cmake -B packages; dpkg-deb --extract packages/jopt_*.deb root");
  CHECK_THAT(shell.outputOf("dpkg-deb --field packages/jopt_*.deb Depends"),
             Contains("libzip") && Contains("clp"));
  CHECK(exists(shell.home() / "root/usr/share/man/man1/jopt.1"));
  CHECK(exists(shell.home() / "root/usr/share/bash-completion/completions/jopt"));
  CHECK(exists(shell.home() / "root/usr/share/doc/jopt/docs/first-walk.md"));

  const Words words = joined({shell.home() / "root/usr/bin/jopt"}, onDemo("optimize", {"-o", "fast.jar"}));
  CHECK(runProcess(words, shell.home().path()).status == 0);
  CHECK(exists(shell.home() / "fast.jar"));
}

}  // namespace jopt::test
