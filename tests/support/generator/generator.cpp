#include "tests/support/generator/generator.h"

#include <fmt/core.h>

#include <algorithm>

#include "tests/support/generator/method_writer.h"

namespace jopt::test {
namespace {

constexpr std::string_view generatedState = R"(
  static int sum, s = 3, t = -70000, gain = 5;
  static long wide = 1L << 40;
  static short half;
  static boolean flag;
  static final int[] table = {3, -1, 4, 100000, -5, 9, 0, 6};
  static final int[] ints = {1, 2, 3, 4, 5, 6, 7, 8};
  static int[] moreInts = new int[8];
  static final byte[] bytes = new byte[8];
  static final char[] chars = new char[8];
  static final long[] longs = new long[8];
  static final Node first = new Left(1);
  static Node second = new Right(2);
  static final Node[] nodes = {first, second, new Node(3), first};
  static Op op = new Other();

  static void mix(int value) { sum = sum * 31 + value; }
  static void mix(long value) { mix((int) value); mix((int) (value >>> 32)); }
  static void mix(Node node) { mix(node.f); mix(node.g); mix(node.h); mix(node.tiny); mix(node.next.id); }

  static void mixState() {
    for (int i = 0; i < 8; i++) {
      mix(ints[i]); mix(moreInts[i]); mix(bytes[i]); mix(chars[i]); mix(longs[i]);
    }
    mix(first); mix(second); mix(s); mix(t); mix(wide); mix(half); mix(flag ? 1 : 0);
  }

  public static void main(String[] args) { probe(); }
)";

constexpr std::string_view generatedJvmMembers = R"(
  static double real = 2.5;
  static int descend(int depth, int value) { return depth == 0 ? value : descend(depth - 1, value * 3) + depth; }
  static void note(RuntimeException e) {
    if (e instanceof Failure) mix(((Failure) e).code);
    mix(e instanceof NullPointerException ? 1 : e instanceof ArithmeticException ? 2 : 3);
    mix(e instanceof ClassCastException ? 1 : e instanceof NegativeArraySizeException ? 2 : 3);
  }
)";

constexpr std::string_view generatedJvmClasses = R"(
class Failure extends RuntimeException { final int code; Failure(int code) { this.code = code; } }
class Lazy { static int value = Main.s++; static { Main.mix(77); } static int one() { return 1; } }
class Lazier extends Lazy { static { Main.t ^= 5; } static int two() { return 2; } }
)";

constexpr std::string_view generatedClasses = R"(
interface Op { int apply(int p0); }

final class Pair {
  private final int low, high;
  Pair(int a, int b) { low = a < b ? a : b; high = a < b ? b : a; }
  int spread() { return high - low; }
}
)";

constexpr std::string_view generatedNodeMembers = R"(
  final int id;
  int f, g = 9;
  long h;
  byte tiny;
  int[] data = Main.ints;
  Node next = this;
  Node(int id) { this.id = id; }
  int getF() { return f; }
  final void setF(int value) { f = value; }
)";

/// Each method calls only those written before it, so all runs end.
class ProgramWriter {
 public:
  ProgramWriter(std::uint64_t seed, Flavour flavour) : dice_(seed), flavour_(flavour) {}

  std::string write(const std::string& package) {
    for (unsigned count = 1 + dice_.below(3); count > 0; --count) addStaticMethod(dice_.below(4));
    addVirtualMethods();
    for (unsigned count = 1 + dice_.below(3); count > 0; --count) addStaticMethod(2 + dice_.below(10));
    addEntries();
    const bool isJvm = flavour_ == Flavour::Jvm;
    return fmt::format(
        "package {};\n\npublic class Main {{{}{}{}}}\n{}{}\nclass Node implements Op {{{}{}}}\n{}", package,
        generatedState, isJvm ? generatedJvmMembers : "", mainMethods_, generatedClasses,
        isJvm ? generatedJvmClasses : "", generatedNodeMembers, nodeMethods_, subclasses_);
  }

 private:
  /// Raises `cost` to that of the body.
  std::string body(std::string_view parameters, char result, unsigned statements, bool isInNode,
                   unsigned& cost) {
    MethodWriter writer(dice_, flavour_, callees_, isInNode);
    std::string text = writer.body(parameters, result, statements);
    cost = std::max(cost, writer.cost());
    return text;
  }

