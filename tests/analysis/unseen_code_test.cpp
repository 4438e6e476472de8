#include <algorithm>
#include <catch2/catch.hpp>

#include "analysis/heap/effects.h"
#include "analysis/values/program/program_values.h"
#include "analysis/values/program/summary.h"
#include "classfile/model/names.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {
namespace {

JavaSources unseenCodeSources() {
  return withRuntimeNames(
      {{"t/Programs.java", R"(package t;
    import com.jopdesign.sys.*;
    class Overriding {
      static boolean done;
      static class Tick extends gone.Event { protected void handle() { done = true; } }
      public static void main(String[] a) { new Tick(); while (!done) {} }
    }
    class Neighbour {
      static boolean done;
      private static int own = 3;
      static void signal() { done = true; }
      public static void main(String[] a) { Gone.start(); own = 4; while (!done) {} }
    }
    class Gone { static void start() {} }
    class Bodiless {
      private static int status;
      static final int[] buffer = new int[4];
      static native void receive(int[] into);
      public static void main(String[] a) { receive(buffer); while (status + buffer[0] == 0) {} }
    }
    class Relay implements Runnable {
      static int turn;
      public void run() { turn++; }
      public static void main(String[] a) {
        Runnable relay = new Relay();
        for (int i = 0; i < 3; i++) JVMHelp.addInterruptHandler(i, relay);
      }
    }
    class Pair {
      static int left, right;
      static class Left implements Runnable { public void run() { left++; } }
      static class Right implements Runnable { public void run() { right++; } }
      static final Right twice = new Right();
      public static void main(String[] a) {
        JVMHelp.addInterruptHandler(0, new Left());
        JVMHelp.addInterruptHandler(1, twice);
        JVMHelp.addInterruptHandler(2, twice);
      }
    }
    class AtBoot implements Runnable {
      static boolean ready;
      static { JVMHelp.addInterruptHandler(0, new AtBoot()); await(); }
      static void await() { while (!ready) {} }
      public void run() { ready = true; }
      public static void main(String[] a) {}
    }
    class Printed implements Runnable {
      static int shown;
      public String toString() { shown++; return ""; }
      public void run() { String.valueOf(this); }
      public static void main(String[] a) { JVMHelp.addInterruptHandler(0, new Printed()); while (shown == 0) {} }
    }
    class Submitted implements java.util.concurrent.Callable<Object> {
      static boolean done;
      public Object call() { done = true; return null; }
      public static void main(String[] a) { java.util.concurrent.ForkJoinPool.commonPool().submit(new Submitted()); while (!done) {} }
    }
    class Dma {
      static final int[] buffer = new int[4], scratch = new int[4];
      public static void main(String[] a) { Native.wr(Native.toInt(buffer), -64); while (buffer[0] == scratch[0]) {} }
    }
    class Uncalled {
      static int level;
      static void raise() { level = 7; }
      public static void main(String[] a) { while (level == 0) {} }
    }
    class Launched {
      static int samples = 1;
      static int count() { return samples; }
      public static void main(String[] a) { samples = 500; count(); }
    })"},
       {"gone/Event.java", "package gone; public abstract class Event { protected abstract void handle(); }"},
       {"t/Port.java", R"(package t;
    public class Port {
      private static int state, setAtBoot = 5;
      public static int open;
      public static void signal() { state = 3; }
      public static int await() { while (state + open == 0) {} return setAtBoot; }
    })"},
       {"com/jopdesign/io/Copier.java", R"(package com.jopdesign.io;
    class Copier {
      static int address;
      public static void main(String[] a) { com.jopdesign.sys.Native.wr(1, address); }
    })"}});
}

/// The runtime's names and some classes, as JOP's analyses see them.
struct Seen {
  Seen(std::initializer_list<std::string_view> classes, const Usage& usage)
      : program(load(classes)), calls(program, shippedTarget("jop").semantics(), usage), effects(calls) {}

  static Program load(std::initializer_list<std::string_view> classes) {
    static const CompiledJava compiled = compileJava(unseenCodeSources());
    std::vector<std::filesystem::path> files;
    for (const auto& file : std::filesystem::recursive_directory_iterator(compiled.classes)) {
      const std::string name = file.path().stem();
      const bool isWanted = std::ranges::count(classes, name.substr(0, name.find('$'))) > 0 ||
                            file.path().parent_path().filename() == "sys";
      if (file.is_regular_file() && isWanted) files.push_back(file);
    }
    return loadClasses(files);
  }

  const Field& field(std::string_view className, std::string_view name) const {
    return *std::ranges::find(classNamed(program, className).fields, Symbol(name), &Field::name);
  }
  bool isVolatile(std::string_view className, std::string_view name) const {
    return effects.isVolatile(field(className, name));
  }
  bool holdsVolatileArray(std::string_view className, std::string_view name) const {
    return effects.isVolatileArray(effects.sites().ofField(field(className, name)));
  }
  Range rangeOf(std::string_view className, std::string_view name, std::string_view reader) const {
    return ProgramValues(calls, effects)
        .summary()
        .ofField(field(className, name), methodOf(program, reader))
        .range;
  }

  Program program;
  CallGraph calls;
  Effects effects;
};

TEST_CASE("An override of a missing class runs beside the program", "[unseen]") {
  CHECK(Seen({"Overriding"}, startingAt("t/Overriding")).isVolatile("t.Overriding", "done"));
}

TEST_CASE("A missing class may use all that it has access to", "[unseen]") {
  const Seen seen({"Neighbour"}, startingAt("t/Neighbour"));
  CHECK(seen.calls.isReachable(methodOf(seen.program, "t.Neighbour.signal")));
  CHECK(seen.isVolatile("t.Neighbour", "done"));
  CHECK_FALSE(seen.isVolatile("t.Neighbour", "own"));
  CHECK_FALSE(Seen({"Neighbour", "Gone"}, startingAt("t/Neighbour")).isVolatile("t.Neighbour", "done"));
}

TEST_CASE("A native method may go on writing its class's fields and its arguments", "[unseen]") {
  const Seen seen({"Bodiless"}, startingAt("t/Bodiless"));
  CHECK(seen.isVolatile("t.Bodiless", "status"));
  CHECK(seen.holdsVolatileArray("t.Bodiless", "buffer"));
}

TEST_CASE("A library's methods run beside each other, unless a single thread is promised", "[unseen]") {
  const Seen library({"Port"}, {});
  CHECK(library.isVolatile("t.Port", "state"));
  CHECK(library.isVolatile("t.Port", "open"));
  CHECK_FALSE(library.isVolatile("t.Port", "setAtBoot"));
  CHECK(library.rangeOf("t.Port", "state", "t.Port.await") == Range{0, 3});
  CHECK_FALSE(Seen({"Port"}, {.isSingleThreaded = true}).isVolatile("t.Port", "state"));
}

TEST_CASE("What is kept, and an entry that nothing calls, run beside the program", "[unseen]") {
  Usage usage = startingAt("t/Uncalled");
  CHECK_FALSE(Seen({"Uncalled"}, usage).isVolatile("t.Uncalled", "level"));
  if (GENERATE(true, false)) {
    usage.keepPatterns = {"t.Uncalled.raise"};
  } else {
    usage.entries = {{Symbol("t/Uncalled"), Symbol("raise"), Symbol("()V")}};
  }
  CHECK(Seen({"Uncalled"}, usage).isVolatile("t.Uncalled", "level"));
}

TEST_CASE("One object that is handed over twice runs beside itself", "[unseen]") {
  CHECK(Seen({"Relay"}, startingAt("t/Relay")).isVolatile("t.Relay", "turn"));
  const Seen pair({"Pair"}, startingAt("t/Pair"));
  CHECK(pair.isVolatile("t.Pair", "right"));
  CHECK_FALSE(pair.isVolatile("t.Pair", "left"));
}

TEST_CASE("An initialiser that starts a handler runs beside it", "[unseen]") {
  CHECK(Seen({"AtBoot"}, startingAt("t/AtBoot")).isVolatile("t.AtBoot", "ready"));
}

TEST_CASE("What the JDK calls back runs in the thread that called it, or in one of its own", "[unseen]") {
  CHECK(Seen({"Printed"}, startingAt("t/Printed")).isVolatile("t.Printed", "shown"));
  CHECK(Seen({"Submitted"}, startingAt("t/Submitted")).isVolatile("t.Submitted", "done"));
}

TEST_CASE("A device may write an array whose address the application takes", "[unseen]") {
  const Seen seen({"Dma"}, startingAt("t/Dma"));
  CHECK(seen.holdsVolatileArray("t.Dma", "buffer"));
  CHECK_FALSE(seen.holdsVolatileArray("t.Dma", "scratch"));
}

TEST_CASE("Without --main, a main in a class that is not public may run", "[unseen]") {
  CHECK(Seen({"Launched"}, {}).rangeOf("t.Launched", "samples", "t.Launched.count") == Range{1, 500});
}

TEST_CASE("A driver in the runtime's package is the application's", "[unseen]") {
  CHECK(Seen({"Copier"}, startingAt("com/jopdesign/io/Copier")).effects.sites().hasStoresAnywhere());
}

}  // namespace
}  // namespace jopt::test
