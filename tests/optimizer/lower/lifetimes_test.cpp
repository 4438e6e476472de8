#include <catch2/catch.hpp>

#include "tests/support/optimized.h"

namespace jopt::test {
namespace {

/// The JVM's heap holds only one of the arrays.
const char* const hungrySource = R"(package t;
public class Main {
  static volatile int words = 12_000_000;
  static int checksum;
  static int[] shared;
  static void note(int sample) { checksum += sample; }
  static int fill(int[] raw) { for (int i = 0; i < 8; i++) raw[i] = i; note(raw[words & 7]); return raw[3]; }

  static int nulled(int size) {
    int[] raw = new int[size];
    for (int i = 0; i < 8; i++) raw[i] = size + i;
    note(raw[size & 7]);
    raw = null;
    return new int[size].length;
  }
  static int argument(int[] raw, int size) { fill(raw); raw = null; return new int[size].length; }
  static int temporary(int size) { int[] raw = new int[size]; raw[0] = size; raw[1] = words; return raw[words & 1]; }
  static int afterInlining(int size) { return temporary(size) + new int[size].length; }
  static int lengthFirst(int size) {
    int[] raw = new int[size];
    fill(raw);
    int length = raw.length;
    raw = null;
    int[] cooked = new int[size];
    return cooked.length == 5 ? length : cooked.length - length;
  }
  static int reusedLoad(int size) {
    shared = new int[size];
    shared[0] = size;
    shared[1] = shared[0] + words;
    shared = null;
    return new int[size].length;
  }
  static int lastWord(int size) {
    int[] raw = new int[size];
    for (int i = 0; i < 8; i++) raw[i] = size + i;
    int last = raw[size & 7];
    raw = null;
    return last;
  }
  static int held(int[] raw, int size) { for (int i = 0; i < 8; i++) note(raw[i]); return new int[size].length; }
  public static void main(String[] args) {
    System.out.println(nulled(words));
    System.out.println(argument(new int[words], words));
    System.out.println(afterInlining(words));
    System.out.println(lengthFirst(words));
    System.out.println(reusedLoad(words));
    System.out.println(lastWord(words) + held(new int[8], 1));
  }
})";

Outcome runInSmallHeap(const std::filesystem::path& classPath) {
  return runProcess({"java", "-Xint", "-XX:+UseSerialGC", "-Xmx80m", "-Xmn8m", "-cp", classPath, "t.Main"});
}

TEST_CASE("an object that the input lets go is not kept alive") {
  const std::string target = GENERATE("jop", "jvm");
  const std::string disabled = GENERATE("inline", "split");
  const Optimized program(hungrySource, {},
                          {"--target", target, "--max-code-size", "20k", "--disable", disabled});
  static const Outcome before = runInSmallHeap(compileJava({{"t/Main.java", hungrySource}}).classes);
  REQUIRE(before.status == 0);
  CHECK(runInSmallHeap(program.output()).out == before.out);
}

TEST_CASE("on JOP a nulled slot is also cleared before the return, and one that the input holds never is") {
  const Optimized program(hungrySource, {"lastWord", "held"},
                          {"--max-code-size", "20k", "--disable", "unroll"});
  REQUIRE(program.bound("Main.lastWord") < program.boundBefore("Main.lastWord"));
  const std::vector<Instruction>& lastWord = program.code("Main.lastWord").instructions;
  CHECK(lastWord[lastWord.size() - 3].opcode == Opcode::aconst_null);
  REQUIRE(program.bound("Main.held") < program.boundBefore("Main.held"));
  CHECK(program.count("Main.held", Opcode::aconst_null) == 0);
}

}  // namespace
}  // namespace jopt::test
