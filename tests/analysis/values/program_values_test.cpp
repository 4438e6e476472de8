#include <catch2/catch.hpp>

#include "tests/analysis/values/analysed_program.h"

namespace jopt::test {
namespace {

const JavaSources& heapSources() {
  static const JavaSources sources = withRuntimeNames({{"t/Main.java", R"(package t;
    import com.jopdesign.sys.*;
    class Port extends com.jopdesign.io.HardwareObject { int data; }
    class Base { static Object seen; Base() { look(); } void look() {} }
    class Early extends Base { final int[] late = new int[3]; void look() { seen = late; } }
    class Leaky { static Leaky last; int[] before = new int[1], after; Leaky() { last = this; after = new int[2]; } }
    class Main {
      static int[] table = {3, 1, 4}, given = new int[2], copied = {1, 2};
      static int size = 12, mode, phase, measured, setUp;
      static volatile int flag;
      static int[] lateTable;
      static Port port;
      int[][] matrix;
      int[] sometimes;
      Main(boolean b) { fill(); if (b) sometimes = new int[6]; }
      private void fill() { matrix = new int[4][5]; }
      private boolean isNull() { return this == null; }
      static void measure(int[] none) { int unused = none.length; measured = 1; }
      static int measured() { return measured; }
      static int setUp() { return setUp; }
      static int size() { return size; }
      static int mode() { return mode; }
      static int flag() { return flag; }
      static int device() { return port.data; }
      static int element(int i) { return table[i]; }
      static int givenElement() { return given[0]; }
      static int copiedElement() { return copied.clone()[0]; }
      static int phase() { int p = phase + 1; if (p == 40) p = 0; return phase = p; }
      static int twice(int a) { return 2 * a; }
      static int entry(int a) { return a; }
      static int[] lateTable() { return lateTable; }
      int[] row(int i) { return matrix[i]; }
      int[] sometimes() { return sometimes; }
      static Object seen() { return Base.seen; }
      static int[] before() { return Leaky.last.before; }
      static int[] after() { return Leaky.last.after; }
      public static void main(String[] a) {
        if (flag > 3) { mode = 7; lateTable = new int[9]; }
        flag = 1; setUp = 5;
        Native.toInt(given); new Early(); new Leaky();
        Main m = new Main(flag > 0);
        m.row(flag); m.sometimes(); size(); mode(); flag(); element(flag); givenElement(); copiedElement(); phase();
        twice(1); twice(4); entry(2); lateTable(); seen(); before(); after();
        if (flag > 1) device();
        if (flag > 2) ((Main) null).isNull();
        m.isNull(); setUp(); measured(); measure(null); measured();
      }
    })"}});
  return sources;
}

ValueInfo resultOnJop(const std::string& method) {
  static const AnalysedProgram analysed(heapSources(), "t/Main");
  return analysed.values.ofResult(methodOf(analysed.program, "t.Main." + method));
}

TEST_CASE("a field is its default and its stores, unless an initialiser or the set-up comes first",
          "[values]") {
  CHECK(resultOnJop("size").range == Range{12, 12});
  CHECK(resultOnJop("mode").range == Range{0, 7});
  CHECK(resultOnJop("setUp").range == Range{5, 5});
  CHECK(resultOnJop("phase").range.isWithin(0, 40));
  CHECK(resultOnJop("lateTable").length == Range{9, 9});
  CHECK(resultOnJop("lateTable").maybeNull);
}

TEST_CASE("a constructor's store hides the default only if nothing can look before it", "[values]") {
  CHECK_FALSE(resultOnJop("before").maybeNull);
  CHECK(resultOnJop("after").maybeNull);
  CHECK(resultOnJop("sometimes").maybeNull);
  CHECK(resultOnJop("seen").maybeNull);
}

TEST_CASE("elements are known by where their arrays were allocated", "[values]") {
  CHECK(resultOnJop("element").range == Range{1, 4});
  CHECK(resultOnJop("row").length == Range{5, 5});
  CHECK_FALSE(resultOnJop("row").maybeNull);
  CHECK(resultOnJop("givenElement").range == Range::of(Type::Int));
  CHECK(resultOnJop("copiedElement").range.contains(1));
}

TEST_CASE("what comes from outside is unknown", "[values]") {
  CHECK(resultOnJop("twice").range == Range{2, 8});
  CHECK(resultOnJop("entry").range == Range::of(Type::Int));
  CHECK(resultOnJop("flag").range == Range::of(Type::Int));
  CHECK(resultOnJop("device").range == Range::of(Type::Int));
}

TEST_CASE("only JOP calls a private method on null, and takes its length", "[values]") {
  CHECK(resultOnJop("measured").range == Range{0, 1});
  CHECK(resultOnJop("isNull").range == Range{0, 1});
  const AnalysedProgram onJvm(heapSources(), "t/Main", "jvm");
  CHECK(onJvm.values.ofResult(methodOf(onJvm.program, "t.Main.isNull")).range == Range{0, 0});
  CHECK(onJvm.values.ofResult(methodOf(onJvm.program, "t.Main.size")).range == Range{12, 12});
}

}  // namespace
}  // namespace jopt::test