  static std::string_view javaTypeOf(char letter) {
    constexpr std::string_view types[] = {"int", "long", "Node", "int[]", "void"};
    return types[std::string_view("IJNAV").find(letter)];
  }

  void addStaticMethod(unsigned statements) {
    const std::string name = fmt::format("m{}", callees_.size());
    const auto parameters =
        dice_.among<std::string>({"", "I", "II", "III", "JI", "IJ", "NI", "NN", "AI", "AAI", "INAJ"});
    GeneratedCallee callee{dice_.among<char>({'I', 'I', 'I', 'J', 'V'}), "Main." + name + '(', 0};
    std::string declared;
    for (std::size_t position = 0; position < parameters.size(); ++position) {
      const char* const comma = position == 0 ? "" : ", ";
      declared += fmt::format("{}{} p{}", comma, javaTypeOf(parameters[position]), position);
      callee.call += fmt::format("{}${}", comma, parameters[position]);
    }
    callee.call += ')';
    mainMethods_ += fmt::format("\n  static {} {}({}) {}", javaTypeOf(callee.result), name, declared,
                                body(parameters, callee.result, statements, false, callee.cost));
    callees_.push_back(callee);
  }

  void addVirtualMethods() {
    unsigned cost = 0;
    const auto small = [&](bool isInNode) { return body("I", 'I', dice_.below(4), isInNode, cost); };
    nodeMethods_ = "  private int hidden(int p0) " + small(true);
    nodeMethods_ +=
        "  int reveal(int p0) { return hidden(p0) + g; }\n  public int apply(int p0) " + small(true);
    subclasses_ =
        "\nclass Left extends Node {\n  Left(int id) { super(id); f = id; }\n  public int apply(int p0) " +
        small(true);
    subclasses_ += "}\n\nclass Right extends Node {\n  Right(int id) { super(id > 0 ? id : -id); }\n";
    subclasses_ += dice_.among<std::string>({"", "  int getF() { return f + 1; }\n",
                                             "  public int apply(int p0) { return super.apply(p0) ^ g; }\n"});
    subclasses_ += "}\n\nclass Other implements Op {\n  public int apply(int p0) " + small(false) + "}\n";
    for (const char* call : {"$N.apply($I)", "$O.apply($I)", "$N.reveal($I)", "Main.first.apply($I)"})
      callees_.push_back({'I', call, cost});
  }

  void addEntries() {
    unsigned cost = 0;
    mainMethods_ += "\n  public static int run(int p0, int p1, long p2) " +
                    body("IIJ", 'I', 6 + dice_.below(12), false, cost);
    mainMethods_ += "\n  public static int probe() {\n";
    for (unsigned count = 0; count < 6; ++count) {
      const auto argument = [&] {
        return dice_.among<std::string>(
            {"0", "1", "-1", "2", "7", "-100", "40000", "1 << 31", "~(1 << 31)", "sum", "sum >> 20"});
      };
      const std::string first = argument();
      const std::string second = argument();
      addToProbe(fmt::format("mix(run({}, {}, wide * ({})));", first, second, argument()));
    }
    addToProbe("mixState();");
    mainMethods_ += "    return sum;\n  }\n";
  }

  void addToProbe(const std::string& statement) {
    const bool isJvm = flavour_ == Flavour::Jvm;
    mainMethods_ += fmt::format("    {}{}{}\n", isJvm ? "try { " : "", statement,
                                isJvm ? " } catch (RuntimeException e) { note(e); }" : "");
  }

  Dice dice_;
  Flavour flavour_;
  std::vector<GeneratedCallee> callees_;
  std::string mainMethods_;
  std::string nodeMethods_;
  std::string subclasses_;
};

}  // namespace

GeneratedProgram generateProgram(std::uint64_t seed, Flavour flavour) {
  const std::string package = fmt::format("{}{}", flavour == Flavour::Jvm ? "jvm" : "firmware", seed);
  return {package, ProgramWriter(seed, flavour).write(package)};
}

}  // namespace jopt::test
