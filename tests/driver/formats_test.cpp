// Jars, resources and text files are read by the rules of their formats.

#include <catch2/catch.hpp>

#include "classfile/jar/container.h"
#include "classfile/jar/launcher.h"
#include "classfile/jar/output.h"
#include "driver/commands/job_file.h"
#include "report/batch_summary.h"
#include "support/files.h"
#include "support/modified_utf8.h"
#include "support/properties.h"
#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

using Catch::Contains;

namespace {

const CompiledJava& compiledModule() {
  static const CompiledJava compiled = compileJava(
      {{"module-info.java",
        "module app { exports t; exports t.api; opens t.data; provides Runnable with t.Service; }"},
       {"t/api/Api.java", "package t.api; public interface Api {}"},
       {"t/data/Data.java", "package t.data; public class Data {}"},
       {"t/Service.java", "package t; public class Service implements Runnable { public void run() {} }"},
       {"t/Main.java", R"(package t;
          class Dead {} class Folded {} class Continued {} class Escaped {} class InXml {} class InUtf16 {}
          class Element {} class Listed {} class Beside { void neverCalled() {} } class FromRoot {}
          public class Main {
            public static void main(String[] args) throws Exception {
              System.out.print(Class.forName("[[Lt.Element;").getSimpleName());
              Main.class.getResource("Beside.class");
              Main.class.getResource("/t/FromRoot.class");
            }
          })"}},
      {"--release", "11"});
  return compiled;
}

Outcome runModule(const std::filesystem::path& jar) {
  return runProcess({"java", "-XX:TieredStopAtLevel=1", "-p", jar, "-m", "app/t.Main"});
}

}  // namespace

TEST_CASE("properties are read as java.util.Properties reads them", "[formats]") {
  CHECK(parseProperties("# a \\\n ! b\r\n\r  c = d \ne:f\rg h\ni\nj\\ k\\:=\\tl\\\\\nm = n, \\\r\n   #o\n"
                        "p = = \\u00e4\\uD835\\uDC00\\q\\u12\nr=s\\\n\nt=u\\") ==
        std::vector<Property>{{"c", "d ", 4},
                              {"e", "f", 5},
                              {"g", "h", 6},
                              {"i", "", 7},
                              {"j k:", "\tl\\", 8},
                              {"m", "n, #o", 9},
                              {"p", "= \u00E4\U0001D400q\\u12", 11},
                              {"r", "s", 12},
                              {"t", "u", 14}});
}

TEST_CASE("modified UTF-8 differs from UTF-8 only beyond U+FFFF", "[formats]") {
  CHECK(toModifiedUtf8("\u00E4\U0001D400z") == "\u00E4\xED\xA0\xB5\xED\xB0\x80z");
  for (const std::string text :
       {"\U00010000\uD7FF\U0010FFFF", "\xED\xA0\xB5 alone", "cut \xF0\x9D", "\xE4\xED"}) {
    CHECK(fromModifiedUtf8(toModifiedUtf8(text)) == text);
  }
}

TEST_CASE("a name beyond U+FFFF is UTF-8 in files, options and reports", "[formats]") {
  // Other bytes of the same length stand in for the letter, so that javac needs no particular locale.
  std::string bytes =
      readFile(compileJava({{"Xxxxxx.java", "class Xxxxxx { static int fXxxxxx() { return 1; } }"}}).classes /
               "Xxxxxx.class");
  const std::string letter = "\U0001D400";
  for (std::size_t at = 0; (at = bytes.find("Xxxxxx")) != std::string::npos;)
    bytes.replace(at, 6, toModifiedUtf8(letter));
  const ScratchFolder folder;
  folder.write("in.jar", jarOf({{letter + ".class", bytes}}));
  const std::string method = letter + ".f" + letter;
  const Outcome outcome = runJopt(
      {"optimize", "in.jar", "--entry", method, "--keep", method, "-o", "out", "--json", "-"}, folder.path());
  CHECK(outcome.err.empty());
  CHECK_THAT(outcome.out, Contains('"' + method + '"') && Contains(letter + ".java"));
  CHECK(openJarOrFolder(folder / "out")->names() == Words{letter + ".class"});
}

TEST_CASE("the classes that resources name stay, and so do the packages of a module", "[formats]") {
  const ScratchFolder folder;
  folder.write("res/META-INF/MANIFEST.MF",
               "Main-Class: t.Dead\r\nMain-Class: t.Main\r\nAgent: t.Fol\r\n ded\r\n");
  folder.write("res/a.properties",
               "one = t.Con\\\n    tinued\ntwo:t.\\u0045scaped\nthree [Lt.Listed;\n# t.Dead\n");
  folder.write("res/a.xml", "<a class='t&#46;In&#x58;ml'/>");
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string_view("<a>t.InUtf16</a>")) wide += {letter, '\0'};
  folder.write("res/b.xml", wide);
  const auto optimized = [&] {
    outputOfJopt({"optimize", compiledModule().classes, "res", "--target", "jvm", "-o", "out.jar"},
                 folder.path());
    return openJarOrFolder(folder / "out.jar");
  };
  const auto jar = optimized();
  for (const std::string name : {"Folded", "Continued", "Escaped", "Listed", "InXml", "InUtf16", "Service"}) {
    CHECK_THAT(jar->names(), Catch::VectorContains("t/" + name + ".class"));
  }
  CHECK_THAT(jar->read("t/Beside.class").value_or(""), Contains("neverCalled"));
  CHECK(jar->read("t/FromRoot.class"));
  CHECK(runModule(folder / "out.jar").out == "Element[][]");

