#include "tests/support/generator/task_sets.h"

#include <fmt/format.h>

#include "tests/support/generator/dice.h"

namespace jopt::test {
namespace {

constexpr std::string_view helpers = R"(
  static int sum, shared, noise = 1;
  static final Object lock = new Object();
  static int[] last;
  static void work(int rounds) { for (int i = 0; i < rounds; i++) sum += i ^ sum; }
  static int roll() { return (noise = noise * 1103515245 + 12345) >>> 24; }
  static void a(int n) { sum += n; b(n + 1); } static void b(int n) { sum ^= n; c(n, sum); } static void c(int n, int m) { sum -= n + m; }
  static synchronized void locked(int rounds) { for (int i = 0; i < rounds; i++) shared++; }
  static void unseen(int rounds) { Native.wr(0, -128); work(rounds); Native.wr(1, -128); }
  static void pause(RtThread thread) { sum++; if (!thread.waitForNextPeriod()) shared++; work(5); }
)";

/// About `rounds` times 40 cycles.
std::string statementOf(Dice& dice, unsigned rounds) {
  const unsigned some = 1 + rounds / 4;
  const std::vector<std::string> statements{
      fmt::format("work({});", rounds),
      fmt::format("work(roll() < 200 ? {} : 1);", rounds),
      fmt::format("for (int i = 0; i < {}; i++) a(i);", 1 + rounds / 12),
      fmt::format("locked({});", some),
      fmt::format("synchronized (lock) {{ work({0}); locked({0}); }}", some),
      fmt::format("unseen({});", some),
      fmt::format("if (roll() < 30) synchronized (lock) {{ last = new int[{}]; }}", 1 + dice.below(8))};
  return dice.among(statements);
}

std::string threadOf(Dice& dice, unsigned number, const std::string& job, bool isPlain, unsigned period) {
  const std::vector<std::string> loops{
      "for (;;) {{ {0} waitForNextPeriod(); }}", "for (;;) {{ {0} pause(this); }}",
      "work(20); for (;;) {{ for (int k = 0; k < 3; k++) {{ {0} waitForNextPeriod(); }} pause(this); }}",
      "while (true) {{ if (roll() < 99) {{ pause(this); continue; }} {0} waitForNextPeriod(); }}"};
  return fmt::format(
      "  static class T{0} extends RtThread {{ T{0}() {{ super({1}, {2}, {3}); }} public void run() {{ {4} "
      "}} }}\n",
      number, isPlain ? 20 - number : 1 + dice.below(6), period, isPlain ? 0 : dice.below(period),
      fmt::format(fmt::runtime(isPlain ? loops[0] : dice.among(loops)), job));
}

}  // namespace

TaskSet generateTaskSet(std::uint64_t seed) {
  Dice dice(seed);
  const std::vector<std::string> settings{"read-wait=1", "read-wait=3", "cache-blocks=4", "cache-policy=lru"};
  TaskSet set{.package = fmt::format("tasks{}", seed),
              .setting = dice.among(settings),
              .isReleasedTogether = seed % 2 == 0};
  std::string members;
  std::string setUp;
  const unsigned threads = 2 + dice.below(5);
  unsigned period = 1000 + dice.below(2000);
  for (unsigned number = 0; number < threads; ++number, period += dice.below(period)) {
    const unsigned rounds = period * (20 + dice.below(120)) / (100 * threads);
    std::string job = set.isReleasedTogether ? fmt::format("work({});", rounds)
                                             : statementOf(dice, rounds) + statementOf(dice, rounds / 2);
    if (!set.isReleasedTogether && number + 1 == threads && dice.percent(50)) {
      members += fmt::format(
          "  static class E extends SwEvent {{ E() {{ super({}, 1); }} public void handle() {{ {} }} }}\n  "
          "static E event;\n",
          1 + dice.below(8), statementOf(dice, 20));
      members += fmt::format("  static class H implements Runnable {{ public void run() {{ {} }} }}\n",
                             statementOf(dice, 10));
      members +=
          "  static int due;\n  static void tell() { int now = Native.rd(-127); if (now - due < 0) return; "
          "event.fire(); Native.wr(1, -126); Native.rd(-128); due = Native.rd(-127) + 2100; }\n";
      job += " tell();";
      setUp += " event = new E(); JVMHelp.addInterruptHandler(1, new H());";
      set.tasks = fmt::format(
          R"(<task method="{0}.Main$E.handle" period="2ms"/><task method="{0}.Main$H.run" period="2ms"/>)",
          set.package);
    }
    members += threadOf(dice, number, job, set.isReleasedTogether, period);
    setUp += fmt::format(" new T{}();", number);
  }
  set.tasks = "<tasks>" + set.tasks + "</tasks>";
  const std::string idle =
      set.isReleasedTogether || dice.percent(40)
          ? "sum++;"
          : fmt::format("a(1); locked({}); unseen({});", dice.below(300), dice.below(300));
  set.source = fmt::format(
      "package {};\nimport com.jopdesign.sys.*;\nimport joprt.*;\npublic class Main {{{}{}"
      "  public static void main(String[] arguments) {{{} RtThread.startMission(); for (;;) {{ {} }} "
      "}}\n}}\n",
      set.package, helpers, members, setUp, idle);
  return set;
}

}  // namespace jopt::test
