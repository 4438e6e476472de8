// generateObjects of generator.h.

#include <fmt/format.h>

#include <map>

#include "tests/support/generator/dice.h"
#include "tests/support/generator/generator.h"

namespace jopt::test {
namespace {

// `$` and a letter stands for one of that letter's rules. The first two of each end the expansion. No value
// that they give is null, and no index is out of bounds.
const std::map<char, std::vector<const char*>> objectRules = {
    {'k', {"0", "1", "2", "3", "5", "8", "13", "21", "-1"}},
    {'d', {"0", "1"}},
    // An int
    {'I',
     {"$k", "n$d", "$P.weight()", "$S.length()", "$T.length", "$T[0]", "$G.size", "$L.n", "($C ? $I : $I)",
      "($I & 7)", "same($I)", "$B.count", "ring.head"}},
    {'C',
     {"(seed & 4) != 0", "ready", "!ready", "(seed & 32) == 0", "$I > $k", "(Part) $P instanceof Heavy",
      "(Part) $P == $P", "lazy == null", "$B != $B"}},
    {'L', {"leaf$d", "new Leaf($k)", "new Leaf($I)", "makeLeaf($I)", "($C ? $L : $L)"}},
    // A Part that wraps no other
    {'Q', {"leaf$d", "new Light()", "$L", "new Heavy()", "plain$d", "new Sub($I)", "($C ? (Part) $Q : $Q)"}},
    {'P',
     {"part$d", "plain$d", "$Q", "$B.get()", "$G.get($I)", "new Wrap($Q)", "same($P)", "parts[$d]",
      "new Pair($Q, new Wrap($Q))", "$Q.self()"}},
    {'B', {"box$d", "new Box(new Light())", "new Box($P)", "$B.copy()", "($C ? $B : $B)", "boxes[$d]"}},
    {'G', {"bag$d", "new Bag()", "new Bag().add($P)", "($C ? $G : $G)"}},
    {'T', {"table$d", "new int[] {$k, $k}", "(new int[1 + ($I & 15)])", "rows[$d]", "$B.data"}},
    {'w', {"\"\"", "\"ab\"", "\"abcde\"", "\"abcdefghijk\""}},
    {'S',
     {"text$d", "$w", "$P.name()", "($C ? $S : $S)",
      "new StringBuilder().append($w).append($P.name()).toString()", "repeat($w, $I & 3)"}},
    // A change
    {'A',
     {"n$d = $k;",
      "ready = true;",
      "n$d = $I;",
      "ready = false;",
      "part$d = $P;",
      "plain$d = $Q;",
      "leaf$d = $L;",
      "$L.n = $I;",
      "$P.feed($I);",
      "$B.put($P);",
      "box$d = $B;",
      "boxes[$d] = $B;",
      "$G.add($P);",
      "bag$d = $G;",
      "$G.size = 0;",
      "text$d = $S;",
      "table$d = $T;",
      "rows[$d] = $T;",
      "$B.data = $T;",
      "$T[0] = $I;",
      "parts[$d] = $P;",
      "lazy = $L;",
      "lazy = null;",
      "ring.step();",
      "$B.count = $I;",
      "if ($C) { $A }",
      "if (!ready) { $A $A ready = true; }",
      "{ Box $N = $B; $n.count = $k; $A $n.count += 1; $U }",
      "{ Leaf $N = $L; if ($n.n > $k) $n.n = $k; }",
      "if (n$d < 9) n$d = n$d & 15;",
      "for (int $N = 0; $n < 3; $n++) { $A }"}},
    // A use, whose paths tell what the value can be
    {'U',
     {"use$v(n$d);", "use$v($P.weight());", "use$v($I);", "use$v($I);", "use$v($S.length());",
      "use$v($G.total());", "if (lazy != null) use$v(lazy.n);", "if ($C) { $U } else { $U }",
      "{ n$d = $k; $A use$v(n$d); }", "{ Leaf $N = $L; $n.n = $k; $A use$v($n.n); }",
      "{ Box $N = $B; $n.put($Q); $A use$v($n.get().weight()); }",
      "{ Leaf $N = $L; if ($n.n < $k) { $A use$v($n.n); } }",
      "{ Part $N = $P; if ($n instanceof Heavy) use$v(((Heavy) $n).weight()); else use$v($n.weight()); }",
      "for (counter = 0; counter < ($I & 7); counter++) sum++;",
      "{ use$v(ring.head); ring.step(); use$v(ring.head); }",
      "{ StringBuilder $N = new StringBuilder(); fill($n, $w, $I & 3); use$v($n.toString().length()); }",
      "for (int $N = 0; $n < 2; $n++) { $U $A }"}}};

constexpr std::string_view objectClasses = R"(
  interface Part { int weight(); void feed(int v); String name(); Part self(); }
  static abstract class Base implements Part {
    public void feed(int v) {}
    public String name() { return "base"; }
    public Part self() { return this; }
  }
  static final class Light extends Base { public int weight() { return 1; } }
  static final class Heavy extends Base {
    public int weight() { for (int i = 0; i < 20; i++) sum++; return 30; }
    public String name() { return "a heavy part"; }
  }
  static class Leaf extends Base {
    int n;
    Leaf(int n) { this.n = n; }
    public int weight() { return n; }
    public void feed(int v) { n = v; }
  }
  static class Sub extends Leaf { Sub(int n) { super(n & 3); } public void feed(int v) { n = 17; } }
  static class Wrap extends Base {
    final Part inner;
    Wrap(Part inner) { this.inner = inner; }
    public int weight() { return inner.weight(); }
    public void feed(int v) { inner.feed(v); }
  }
  static class Pair extends Base {
    final Part first, second;
    Pair(Part first, Part second) { this.first = first; this.second = second; }
    public int weight() { return (seed & 8) == 0 ? first.weight() : second.weight(); }
  }
  static class Box {
    Part item;
    int count;
    int[] data = {2};
    Box(Part item) { this.item = item; }
    void put(Part part) { item = part; }
    Part get() { return item; }
    Box copy() { Box other = new Box(item); other.data = data; return other; }
  }
  static class Bag {
    final Part[] items = {null, null, null, null};
    int size;
    Bag add(Part part) { int at = size; if (at < items.length) { items[at] = part; size = at + 1; } return this; }
    Part get(int at) { Part part = items[at & 3]; return part != null ? part : plain0; }
    int total() { int most = 0; for (int i = 0; i < size; i++) if (get(i).weight() > most) most = i; return most; }
  }
  static class Ring { int head; void step() { int next = head + 1; head = next == 6 ? 0 : next; } }
  static int same(int value) { return value; }
  static Part same(Part part) { return part; }
  static Leaf makeLeaf(int n) { return new Leaf(n); }
  static void fill(StringBuilder all, String text, int times) { for (int i = times; i > 0; i--) all.append(text); }
  static String repeat(String text, int times) {
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < times; i++) all.append(text);
    return all.toString();
  }

