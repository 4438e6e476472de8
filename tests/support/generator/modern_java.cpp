// generateModernJava of generator.h. Its templates are those of TinyStatements, after `@` and a letter has
// been replaced:
// `@M` is a Mode, `@F` an IntUnaryOperator, `@S` a Shape and `@P` a Point.

#include <fmt/format.h>

#include "tests/support/generator/generator.h"
#include "tests/support/generator/tiny_statements.h"
#include "tests/support/java.h"

namespace jopt::test {
namespace {

using Templates = std::vector<const char*>;

const std::map<char, Templates> values{
    {'M',
     {"Mode.A", "Mode.B", "Mode.C", "mode", "mode", "Mode.values()[x & 1]", "next(mode, x)", "modes[x & 3]",
      "($C ? Mode.B : mode)", "holder.mode"}},
    {'F',
     {"((IntUnaryOperator) $N -> $n + $K)", "adder($V)", "twice", "((IntUnaryOperator) Main::halve)",
      "((IntUnaryOperator) holder::plus)", "holder.scaler()", "((IntUnaryOperator) Integer::bitCount)",
      "IntUnaryOperator.identity()"}},
    {'S', {"new Dot()", "new Box($V)", "new Both()", "((Shape) () -> $K)", "Shape.unit()"}},
    {'P', {"new Point($V, $K)", "new Point($K, 7L)", "origin"}}};

const Templates boundedStatements{
    "mode = @M;",
    "holder.mode = @M;",
    "modes[x & 3] = @M;",
    "if (@M == @M) $A",
    "$V += @M.ordinal();",
    "$V ^= @M.weight;",
    "$V += @M.compareTo(@M);",
    "{ Mode $N = $C ? null : @M; if ($n != null) mode = $n; else $A }",
    "switch (@M) { case C: $A case A: $A break; default: $A }",
    "$V = switch (@M) { case A -> $E; case B -> $E; default -> $E; };",
    "for (Mode $N : Mode.values()) $V += $n.ordinal() * $n.weight;",
    "{ Mode[] $N = Mode.values(); $n[0] = @M; mode = $n[x & 1]; }",
    "$V = Op.values()[x & 1].apply($V, $E);",
    "switch (Op.values()[y & 1]) { case PLUS -> { $A } case MINUS -> { $A } }",
    "{ Supplier<Mode> $N = () -> mode; holder.mode = $n.get(); }",
    "$V = @F.applyAsInt($E);",
    "$V = apply(@F, $V);",
    "{ ToIntFunction<Holder> $N = Holder::count; $V += $n.applyAsInt(holder); }",
    "{ IntFunction<Box> $N = Box::new; $V += $n.apply($E).area(); }",
    "{ IntFunction<int[]> $N = int[]::new; $V += $n.apply($k).length; }",
    "{ Function<Integer, Long> $N = Main::widen; $V += (int) ($n.apply($V) >> 3); }",
    "{ IntToDoubleFunction $N = Main::halve; $V += (int) $n.applyAsDouble($V); }",
    "{ IntConsumer $N = Main::halve; $n.accept($V); }",
    "$V += @S.size();",
    "$V += @S.twice();",
    "$V += Shape.sum(@S, @S);",
    "if (@P.equals(@P)) $A",
    "$V += @P.hashCode();",
    "$V += new Line(@P, $C ? null : @P, $V / 4f, $C).hashCode();",
    "if (new Line(@P, origin, 1f, $C).equals(new Line(@P, origin, 1f, true))) $A",
    "if (new Holder().equals($C ? holder : new Heir())) $A",
    "{ Object $N = $C ? @P : @S; if ($n instanceof Point $np && $np.x() > 0) $A }",
    "{ int[] $N = cells.clone(); $n[1]++; $V += $n[1] - cells[1] + $n[x & 3]; }",
    "{ Mode[] $N = modes.clone(); $n[0] = Mode.C; mode = modes[0]; }",
    "{ Shape[] $N = Arrays.copyOf(new Shape[] {@S, @S}, 3); $V += $n[1].size(); }",
    "{ int[][][] $N = new int[2][$k][2]; $n[1][0][1] = $E; $V += $n[1][0][1] + $n[0].length; }",
    "{ long[][][][] $N = new long[1][2][1][3]; $n[0][1][0][2] = $V; $V -= (int) $n[0][1][0][2] * 3; }",
    "try (Resource $N = new Resource($V)) { $A }",
    "assert s != 123456789;",
    "$V += holder.new Inner().value;",
    "$V = Math.floorMod($V, $k) + Integer.signum($V) + Long.numberOfTrailingZeros($V);",
    "Arrays.sort(cells);",
    "{ Sum $N = new Sum($V); for (int $ni = 0; $ni < $k; $ni++) if ($C) $n = $n.plus($E); $V = $n.total; }",
    "{ Sum $N = $C ? new Sum($V) : new Sum($K); if ($C) kept = $n; $V += ++$n.total + kept.total; }",
    "$V += gauge.read($E);",
    "$V = (int) ($V * 0.375f + $K) + (int) ((double) $V / ($V | 1) * 1e3) + (int) ($V * 100003L / 1000);",
    "{ int $N = $V; if (($V & 4) != 0) $n ^= $K; if ($V < 0) $n += y; $V = $n; }",
    "{ int $N = cells[1]; if (x > $n) cells[1] = $n = x; if ($n > y) cells[1] = y; }",
    "Arrays.fill(cells, 1, 3, $E);",
    "$V += Objects.requireNonNullElse($C ? null : @P, origin).x();"};

/// These use strings, or functions that may call themselves.
const Templates unboundedStatements{
    "mix(@M + \"/\" + @P + $V + ($C));",
    "mode = Mode.valueOf(@M.name());",
    "mix(new Line(@P, null, 0.5f, $C).toString());",
    "mix(\"\" + (long) x + 'c' + (long) y + (long) s + x * 2L + x * 3L + x * 4L + @M + x * 5L + x * 6L + x * "
    "7L + x * 8L + x * 9L + @P + y * 2L"
    " + y * 3L + y * 4L + y * 5L + y * 6L + ($C));",
    "try { mode = Mode.valueOf($C ? \"B\" : \"BB\"); } catch (IllegalArgumentException $N) { $A }",
    "try (Resource $N = new Resource($V)) { if ($C) throw new IllegalStateException(); } catch "
    "(IllegalStateException $N) { $A }",
    "switch (@M.name()) { case \"A\" -> { $A } case \"C\" -> { $A } default -> {} }",
    "$V = @F.andThen(@F).compose(@F).applyAsInt($V);",
    "{ Mode[] $N = {@M, @M, @M}; Arrays.sort($n); mode = $n[1]; }",
    "{ Point[] $N = {@P, @P, @P}; Arrays.sort($n, Comparator.comparingInt(Point::x).reversed()); $V += "
    "$n[0].hashCode(); }",
    "{ Object[] $N = new Point[] {@P}; if (first($n) instanceof Point[]) $A }"};

const Templates patternStatements{
    "switch ((Object) ($C ? @P : $C ? @M : null)) { case null -> { $A } case Point $N when $n.x() > 0 -> { "
    "$A } case Point $N -> { $A }"
    " case Mode.B -> { $A } default -> { $A } }",
    "$V = switch (new Line(@P, $C ? null : @P, 1f, $C)) { case Line(Point(int $N, var $na), Point $nb, var "
    "$nc, boolean $nd) when $nd -> $n;"
    " case Line $N -> $E; };",
    "$V = switch (@M) { case A -> 1; case Mode $N when $n.weight > 3 -> 2; case Mode $N -> 3; };",
    "$V = switch (Integer.valueOf($V & 3)) { case 1 -> $E; case Integer $N when $n > 2 -> $E; default -> $E; "
    "};"};

constexpr std::string_view members = R"(
  enum Mode { A($K), B($K), C($K); final int weight; Mode(int weight) { this.weight = weight; } }
  enum Op { PLUS { int apply(int x, int y) { return x + y; } }, MINUS { int apply(int x, int y) { return x - $K; } }; abstract int apply(int x, int y); }
  record Point(int x, long y) {}
  record Line(Point from, Point to, float width, boolean isDashed) {}
  interface Shape {
    int area();
    default int size() { return area() + margin(); }
    default int twice() { IntSupplier size = this::size; return 2 * size.getAsInt(); }
    private int margin() { return $K; }
    static Shape unit() { return () -> 1; }
    static int sum(Shape first, Shape second) { return first.area() + second.size(); }
  }
  interface Round extends Shape { default int size() { return area() * $k; } }
  interface Flat extends Shape { default int area() { return $K; } }
  static class Dot implements Flat {}
  static class Both extends Dot implements Round { public int twice() { return Round.super.twice() + super.area(); } }
  record Box(int area) implements Round {}
  static class Holder {
    Mode mode = Mode.C;
    private int count = $K;
    private int count() { return count; }
    int plus(int x) { return count + x; }
    IntUnaryOperator scaler() { return x -> x * count; }
    public boolean equals(Object other) { return other != null && getClass() == other.getClass(); }
    class Inner { final int value = count; }
  }
  static class Heir extends Holder {}
  static class Sum { int total; Sum(int total) { this.total = total; } Sum plus(int x) { return new Sum(total + x); } }
  interface Gauge { int read(int x); }
  static class Tank implements Gauge { int level; public synchronized int read(int x) { return level += x; } }
  record Resource(int number) implements AutoCloseable { public void close() { s += number; } }

