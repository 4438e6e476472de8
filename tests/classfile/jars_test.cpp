#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <random>

#include "classfile/format/class_reader.h"
#include "classfile/format/class_writer.h"
#include "classfile/jar/container.h"
#include "classfile/jar/output.h"
#include "classfile/load.h"
#include "classfile/verify/verifier.h"
#include "support/error.h"
#include "support/files.h"
#include "tests/classfile/sample.h"

namespace jopt::test {
namespace {

Resource sampleClassFile(const std::string& name) {
  return {name, readFile(compiledSample().classes / name)};
}

/// `base.Base` with other bytes.
std::string rebuiltSampleBase() {
  const Program program = sampleProgram();
  return encodeClass(program, *program.findClass(Symbol("base/Base")));
}

void writeJar(const std::filesystem::path& jar, const std::vector<Resource>& files) {
  writeFileAtomically(jar, jarOf(files));
}

std::string entryOfJar(const std::filesystem::path& jar, const std::string& name) {
  return openJarOrFolder(jar)->read(name).value_or("absent");
}

}  // namespace

TEST_CASE("several jars merge as on a class path", "[jars]") {
  const ScratchFolder folder;
  const Resource base = sampleClassFile("base/Base.class");
  writeJar(folder / "a.jar", {base,
                              {"META-INF/MANIFEST.MF", "Manifest-Version: 1.0"},
                              {"module-info.class", "a"},
                              {"META-INF/services/x", "A"}});
  writeJar(folder / "b.jar", {{base.name, rebuiltSampleBase()},
                              sampleClassFile("t/Main.class"),
                              {"META-INF/MANIFEST.MF", "main-class: t.M\r\n ain \r\n"},
                              {"module-info.class", "b"},
                              {"META-INF/services/x", "B\n"},
                              {"lib/Base.class", base.bytes}});
  Diagnostics diagnostics;
  const LoadedProgram loaded = loadProgram({.inputs = {folder / "a.jar", folder / "b.jar"}}, diagnostics);
  CHECK(loaded.mainClass == "t/Main");
  CHECK(diagnostics.takeWarnings().size() == 3);
  storeAt(loaded.program, folder / "out.jar");
  CHECK(entryOfJar(folder / "out.jar", base.name) == base.bytes);
  CHECK(entryOfJar(folder / "out.jar", "lib/Base.class") == base.bytes);
  CHECK(entryOfJar(folder / "out.jar", "module-info.class") == "a");
  CHECK(entryOfJar(folder / "out.jar", "META-INF/services/x") == "A\nB\n");
}

TEST_CASE("a class with several versions is passed on, and shows no code", "[jars]") {
  const ScratchFolder folder;
  const Resource base = sampleClassFile("base/Base.class");
  const Resource newer{"META-INF/versions/11/base/Base.class", rebuiltSampleBase()};
  writeJar(folder / "in.jar",
           {base, newer, sampleClassFile("t/Main.class"), {"META-INF/versions/9/module-info.class", "x"}});
  const Program program = loadClasses({folder / "in.jar"}, true);
  CHECK_FALSE(methodOf(program, "base.Base.local").code);
  CHECK(program.surroundings().versionedClasses.size() == 2);
  storeAt(program, folder / "out.jar");
  CHECK(entryOfJar(folder / "out.jar", base.name) == base.bytes);
  CHECK(entryOfJar(folder / "out.jar", newer.name) == newer.bytes);
}

TEST_CASE("a signature is removed with a notice", "[jars]") {
  const ScratchFolder folder;
  writeJar(folder / "in.jar", {sampleClassFile("base/Base.class"),
                               {"META-INF/KEY.SF", "x"},
                               {"META-INF/KEY.RSA", "x"},
                               {"META-INF/MANIFEST.MF",
                                "A: b\r\n\r\nName: base/Base.class\r\nSHA-256-Digest: x\r\n y\r\n\r\nName: "
                                "base/\r\nSealed: true\r\n\r\n"}});
  CHECK_THAT(*storeAt(loadClasses({folder / "in.jar"}), folder / "out.jar").begin(),
             Catch::Contains("sign it again"));
  CHECK(openJarOrFolder(folder / "out.jar")->names() ==
        std::vector<std::string>{"META-INF/MANIFEST.MF", "base/Base.class"});
  CHECK(entryOfJar(folder / "out.jar", "META-INF/MANIFEST.MF") ==
        "A: b\r\n\r\nName: base/\r\nSealed: true\r\n\r\n");
}

TEST_CASE("jars around the limit of 65535 entries are whole", "[jars]") {
  const std::size_t count = GENERATE(65535, 65536);
  const Program sample = sampleProgram();
  Surroundings surroundings = sample.surroundings();
  while (surroundings.resources.size() + sample.classes().size() < count)
    surroundings.resources.push_back({fmt::format("a/{}", surroundings.resources.size())});
  const ScratchFolder folder;
  storeAt(Program({sample.classes().begin(), sample.classes().end()}, surroundings), folder / "out.jar");
  CHECK(openJarOrFolder(folder / "out.jar")->names().size() == count);
  CHECK(runJava(folder / "out.jar", "t.Main").out == "0 1");
}

TEST_CASE("links that lead back up a folder are not followed", "[jars]") {
  const ScratchFolder folder;
  folder.write("a/file", "x");
  for (const char* link : {"a/up", "a/upAgain"}) create_directory_symlink(folder.path(), folder / link);
  CHECK(openJarOrFolder(folder.path())->names() == std::vector<std::string>{"a/file"});
}

TEST_CASE("a resource cannot escape from the output folder", "[jars]") {
  const ScratchFolder folder;
  writeJar(folder / "in.jar", {sampleClassFile("base/Base.class"), {"../escaped", "x"}});
  CHECK_THROWS_AS(storeAt(loadClasses({folder / "in.jar"}), folder / "out"), BadInput);
  CHECK_FALSE(exists(folder / "escaped"));
  CHECK_FALSE(exists(folder / "out"));
}

TEST_CASE("a damaged jar is named with its fault", "[bad input]") {
  using Catch::Contains;
  const ScratchFolder folder;
  writeJar(folder / "in.jar", {sampleClassFile("t/Main.class")});
  std::string bytes = readFile(folder / "in.jar");
  CHECK_THROWS_WITH(loadClasses({folder.write("cut.jar", bytes.substr(0, 300))}),
                    Contains("cut.jar") && Contains("cut short"));
  CHECK_THROWS_WITH(loadClasses({folder / "none.jar"}), Contains("none.jar") && Contains("No such file"));
  std::string bomb = bytes;
  bomb.at(bomb.rfind("PK\1\2") + 27) = 0x70;
  CHECK_THROWS_WITH(loadClasses({folder.write("bomb.jar", bomb)}), Contains("more than the limit"));
  bytes.at(200) ^= 1;
  CHECK_THROWS_WITH(loadClasses({folder.write("bit.jar", bytes)}),
                    Contains("bit.jar:t/Main.class: cannot unpack"));
}

TEST_CASE("a cyclic hierarchy and unverifiable code are bad input", "[bad input]") {
  using Catch::Contains;
  Program program = sampleProgram();
  const ScratchFolder folder;
  SECTION("a cycle among the inputs or in a library") {
    const std::string widening = "base/Base$Widening";
    std::string bytes = sampleClassFile("base/Base.class").bytes;
    bytes.replace(bytes.find("java/lang/Object") - 1, 17, static_cast<char>(widening.size()) + widening);
    storeAt(program, folder.path());
    folder.write("base/Base.class", bytes);
    CHECK_THROWS_WITH(loadClasses({folder.path()}), Contains("Base.class: the class hierarchy is cyclic"));
    Diagnostics diagnostics;
    CHECK_THROWS_WITH(loadProgram({{folder / "t"}, {folder.path()}}, diagnostics), Contains("cyclic"));
  }
  SECTION("a wrong type") {
    std::string bytes = sampleClassFile("base/Base.class").bytes;
    bytes.at(bytes.find("\x04\xAC")) = static_cast<char>(Opcode::aconst_null);
    CHECK_THROWS_WITH(
        loadClasses({folder.write("Base.class", bytes)}),
        Contains("Base.class: base.Base.local()I fails verification") && Contains("Base.java:5"));
  }
}

TEST_CASE("a class that is cut short is refused, and a changed byte does no harm", "[bad input]") {
  const std::string whole = sampleClassFile("t/Main.class").bytes;
  for (std::size_t length = 0; length < whole.size(); length += 7)
    REQUIRE_THROWS_AS(readInputClass(whole.substr(0, length), "x"), BadInput);
  const Program sample = sampleProgram();
  std::mt19937 random(1);
  unsigned refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = whole;
    const std::size_t position = random() % bytes.size();
    bytes[position] = static_cast<char>(random());
    try {
      const Class type = readInputClass(bytes, "x");
      verifyInput(Program({{type.name, type}}, {sample.surroundings().libraries}));
    } catch (const BadInput&) {
      ++refused;
    }
  }
  CHECK(refused > 100);
}

}  // namespace jopt::test
