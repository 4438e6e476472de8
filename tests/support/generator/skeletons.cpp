// generateSkeleton of generator.h. The main program and a partner take turns with the same memory, so the
// result does not depend on time. It is wrong if a value is kept, or a store is held back, across a change of
// turns.

#include <fmt/format.h>

#include "tests/support/generator/generator.h"
#include "tests/support/generator/tiny_statements.h"

namespace jopt::test {
namespace {

/// On JOP nothing is declared volatile, so jopt must find what the interrupt shares.
constexpr std::string_view partnerOnJop = R"(
  static int turn;
  int posted;
  static final int[] mailbox = new int[2];
  static void pause() {}
  static void show(int value) { com.jopdesign.sys.Native.wr('a' + (value & 15), -111); }
  public void run() {
    serve();
    com.jopdesign.sys.Native.wr(com.jopdesign.sys.Native.rd(-127) + 40, -127);
  }
  static void start() {
    com.jopdesign.sys.JVMHelp.onTimer = partner;
    com.jopdesign.sys.Native.wr(1, -120);
    com.jopdesign.sys.Native.wr(1, -128);
    com.jopdesign.sys.Native.wr(0, -126);
  }
  public static void main(String[] args) {
    int result = probe();
    for (int shift = 0; shift < 32; shift += 4) show(result >> shift);
  }
)";

constexpr std::string_view partnerOnJvm = R"(
  static volatile int turn;
  volatile int posted;
  static void pause() { Thread.yield(); }
  static void show(int value) { sum = sum * 7 + value; }
  public void run() { while (turn >= 0) { serve(); pause(); } }
  static void start() { Thread thread = new Thread(partner); thread.setDaemon(true); thread.start(); }
  public static void main(String[] args) { probe(); }
)";

/// The ways to hand the turn to the partner and wait for it. `argument` and `reply` are plain fields.
std::vector<const char*> changesOfTurn(Flavour flavour) {
  std::vector<const char*> ways{
      "{ argument = $E; turn = $k; while (turn != 0) pause(); $V += reply; }",
      "{ partner.posted = $k; do pause(); while (partner.posted != 0); }", "$V ^= ask($E);",
      "{ synchronized (partner) { $A locked = $k; } while (isLocked()) pause(); }", "show($E);"};
  ways.push_back(
      flavour == Flavour::Jvm
          ? "try { synchronized (cells) { $V = ask(1) + cells[$V]; } } catch (RuntimeException $N) { $A }"
          : "{ mailbox[1] = $k; while (mailbox[1] > 0) {} }");
  return ways;
}

}  // namespace

GeneratedProgram generateSkeleton(std::uint64_t seed, Flavour flavour) {
  constexpr unsigned parts = 8;
  const bool isJvm = flavour == Flavour::Jvm;
  Dice dice(seed);
  TinyStatements statements(dice, flavour);
  std::string members;
  std::string jobs;
  for (unsigned job = 0; job < 4; ++job) {
    members +=
        fmt::format("  static int m{}(int x, int y) {{{} }}\n", job, statements.body(job, {"show($V);"}));
    jobs += fmt::format(" if (job == {}) reply = m{}(argument, reply);", job + 1, job);
  }
  std::string calls;
  for (unsigned part = 0; part < parts; ++part) {
    members += fmt::format("  static int part{}(int x, int y) {{{} }}\n", part,
                           statements.body(4, changesOfTurn(flavour)));
    calls += fmt::format(" x = part{}(x, y); sum = sum * 31 + x + s;", part);
  }
  const std::string package = fmt::format("system{}", seed);
  return {package,
          fmt::format(R"(package {};

public class Main implements Runnable {{
  static final Main partner = new Main();
  static final int[] cells = new int[4];
  static int sum, s, argument, reply, locked;{}{}
  static void work(int job) {{{} }}
  static int ask(int value) {{ argument = value; turn = 1; while (turn != 0) pause(); return reply; }}
  static boolean isLocked() {{ synchronized (partner) {{ return locked != 0; }} }}
  static void serve() {{
    if (turn > 0) {{ work(turn); turn = 0; }}
    if (partner.posted > 0) {{ work(partner.posted); partner.posted = 0; }}
    {}
  }}
  public static int run(int x, int y, long unused) {{{} return sum; }}
  public static int probe() {{
    start();
    for (int i = 0; i < 6; i++) run(sum >> 28, {} + i - 2, 0);
    turn = -1;
    return sum + cells[0] + 3 * cells[1] + 5 * cells[2] + 7 * cells[3];
  }}
}}
)",
                      package, isJvm ? partnerOnJvm : partnerOnJop, members, jobs,
                      isJvm ? "synchronized (partner) { if (locked > 0) { work(locked); locked = 0; } }"
                            : "if (locked > 0) { work(locked); locked = 0; } if (mailbox[1] > 0) { "
                              "work(mailbox[1]); mailbox[1] = 0; }",
                      calls, statements.landmarks().back())};
}

}  // namespace jopt::test
