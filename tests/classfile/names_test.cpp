#include "classfile/model/names.h"

#include <catch2/catch.hpp>

#include "tests/support/programs.h"

namespace jopt::test {
namespace {

const Program& namedProgram() {
  static const Program program =
      programOf({{"app/Control.java", R"(package app;
    public class Control extends app.io.Port {
      static int gain;
      static void step() {}
      int get(int a) { return a; }
      int get(String s) { return 0; }
      static class Inner implements Comparable<Inner> { public int compareTo(Inner o) { return 0; } }
    })"},
                 {"app/io/Port.java", "package app.io; public class Port { public void poll() {} }"}});
  return program;
}

std::string methodMeantBy(std::string_view typed) {
  return fullName(methodNamed(namedProgram(), typed, Symbol("app/Control")).ref());
}

}  // namespace

TEST_CASE("a method is found however it is spelt", "[names]") {
  for (const char* typed : {"app.Control.step", "app/Control.step", "app/Control/step", "app.Control#step",
                            "step", "step()V", "step()", " step "}) {
    CHECK(methodMeantBy(typed) == "app.Control.step()V");
  }
  CHECK(methodMeantBy("get(Ljava.lang.String;)I") == "app.Control.get(Ljava/lang/String;)I");
  CHECK(methodMeantBy("app.Control.poll") == "app.io.Port.poll()V");
  CHECK(methodMeantBy("app.Control.Inner.compareTo") == "app.Control$Inner.compareTo(Lapp/Control$Inner;)I");
  CHECK(methodMeantBy("java.util.ArrayList.size") == "java.util.ArrayList.size()I");
}

TEST_CASE("a wrong name of a method gets advice", "[names]") {
  using Catch::Contains;
  CHECK_THROWS_WITH(methodMeantBy("app.Control.stepp"), Contains("did you mean step?"));
  CHECK_THROWS_WITH(methodMeantBy("app.Contrl.step"), Contains("did you mean app.Control?"));
  CHECK_THROWS_WITH(methodMeantBy("Port.poll"), Contains("did you mean app.io.Port?"));
  CHECK_THROWS_WITH(methodMeantBy("get"), Contains("overloaded") && Contains("app.Control.get(I)I"));
  CHECK_THROWS_WITH(methodMeantBy("step(I)V"), Contains("only app.Control.step()V"));
  CHECK_THROWS_WITH(methodMeantBy("app.Control"), Contains("is a class"));
  CHECK_THROWS_WITH(methodNamed(namedProgram(), "step"), Contains("no main class"));
}

TEST_CASE("patterns name classes, members and packages", "[names]") {
  const MemberRef get{Symbol("app/Control"), Symbol("get"), Symbol("(I)I")};
  const MemberRef poll{Symbol("app/io/Port"), Symbol("poll"), Symbol("()V")};
  for (const char* text : {"app.Control", "app.Control.get", "app/Control#get(I)I", "app.*", "app.Control.g*",
                           "app.Control.*"}) {
    INFO(text);
    CHECK(NamePattern(text).matches(get));
    CHECK_FALSE(NamePattern(text).matches(poll));
  }
  CHECK(NamePattern("app.**").matches(poll));
  CHECK_FALSE(NamePattern("app.Control.get(J)I").matches(get));
  CHECK_FALSE(NamePattern("app.Control.get").matchesClass(get.owner));
  CHECK_FALSE(NamePattern("app.Con").matches(get));
  CHECK(NamePattern("app.Control.Inner").matchesClass(Symbol("app/Control$Inner")));
  CHECK(NamePatterns({"app.*", "app.Control.gian"}).unmatched(namedProgram()) ==
        std::vector<std::string>{
            "app.Control.gian matches nothing in the input; did you mean app.Control.gain?"});
}

}  // namespace jopt::test
