#include <catch2/catch.hpp>

#include "driver/cli/quantities.h"
#include "driver/cli/response_file.h"
#include "driver/commands/commands.h"
#include "support/files.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

TEST_CASE("each command's help has its options and an example that parses") {
  const std::string overview = outputOfJopt({"--help"});
  const std::string manPage = outputOfJopt({"help", "--man"});
  const std::string completion = outputOfJopt({"help", "--bash-completion"});
  const std::string manual = readFile(sourceFolder() / "docs/command-line.md");
  for (const Command& command : allCommands()) {
    const std::string name(command.name);
    const std::string help = outputOfJopt({name, "--help"});
    CHECK_THAT(overview, Contains("  " + name + " "));
    CHECK_THAT(help, Contains("Example:\n  jopt " + name + " "));
    CHECK_THAT(manual, Contains("`" + name));
    CHECK_THAT(manPage, Contains("jopt " + name));
    CHECK_THAT(completion, Contains(name + ")"));
    for (const Option& option : command.options) CHECK_THAT(help, Contains("--" + std::string(option.name)));
    if (!command.translate) CHECK_NOTHROW(Arguments(splitAt(command.example, ' '), command.options));
  }
  CHECK_THAT(outputOfJopt({"--version"}), Catch::StartsWith("jopt 0."));
}

TEST_CASE("bad usage gives status 2 and names the cause") {
  const auto [words, message] = GENERATE(table<Words, std::string>({
      {Words(), "no command"},
      {{"optimise"}, "did you mean optimize?"},
      {{"wcet", "a.jar", "--entyr", "f"}, "did you mean --entry?"},
      {{"wcet", "a.jar"}, "--entry is required"},
      {{"wcet", "--entry", "f"}, "no input"},
      {{"wcet", "a.jar", "--entry"}, "entry"},
      {{"wcet", "absent.jar", "--entry", "f"}, "absent.jar"},
      {{"wcet", "@absent.args"}, "absent.args"},
      {{"optimize", "a.jar"}, "--output is required"},
      {{"optimize", "a.jar", "-o", "b.jar", "-o", "c.jar"}, "twice"},
      {{"optimize", "a.jar", "-o", "b.jar", "--max-code-size", "big"}, "20k or 110%"},
      {{"optimize", "a.jar", "-o", "b.jar", "--disable", "inlin"}, "did you mean inline?"},
      {{"optimize", "a.jar", "-o", "b.jar", "--objective", "worst"}, "needs an --entry"},
      {{"dump", "a.jar", "--form", "tree"}, "bytecode, cfg"},
      {{"dump", "a.jar", "--jobs", "many"}, "whole number"},
      {onDemo("wcet", {"--entry", "app.Control.stpe"}), "did you mean"},
      {onDemo("wcet", {"--deadline", "soon"}), "250us"},
      {onDemo("wcet", {"--deadline", "app.Control.fly=1ms"}), "not an --entry"},
      {onDemo("wcet", {"--tolerance", "1%"}), "needs a --baseline"},
      {{"dump", compiledDemo().classes, "--main", "app.Mixer"}, "has no method main"},
  }));
  const Outcome outcome = runJopt(words);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Contains(message));
}

TEST_CASE("times and sizes are read exactly") {
  constexpr std::uint64_t clock = 60'000'000;
  CHECK(parseCycles("5000", clock) == 5000U);
  CHECK(parseCycles("5000 cycles", clock) == 5000U);
  CHECK(parseCycles("0.1ms", clock) == 6000U);
  CHECK(parseCycles("250 \u00B5s", clock) == 15000U);
  CHECK(parseCycles("0.03us", clock) == 1U);
  CHECK(parseBytes("20k") == 20480U);
  CHECK(parseBytes("1.5MB") == 1572864U);
  CHECK(parsePercentage("102.5%") == 10250U);
  for (const char* text : {"", "us", "-5", "20.000", "1,5ms", "1.2.3ms", "5 weeks", "99999999999999999999"}) {
    CHECK_FALSE(parseCycles(text, clock));
  }
}

TEST_CASE("a response file holds words, quotes, comments and other response files") {
  const ScratchFolder folder;
  folder.write("inner", "\xEF\xBB\xBF--entry\t'a.B.<init>'\r\n");
  folder.write("outer", "# The board's options\n\"it's here.jar\" a\\ b.jar @inner \\\n a.B#f # comment");
  CHECK(expandResponseFiles({"x", "@outer"}, folder.path()) ==
        Words{"x", "it's here.jar", "a b.jar", "--entry", "a.B.<init>", "a.B#f"});

  folder.write("open", "a\n'b\n");
  CHECK_THROWS_WITH(expandResponseFiles({"@open"}, folder.path()), Contains("open:2:"));
  folder.write("circle", "@circle");
  CHECK_THROWS_WITH(expandResponseFiles({"@circle"}, folder.path()), Contains("circle"));
}

TEST_CASE("bash completes commands and their options") {
  const auto completed = [](const std::string& words, int position) {
    const std::string script = outputOfJopt({"help", "--bash-completion"}) + "COMP_WORDS=(" + words +
                               ") COMP_CWORD=" + std::to_string(position) +
                               "; _jopt; echo \"${COMPREPLY[*]}\"";
    return runProcess({"bash", "-c", script}).out;
  };
  CHECK(completed("jopt opt", 1) == "optimize\n");
  CHECK(completed("jopt optimize --max", 2) == "--max-code-size --max-image-size\n");
}

TEST_CASE("dump shows a method in each form") {
  const auto [form, expected] =
      GENERATE(table<std::string, std::string>({{"bytecode", "iinc"},
                                                {"cfg", "post-dominator"},
                                                {"ssa", "goto b1(0, 0)"},
                                                {"linked", "+ handler"},
                                                {"calls", "app.LowPass.filter(I)I"}}));
  CHECK_THAT(outputOfJopt({"dump", compiledDemo().classes, "--main", "app.Main", "--method",
                           "app.LowPass.filter", "--form", form}),
             Contains(expected));
}

}  // namespace jopt::test
