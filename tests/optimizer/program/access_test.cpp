#include "optimizer/program/access.h"

#include <catch2/catch.hpp>

#include "classfile/model/names.h"
#include "classfile/store.h"
#include "tests/support/firmware.h"
#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

Program programWithSecrets() {
  return programOf({{"p/Base.java", R"(package p;
    public class Base {
      protected int inherited = 1;
      public int describe() { return 2; }
      int local() { return 3; }
      public static int callLocal(Base base) { return base.local(); }
    })"},
                    {"q/Home.java", R"(package q;
    public class Home extends p.Base {
      private int secret = 4;
      private final int fixed;
      public Home() { fixed = 5; }
      int local() { return 6; }
      private int onThis() { return secret + fixed; }
      private int onOther() { return 7; }
      public int readsSecret() { return secret; }
      public int readsInherited() { return inherited; }
      public int usesHidden() { return Hidden.value; }
      public int callsSuper() { return super.describe(); }
      public int callsPrivate() { return onThis(); }
      public static int callsOnOther(Home other) { return other.onOther(); }
      public static Object looksUp() { return java.lang.invoke.MethodHandles.lookup(); }
      public static Runnable lambda() { return () -> {}; }
    }
    class Hidden { static int value; })"},
                    {"r/Main.java", R"(package r;
    import q.Home;
    public class Main {
      public static void main(String[] a) {
        Home home = new Home();
        System.out.println(home.readsSecret() + home.readsInherited() + home.usesHidden() + home.callsSuper()
            + home.callsPrivate() + p.Base.callLocal(home) + " " + Home.looksUp());
        Home.lambda().run();
        try { Home.callsOnOther(null); } catch (NullPointerException e) { System.out.println("null"); }
      }
    })"}},
                   true);
}

AccessPlan planFor(const CallGraph& calls, std::string_view method, std::string_view to) {
  const Program& program = calls.program();
  const Method& moved = methodOf(program, method);
  return planMove(calls, *moved.code, *program.findClass(moved.owner), classNamed(program, to));
}

}  // namespace

TEST_CASE("A closed program is widened as little as a move needs", "[access]") {
  Program program = programWithSecrets();
  const CallGraph calls(program, shippedTarget("jvm").semantics(), startingAt("r/Main"));

  const AccessPlan near = planFor(calls, "q.Home.readsSecret", "q.Hidden");
  CHECK(near.packageFields.size() == 1);
  CHECK(near.publicFields.empty());

  AccessPlan far = planFor(calls, "q.Home.readsSecret", "r.Main");
  far.add(planFor(calls, "q.Home.readsInherited", "r.Main"));
  far.add(planFor(calls, "q.Home.usesHidden", "r.Main"));
  CHECK(far.refusal.empty());
  CHECK(far.publicFields.size() == 3);
  widen(program, far);
  CHECK(classNamed(program, "q.Hidden").flags.has(Flag::Public));
  CHECK(planFor(calls, "q.Home.readsSecret", "r.Main").publicFields.empty());
}

TEST_CASE("Code that is tied to its class does not move", "[access]") {
  const Program program = programWithSecrets();
  const CallGraph calls(program, shippedTarget("jvm").semantics(), startingAt("r/Main"));
  const auto refusalOf = [&](std::string_view method) { return planFor(calls, method, "r.Main").refusal; };
  CHECK_THAT(refusalOf("q.Home.callsSuper"), Catch::Contains("superclass"));
  CHECK_THAT(refusalOf("q.Home.callsPrivate"), Catch::Contains("private method"));
  CHECK_THAT(refusalOf("q.Home.looksUp"), Catch::Contains("looks at its caller"));
  CHECK_THAT(refusalOf("q.Home.lambda"), Catch::Contains("invokedynamic"));
  CHECK_THAT(refusalOf("q.Home.<init>"), Catch::Contains("final field"));
  CHECK_THAT(refusalOf("p.Base.callLocal"), Catch::Contains("cannot be made public"));
  CHECK(planFor(calls, "q.Home.callsSuper", "q.Home").refusal.empty());
}

TEST_CASE("A library's API and what is kept are never widened", "[access]") {
  const Program program = programWithSecrets();
  const CallGraph library(program, shippedTarget("jvm").semantics(), Usage());
  CHECK_FALSE(planFor(library, "q.Home.readsSecret", "r.Main").refusal.empty());
  CHECK_FALSE(planFor(library, "q.Home.usesHidden", "r.Main").refusal.empty());
  CHECK(planFor(library, "q.Home.readsSecret", "q.Hidden").refusal.empty());

  Usage usage = startingAt("r/Main");
  usage.keepPatterns = {"q.Home.secret"};
  const CallGraph kept(program, shippedTarget("jvm").semantics(), usage);
  CHECK_FALSE(planFor(kept, "q.Home.readsSecret", "q.Hidden").refusal.empty());
}

TEST_CASE("A private method becomes static unless a call checks its receiver", "[access]") {
  Program program = programWithSecrets();
  makePrivateMethodsStatic(program, shippedTarget("jvm").semantics(), startingAt("r/Main"));
  CHECK(methodOf(program, "q.Home.onThis").isStatic());
  CHECK_FALSE(methodOf(program, "q.Home.onOther").isStatic());

  const ScratchFolder folder;
  Diagnostics diagnostics;
  storeProgram(program, folder / "out", diagnostics);
  CHECK(runJava((folder / "out").string(), "r.Main").out == "19 q.Home\nnull\n");

  makePrivateMethodsStatic(program, shippedTarget("jop").semantics(), startingAt("r/Main"));
  CHECK(methodOf(program, "q.Home.onOther").isStatic());
}

TEST_CASE("A private method whose arguments have a flow fact keeps its descriptor", "[access]") {
  Program program = programWithSecrets();
  program.memberFacts().arguments.push_back(
      {.method = methodOf(program, "q.Home.onThis").ref(), .position = 0});
  makePrivateMethodsStatic(program, shippedTarget("jop").semantics(), startingAt("r/Main"));
  CHECK_FALSE(methodOf(program, "q.Home.onThis").isStatic());
}

}  // namespace jopt::test