  static final int[] cells = {4, 3, 2, 1};
  static final Mode[] modes = {Mode.A, Mode.C, Mode.B, Mode.A};
  static final Holder holder = new Holder();
  static final Point origin = new Point(0, 7L);
  static final IntUnaryOperator twice = x -> 2 * x;
  static Mode mode = Mode.B;
  static int s;
  static Sum kept = new Sum(0);
  static Gauge gauge = new Tank();
  static Mode next(Mode old, int x) { return $C ? old : old == Mode.A ? Mode.B : Mode.A; }
  static IntUnaryOperator adder(int amount) { long wide = amount; return x -> (int) (x + wide) + amount; }
  static int apply(IntUnaryOperator function, int x) { return function.applyAsInt(x) + 1; }
  static int halve(int x) { s++; return x >> 1; }
  static long widen(long x) { return x << 5; }
  static <T> T[] first(T[] all) { return Arrays.copyOfRange(all, 0, 1); }
  static void mix(String text) { s = s * 31 + text.hashCode(); }
)";

}  // namespace

GeneratedProgram generateModernJava(std::uint64_t seed, Flavour flavour) {
  static const bool hasPatterns = runProcess({"javac", "--release", "21", "-version"}).status == 0;
  Dice dice(seed);
  GeneratedProgram program{.package = fmt::format("modern{}", seed),
                           .release = hasPatterns ? 21 : 17,
                           .hasBound = dice.percent(50)};
  TinyStatements statements(dice, flavour);
  std::string methods = statements.expand(members);
  std::string calls;
  for (unsigned method = 0; method < 6; ++method) {
    std::string body;
    for (unsigned count = 1 + dice.below(4); count > 0; --count) {
      const Templates& sort = hasPatterns && dice.percent(10)         ? patternStatements
                              : !program.hasBound && dice.percent(30) ? unboundedStatements
                                                                      : boundedStatements;
      // A value is expanded by itself, since it may bring a name of its own.
      std::string statement = dice.among(sort);
      for (std::size_t at = statement.find('@'); at != std::string::npos; at = statement.find('@', at))
        statement.replace(at, 2, statements.expand(dice.among(values.at(statement[at + 1]))));
      body += "\n    " + statements.expand(statement);
    }
    methods += fmt::format("  static int m{}(int x, int y) {{{}\n    return x;\n  }}\n", method, body);
    calls += fmt::format(" x = m{}(x, y) + s + mode.ordinal() + 4 * holder.mode.weight;", method);
  }
  program.source = fmt::format(R"(package {};
import java.util.*;
import java.util.function.*;

public class Main {{{}
  public static int run(int x, int y, long unused) {{{} return x; }}
  public static int probe() {{
    int sum = 0;
    for (int i = 0; i < 5; i++) sum = sum * 31 + run(sum >> 27, i, 0);
    return sum + cells[0] + 3 * cells[3] + modes[1].ordinal();
  }}
  public static void main(String[] args) {{ probe(); }}
}}
)",
                               program.package, methods, calls);
  return program;
}

}  // namespace jopt::test