  folder.write("res/META-INF/MANIFEST.MF", "Main-Class: t.Main\r\n");
  CHECK_FALSE(optimized()->read("t/Dead.class"));
}

TEST_CASE("a launcher before a jar is passed on", "[formats]") {
  const ScratchFolder folder;
  const std::string launcher = "#!/bin/sh\nexec java -cp \"$0\" t.Main\n";
  std::string jar = jarOf({{"t/Main.class", readFile(compiledModule().classes / "t/Main.class")}});
  SECTION("joined as they are") {}
  SECTION("with offsets that count from the start of the file") {
    jar.at(jar.rfind("PK\1\2") + 42) = static_cast<char>(launcher.size());
    const std::size_t offset = jar.rfind("PK\1\2") + launcher.size();
    jar.replace(jar.rfind("PK\5\6") + 16, 2, {static_cast<char>(offset), static_cast<char>(offset >> 8)});
  }
  folder.write("app", launcher + jar);
  outputOfJopt({"optimize", "app", compiledModule().classes / "t/Element.class", "--target", "jvm", "--main",
                "t.Main", "-o", "out.jar"},
               folder.path());
  CHECK(openJarOrFolder(folder / "out.jar")->launcher() == launcher);
  CHECK(launcherOf(folder / "out.jar").archiveStart == 0);
  CHECK(runProcess({folder / "out.jar"}).out == "Element[][]");
}

TEST_CASE("XML may declare namespaces and schemas", "[formats]") {
  const ScratchFolder folder;
  const std::string forTools = R"(xmlns="urn:a" xmlns:xsi="urn:b" xsi:noNamespaceSchemaLocation="c.xsd")";
  CHECK(readJobFile(folder.write("jobs.xml", "<jobs " + forTools + "><job name='a' command='help'/></jobs>"))
            .size() == 1);
  CHECK(runJopt({"target", folder.write("board.xml", "<target extends='jop' " + forTools + "/>")}).status ==
        0);
}

TEST_CASE("a carriage return stays one in JUnit's XML", "[formats]") {
  const std::vector<JobOutcome> jobs{{.name = "a", .command = "run", .output = "hello\r\n\uFFFF"}};
  CHECK_THAT(batchJunit(jobs), Contains(">hello&#13;\n\uFFFD<"));
}

TEST_CASE("a text file in UTF-16 is refused as such", "[formats]") {
  const ScratchFolder folder;
  const std::string file = folder.write("wide.xml", std::string("\xFF\xFE<\0a\0", 6));
  for (const Words& words :
       {Words{"batch", file}, Words{"target", file}, Words{"check", file}, Words{"wca", "@" + file},
        Words{"wcet", "@" + file}, onDemo("wcet", {"--baseline", file}), onDemo("wcet", {"--profile", file}),
        onDemo("wcet", {"--flow-facts", file})}) {
    CHECK_THAT(runJopt(words).err, Contains("wide.xml") && Contains("UTF-16"));
  }
  folder.write("in/META-INF/MANIFEST.MF", readFile(file));
  CHECK_THAT(runJopt({"dump", folder / "in"}).err, Contains("MANIFEST.MF: is in UTF-16"));
}

TEST_CASE("a name for which the JVM would refuse the whole jar is refused", "[formats]") {
  CHECK_THROWS_WITH(jarOf({{"gr\xFCn.txt", ""}}), Contains("gr\xFCn.txt is not UTF-8"));
}

}  // namespace jopt::test