  static int seed, sum, counter, n0, n1 = 2;
  static boolean ready;
  static Leaf leaf0 = new Leaf(1), leaf1 = new Leaf(2), lazy;
  static Part plain0 = new Light(), plain1 = leaf1, part0 = plain0, part1 = new Wrap(leaf0);
  static final Part[] parts = {plain0, leaf0};
  static Box box0 = new Box(plain0), box1 = new Box(leaf1);
  static final Box[] boxes = {box0, new Box(leaf0)};
  static Bag bag0 = new Bag(), bag1 = new Bag();
  static int[] table0 = {1}, table1 = {2, 3};
  static final int[][] rows = {table1, {4, 5, 6}};
  static String text0 = "x", text1 = "xyz";
  static final Ring ring = new Ring();
)";

class ObjectWriter {
 public:
  explicit ObjectWriter(std::uint64_t seed) : dice_(seed) {}

  std::string some(std::string_view text, unsigned most) {
    std::string all;
    for (unsigned count = dice_.below(most + 1); count > 0; --count) all += " " + expand(text, 0);
    return all;
  }

  std::string expand(std::string_view text, unsigned depth) {
    std::string variable;
    return expandTemplate(text, [&](char letter) -> std::string {
      if (letter == 'N') variable = fmt::format("v{}", variables_++);
      if (letter == 'N' || letter == 'n') return variable;
      if (letter == 'v') return std::to_string(uses_++);
      const std::vector<const char*>& rules = objectRules.at(letter);
      const bool mustEnd = letter < 'a' && depth >= 2 && dice_.below(5) < depth;
      return expand(rules[dice_.below(mustEnd ? 2 : rules.size())], depth + 1);
    });
  }

  /// Each use has a method of its own, so that no other can make its branches feasible.
  std::string uses() const {
    std::string methods;
    for (unsigned use = 0; use < uses_; ++use) {
      methods += fmt::format("  static void use{}(int v) {{ sum = sum * 31 + v;", use);
      for (const int limit : {-1, 0, 1, 2, 3, 4, 5, 7, 8, 12, 16, 20})
        methods += fmt::format(" if (v <= {}) return;", limit);
      methods += " sum++; }\n";
    }
    return methods;
  }

 private:
  Dice dice_;
  unsigned variables_ = 0;
  unsigned uses_ = 0;
};

}  // namespace

GeneratedProgram generateObjects(std::uint64_t seed) {
  ObjectWriter writer(seed);
  GeneratedProgram program{fmt::format("objects{}", seed)};
  std::string& text = program.source;
  text = fmt::format("package {};\nimport com.jopdesign.sys.*;\npublic class Main implements Runnable {{{}",
                     program.package, objectClasses);
  const auto add = [&](std::string_view head, std::string_view part, unsigned most,
                       std::string_view tail = "") {
    text += fmt::format("  {} {{{} {} }}\n", head, writer.some(part, most), tail);
  };
  add("static", "$A", 1);
  add("static void setUp()", "$A", 4);
  add("static void afterStart()", "$A", 2);
  add("static void between()", "if ($C) { $A }", 3);
  add("public void run()", "$A", 2, "Native.wr(Native.rd(-127) + 150, -127);");
  add("static void change()", "$A", 2);
  add("static void look()", "$U", 3);
  add("public static void step()", "$U", 2, writer.expand("look(); change(); $U", 0));
  text += writer.uses();
  text += fmt::format(
      R"(  public static void main(String[] args) {{
    setUp();
    {}
    afterStart();
    for (int i = 0; i < 40; i++) {{ seed = seed * 1103515245 + 12345 >>> 3; step(); between(); }}
    for (int shift = 0; shift < 32; shift += 4) Native.wr('a' + (sum >> shift & 15), -111);
  }}
}}
)",
      seed % 2 == 0
          ? ""
          : "JVMHelp.onTimer = new Main(); Native.wr(1, -120); Native.wr(1, -128); Native.wr(0, -126);");
  return program;
}

}  // namespace jopt::test
