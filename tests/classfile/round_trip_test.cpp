#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "classfile/store.h"
#include "tests/support/class_oracle.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {

TEST_CASE("all of java.base is encoded again with the same meaning", "[round trip][jdk]") {
  const ScratchFolder folder;
  const std::string before = folder / "before.jar";
  const std::string after = folder / "after.jar";
  REQUIRE(askClassOracle({"extract", "java.base", before}).empty());
  Program program = loadClasses({before}, true);
  const std::size_t count = program.classes().size();
  REQUIRE(count > 5000);
  // Without its file a class has no bytes and no stack maps to keep.
  for (auto& [name, type] : program.classes()) type.file = nullptr;
  Diagnostics diagnostics;
  storeProgram(program, after, diagnostics);

  CHECK(askClassOracle({"compare", before, after}) == fmt::format("{} classes compared\n", count));
  const std::vector<std::string> asJavaBase{"-Xverify:all", "-Xshare:off", "--patch-module",
                                            "java.base=" + after};
  CHECK(askClassOracle({"verify", after}, ".", asJavaBase) == fmt::format("{} classes verified\n", count));
  CHECK(writtenCodeSize(loadClasses({after}, true)) == writtenCodeSize(program));
}

TEST_CASE("a class of every kind of construct is encoded again with the same meaning", "[round trip]") {
  const CompiledJava compiled =
      compileJava(sourcesIn("tests/programs/constructs"), {"--release", "17", "-g", "-parameters"});
  const ScratchFolder folder;
  Program program = loadClasses({compiled.classes}, true);
  Diagnostics diagnostics;
  storeProgram(program, folder / "before.jar", diagnostics);
  for (auto& [name, type] : program.classes()) type.retainedClasses = {name};
  storeProgram(program, folder / "after.jar", diagnostics);

  CHECK(diagnostics.takeWarnings().empty());
  CHECK(askClassOracle({"compare", folder / "before.jar", folder / "after.jar"}) ==
        fmt::format("{} classes compared\n", program.classes().size()));
  const Outcome expected = runJava(compiled.classes, "t.Main");
  REQUIRE(expected.status == 0);
  CHECK(runJava(folder / "after.jar", "t.Main").out == expected.out);
  const Program reread = loadClasses({folder / "after.jar"}, true);
  for (const auto& [name, type] : program.classes()) {
    CHECK(reread.findClass(name)->isJoptOutput);
    CHECK(reread.findClass(name)->methods == type.methods);
  }
}

}  // namespace jopt::test
