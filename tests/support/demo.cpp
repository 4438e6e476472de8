#include "tests/support/demo.h"

#include "support/error.h"

namespace jopt::test {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const CompiledJava& compiledDemo() {
  static const CompiledJava demo =
      compileJava(sourcesIn("examples/quadcopter/src"), {"--release", "17", "-g"});
  return demo;
}

Words onDemo(const std::string& command, const Words& options) {
  return joined({command, compiledDemo().classes, "--source-path", compiledDemo().sources, "--main",
                 "app.Main", "--entry", "app.Control.step"},
                options);
}

std::string outputOfJopt(const Words& words, const std::filesystem::path& folder) {
  Outcome outcome = runJopt(words, folder);
  ensure(outcome.status == 0, "jopt gave status " + std::to_string(outcome.status) + ": " + outcome.err);
  return std::move(outcome.out);
}

}  // namespace jopt::test
