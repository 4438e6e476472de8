#include <catch2/catch.hpp>

#include "tests/support/demo.h"
#include "tests/support/paths.h"

namespace jopt::test {

TEST_CASE("a trace of optimized code maps back to the trace of the original") {
  const CompiledJava program = compileJava({{"t/Main.java", R"(package t;
    public class Main {
      static int mean(int sum, int count) {
        return Rates.ratio(sum, 1 + count)
            + Rates.ratio(sum, count);
      }
      public static void main(String[] args) {
        System.out.println(mean(7, args.length));
      }
    })"},
                                            {"t/Rates.java", R"(package t;
    class Rates {
      static int ratio(int a, int b) { return a / b; }
    })"}});
  const ScratchFolder folder;
  const std::string optimized = folder / "fast.jar";
  outputOfJopt({"optimize", program.classes, "--target=jvm", "--main=t.Main", "--max-code-size=300%", "-o",
                optimized});
  const std::string original = runJava(program.classes, "t.Main").err;
  const std::string flattened = runJava(optimized, "t.Main").err;
  REQUIRE_THAT(original, Catch::Contains("t.Rates.ratio(Rates.java:3)"));
  REQUIRE_THAT(flattened, !Catch::Contains("t.Rates.ratio"));

  const std::string log = "a log (of: something)\n\tat java.base/java.lang.Thread.run(Thread.java:833)\n";
  CHECK(outputOfJopt({"retrace", optimized, "--trace", folder.write("log", log + flattened)}) ==
        log + original);
}

}  // namespace jopt::test
