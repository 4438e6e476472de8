#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "classfile/store.h"
#include "classfile/verify/verifier.h"
#include "prepare/prepare.h"
#include "tests/support/bounding.h"
#include "tests/support/optimized.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

constexpr unsigned shortMethodBytes = 160;

/// A line that starts with `*` is repeated, with a number in the place of each `#`.
std::string withRepeatedLines(std::string_view text) {
  std::string result;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, end - start);
    const bool repeats = line.starts_with('*');
    for (int number = 1; number <= (repeats ? 24 : 1); ++number) {
      for (const char letter : line.substr(repeats ? 1 : 0))
        result += letter == '#' ? std::to_string(number) : std::string(1, letter);
      result += '\n';
    }
    start = end + 1;
  }
  return result;
}

const JavaSources& longSources() {
  static const JavaSources sources{{"t/Main.java", withRepeatedLines(R"(package t;
class Base { int scaled(int x) { return 3 * x; } }
public class Main extends Base {
  static int state;
  static int[] cells = new int[8];
  final int fixed;
  int free;

  Main(int x) {
*   free += x ^ #;
    fixed = free;
*   free -= x & #;
  }
  int scaled(int x) {
*   free += super.scaled(x + #);
    return free + fixed;
  }
  synchronized int locked(int x) {
*   free += x * #;
    return free;
  }

  static int inLoop(int x) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
*     if (x + i > #) { int y = x - #; sum += y ^ i; }
    }
    return sum;
  }
  static int manyLocals(int x) {
    int a = x, b = 1; long c = 2;
*   a += b ^ #; b -= a >> 1; c += a; if (a == 77 + #) return b;
    return a + b + (int) c;
  }
  static int reusedSlots(int x) {
*   { long wide = x + #L; state += (int) wide; } { int p = x, q = #; state ^= p * q; }
    return state;
  }
  static int table(int x) {
    int[] values = {
*     1000 + #, -#,
    };
    return values[x & 31];
  }
  static int cases(int x) {
    int mode = x & 3;
    while (mode != 4) { // @WCA loop <= 4
      switch (mode) {
        case 0:
*         state += x * #;
          mode = 2; break;
        case 1:
*         state ^= x + #;
          mode = 0; break;
        default: mode++;
      }
    }
    return state;
  }
  static int handlers(int x) {
    try {
*     try { state += 100 / (x - #); } catch (ArithmeticException e) { state++; }
*     cells[(x + #) % 9] += state;
    } catch (RuntimeException e) { return -state; }
    return state;
  }
  static int withFacts(int x) {
*   for (int rest = x + #; (rest & 3) != 0; rest += rest) state++; // @WCA loop <= 2
*   if (x == 1000 + #) state = -state; // @WCA never
    return state;
  }
  static int byArgument(int n) { // @WCA argument n in 0..40
*   for (int rest = n; rest != 0; rest &= rest - 1) state += #; // @WCA loop <= bitlength(n)
    return state;
  }
  static int losesArgument(int n, int x) {
*   for (int rest = x; rest != 0; rest &= rest - 1) state += #; // @WCA loop <= n
    return state;
  }

  public static void main(String[] args) {
    for (int x : new int[] {0, 1, 7, 30}) {
      System.out.println(inLoop(x) + " " + manyLocals(x) + " " + reusedSlots(x) + " " + table(x));
      printMore(x);
    }
  }
  static void printMore(int x) {
    System.out.println(cases(x) + " " + handlers(x) + " " + withFacts(x) + " " + byArgument(x));
    System.out.println(new Main(x).scaled(x) + new Main(x).locked(x));
  }
})")}};
  return sources;
}

const BoundedProgram::Options& shortMethods() {
  static const BoundedProgram::Options options{
      .settings = {fmt::format("method-bytes={}", shortMethodBytes)}};
  return options;
}

const BoundedProgram& splitProgram() {
  static const BoundedProgram program(compileJava(longSources()), shortMethods());
  return program;
}

std::vector<std::string> signaturesAndSizes(const Program& program) {
  std::vector<std::string> lines;
  for (const Method& method : program.findClass(Symbol("t/Main"))->methods)
    lines.push_back(fmt::format("{} {}", fullName(method.ref()), codeLength(*method.code)));
  return lines;
}

TEST_CASE("long methods are split into private parts that verify and fit", "[split]") {
  const Program& program = splitProgram().program;
  for (const Method& method : program.findClass(Symbol("t/Main"))->methods) {
    CAPTURE(fullName(method.ref()));
    CHECK(codeLength(*method.code) <= shortMethodBytes);
    CHECK_FALSE(verify(program, method, *method.code));
    CHECK(method.flags.has(Flag::Synthetic) == (method.isPrivate() && method.isStatic()));
  }
}

TEST_CASE("split methods compute the same on the JVM", "[split]") {
  const ScratchFolder folder;
  Diagnostics diagnostics;
  storeProgram(splitProgram().program, folder / "split.jar", diagnostics);
  const Outcome after = runJava(folder / "split.jar", "t.Main");
  CHECK(after.err.empty());
  CHECK(after.out == runJava(compileJava(longSources()).classes, "t.Main").out);
}

TEST_CASE("the parts of a method keep its origins", "[split]") {
  const Program& program = splitProgram().program;
  for (const Instruction& instruction : methodOf(program, "t.Main.inLoop$1").code->instructions) {
    CHECK(instruction.origin.method() == methodOf(program, "t.Main.inLoop").ref());
    CHECK(instruction.origin.line() > 0);
  }
}

TEST_CASE("stated and derived bounds survive splitting, and hold", "[split]") {
  for (const char* entry :
       {"t.Main.inLoop", "t.Main.manyLocals", "t.Main.cases", "t.Main.withFacts", "t.Main.byArgument"}) {
    CAPTURE(entry);
    const BoundedProgram::Run run = splitProgram().run(entry, {31});
    CHECK(run.violations.empty());
    CHECK(run.cycles <= splitProgram().bound(entry).bound);
  }
}

TEST_CASE("a fact that names an argument which its part lacks is reported", "[split]") {
  CHECK_THROWS_WITH(splitProgram().bound("t.Main.losesArgument"),
                    Catch::Contains("does not get the argument"));
}

TEST_CASE("splitting does not depend on flow facts, and is done once", "[split]") {
  BoundedProgram::Options options = shortMethods();
  options.readsSources = false;
  BoundedProgram plain(compileJava(longSources()), options);
  CHECK(signaturesAndSizes(plain.program) == signaturesAndSizes(splitProgram().program));
  CHECK_FALSE(prepareForTarget(plain.program, plain.target, {}, plain.diagnostics));
}

TEST_CASE("optimizing a split method lowers its bound and keeps it within the limit", "[split]") {
  const Optimized optimized(longSources(), {"inLoop"}, {"--set", shortMethods().settings.front()});
  CHECK(optimized.bound("Main.inLoop") < optimized.boundBefore("Main.inLoop"));
  CHECK(codeLength(optimized.code("Main.inLoop")) <= shortMethodBytes);
}

TEST_CASE("a method that cannot be split stays whole, and is refused with the reason", "[split]") {
  const CompiledJava java = compileJava({{"t/Main.java", withRepeatedLines(R"(package t;
    public class Main {
      static int state;
      public static int tangled(int x) {
*       state += x * #;
        while (state < 9) {
*         if (x == #) break; if (state == #) continue;
        }
        return x;
      }
    })")}});
  BoundedProgram refused(java, shortMethods());
  CHECK(signaturesAndSizes(refused.program) == signaturesAndSizes(BoundedProgram(java).program));
  const std::set<std::string> warnings = refused.diagnostics.takeWarnings();
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(*warnings.begin(),
             Catch::StartsWith("Main.java:5: t.Main.tangled is longer than 160 bytes and cannot be split"));
  CHECK_THROWS_WITH(refused.run("t.Main.tangled"), Catch::Contains("the limit is 160"));
}

}  // namespace
}  // namespace jopt::test
