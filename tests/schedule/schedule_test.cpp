#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tests/support/paths.h"
#include "tests/support/small_runtime.h"

namespace jopt::test {
namespace {

const CompiledJava& systems() {
  static const CompiledJava compiled = [] {
    JavaSources sources = sourcesIn("examples/conveyor/src");
    sources["t/Systems.java"] = R"(package t;
import com.jopdesign.sys.*;
import joprt.*;
class Worker extends RtThread {
  static int sum;
  final int rounds;
  Worker(int priority, int period, int rounds) { super(priority, period); this.rounds = rounds; }
  static void work(int rounds) { for (int i = 0; i < rounds; i++) sum += i; }
  public void run() { while (true) { work(rounds); waitForNextPeriod(); } }
}
class Uart implements Runnable { public void run() { Worker.work(10); } }
class Mixed {
  static void step() { Worker.work(100); }
  public static void main(String[] arguments) {
    new Worker(1, 4000, 2000);
    new Worker(2, 1000, 100);
    JVMHelp.addInterruptHandler(1, new Uart());
    RtThread.startMission();
    while (true) step();
  }
}
class Jumper {
  public static void main(String[] arguments) {
    new Worker(1, (Native.rd(-64) & 1) == 0 ? 1000 : 2000, 10);
    RtThread.startMission();
  }
}
class Dial {
  public static void main(String[] arguments) {
    new Worker(1, Native.rd(-64) == 0x5A ? 1000 : 2000, 10);
    RtThread.startMission();
  }
}
class Console {
  public static void main(String[] arguments) {
    new Worker(1, (Native.rd(-112) & 2) != 0 ? 1000 : 2000, 10);
    RtThread.startMission();
  }
}
class Spare {
  public static void main(String[] arguments) {
    new Worker(1, 2000, 10);
    if (Native.rd(-64) == 0x5A) new Worker(2, 2000, 10);
    RtThread.startMission();
  }
}
class Calibrated {
  static void start(int priority, int period) { new Worker(priority, period, 10); }
  public static void main(String[] arguments) {
    Worker.sum = Native.rd(-64);
    start(1, 4000);
    start(2, 2000);
    RtThread.startMission();
  }
}
class Deaf {
  public static void main(String[] arguments) {
    new Worker(1, 1000, 10);
    RtThread.startMission();
    Native.wr(0, -128);
    while (true) Worker.sum++;
  }
}
class Deep extends RtThread {
  Deep() { super(1, 10000); }
  // @WCA recursion <= 19
  static int height(int n) { return n == 0 ? Worker.sum : height(n - 1) * 3 + n; }
  public void run() { while (true) { Worker.sum = height(18); waitForNextPeriod(); } }
  public static void main(String[] arguments) { new Deep(); RtThread.startMission(); while (true) {} }
}
class DeepSetUp {
  public static void main(String[] arguments) {
    if (Native.rd(-64) == 0x5A5A) Below.mode(1, 2, 3, 4, 5, 6, 7, 8);
    new Worker(1, 1000, 10);
    RtThread.startMission();
  }
}
class Below {
  // @WCA recursion <= 23
  static int height(int n) { return n == 0 ? Worker.sum : height(n - 1) * 3 + n; }
  static void step() { Worker.sum = height(22); }
  static void mode(long a, long b, long c, long d, long e, long f, long g, long h) { step(); }
  public static void main(String[] arguments) { mode(1, 2, 3, 4, 5, 6, 7, 8); }
})";
    return compileWithThreads(std::move(sources));
  }();
  return compiled;
}

class Session {
 public:
  Outcome run(const std::string& command, const std::string& main,
              std::vector<std::string> words = {}) const {
    words.insert(
        words.begin(),
        {command, systems().classes, "--main", main, "--source-path", systems().sources, "--target",
         scratch.write("board.xml",
                       R"(<target extends="jop"><runtime classes="com.jopdesign.sys.Handlers"/></target>)")});
    return runJopt(words, scratch.path());
  }
  std::string tasks(const std::string& lines) const {
    return scratch.write("tasks.xml", "<tasks>" + lines + "</tasks>");
  }

  ScratchFolder scratch;
};

const std::string uart = R"(<task method="t.Uart.run" period="500us"/>)";

TEST_CASE_METHOD(Session, "tasks come from the program and from the file, the most urgent first") {
  const Outcome outcome =
      run("schedule", "t.Mixed",
          {"--json", "-", "--tasks",
           tasks(uart + R"(<task method="t.Mixed.step" period="20ms" deadline="10ms"/>)")});
  REQUIRE(outcome.status == 0);
  const nlohmann::json found = nlohmann::json::parse(outcome.out).at("tasks");
  REQUIRE(found.size() == 4);
  CHECK(found[0].at("kind") == "interrupt");
  CHECK(found[1].at("period") == 100'000);
  CHECK(found[2].at("priority") == 1);
  CHECK(found[3].at("deadline") == 1'000'000);
  // Two threads of one class each have their own work.
  CHECK(found[1].at("bound").get<int>() * 10 < found[2].at("bound"));
  for (const nlohmann::json& task : found) {
    int sum = 0;
    for (const char* part :
         {"bound", "blocking", "collection", "scheduler", "interrupts", "other_jobs", "reloads"})
      sum += task.at(part).get<int>();
    CHECK(sum == task.at("response"));
  }
}

TEST_CASE_METHOD(Session, "what keeps a system from having a schedule is named") {
  const auto [main, lines, status, message] = GENERATE(table<const char*, std::string, int, const char*>({
      {"t.Mixed", "", 3, R"(<task method="t.Uart.run" period="TIME"/>)"},
      {"t.Mixed", R"(<task method="t.Uart.run" period="500"/>)", 2, "with its unit"},
      {"t.Mixed", uart + uart, 2, "already"},
      {"t.Mixed", uart + R"(<task method="t.Worker.run" period="3ms"/>)", 2, "the code gives"},
      {"t.Mixed", R"(<task method="t.Uart.run" period="5us"/>)", 1, "more than 64 of its periods"},
      {"t.Jumper", "", 3, "depend on what the set-up reads"},
      {"t.Dial", "", 3, "may depend on what the set-up reads"},
      {"t.Console", "", 3, "may depend on what the set-up reads"},
      {"t.Spare", "", 3, "may depend on what the set-up reads"},
      {"t.Deaf", "", 3, "interrupts may stay off"},
      {"t.DeepSetUp", "", 1, "t.DeepSetUp.main > t.Below.mode"},
      {"t.Deep", "", 1, "t.Deep.height (19 times)"},
  }));
  const Outcome outcome = run("schedule", main, {"--tasks", tasks(lines)});
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.err, Catch::Contains(message));
}

TEST_CASE_METHOD(Session, "a set-up may read devices if its threads are constant, or are said to be") {
  const Outcome proved = run("schedule", "t.Calibrated");
  CHECK(proved.status == 0);
  CHECK_THAT(proved.out, !Catch::Contains("fixed-threads"));
  CHECK_THAT(run("schedule", "t.Dial", {"--set", "fixed-threads=yes"}).out,
             Catch::Contains("do not depend on"));
}

TEST_CASE_METHOD(Session, "a batch has a row for each task, with its response") {
  const std::string options = "--main t.Calibrated --target board.xml";
  const Outcome alone = run("schedule", "t.Calibrated", {"--json", "-"});
  const nlohmann::json task = nlohmann::json::parse(alone.out)["tasks"][0];
  scratch.write("jobs.xml", R"(<jobs><job name="system" command="schedule"><arg>)" +
                                systems().classes.string() + "</arg><args>" + options +
                                "</args></job></jobs>");
  CHECK_THAT(runJopt({"batch", "jobs.xml", "--csv", "-"}, scratch.path()).out,
             Catch::Contains("system,schedule,0,t.Worker.run,," + task["response"].dump() + "," +
                             task["deadline"].dump()));
}

TEST_CASE_METHOD(Session, "the callers of an entry count for the stack") {
  CHECK_THAT(run("wcet", "t.Below", {"--entry", "step"}).err,
             Catch::Contains("t.Below.main > t.Below.mode > t.Below.step"));
  CHECK_THAT(run("link", "t.Below", {"-o", "below.jop"}).err, Catch::Contains("t.Below.height (23 times)"));
}

TEST_CASE_METHOD(Session, "the run of a thread is bounded as one job") {
  const Outcome outcome =
      run("wcet", "t.Deep", {"--entry", "t.Deep.run", "--certificate", "job.cert", "--html", "job.html"});
  CHECK_THAT(outcome.out, Catch::Contains("for one job"));
  CHECK(runJopt({"check", scratch / "job.cert", systems().classes}).status == 0);
}

TEST_CASE("a deadline includes a garbage collection, unless that is ruled out") {
  const CompiledJava java = compileJava(
      {{"A.java", "public class A { static int[] a; public static void f() { a = new int[4]; } }"}});
  std::vector<std::string> words{"wcet", java.classes, "--entry", "A.f", "--deadline", "1ms"};
  const Outcome outcome = runJopt(words);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, Catch::Contains("garbage collection"));
  words.emplace_back("--set=collections=no");
  CHECK(runJopt(words).status == 0);
}

TEST_CASE_METHOD(Session, "the conveyor misses a deadline, and meets it once it is optimized") {
  const std::string file = sourceFolder() / "examples/conveyor/tasks.xml";
  CHECK(run("schedule", "conveyor.Main", {"--tasks", file, "--html", "page.html"}).status == 1);
  CHECK_THAT(readFile(scratch / "page.html"),
             Catch::Contains("conveyor.Gate.run can miss") && Catch::Contains("<svg"));
  const Outcome simulated =
      run("run", "conveyor.Main",
          {"--tasks", file, "--max-cycles", "30000000", "--json", "-", "--timeline", "run.json"});
  CHECK(nlohmann::json::parse(simulated.out).at("tasks").at(0).at("missed") > 0);
  CHECK_THAT(readFile(scratch / "run.json"), Catch::Contains("missed its deadline"));
  REQUIRE(run("optimize", "conveyor.Main", {"--tasks", file, "--objective", "schedule", "-o", "fast.jar"})
              .status == 0);
  CHECK(runJopt({"schedule", scratch / "fast.jar", "--main", "conveyor.Main", "--tasks", file}).status == 0);
}

}  // namespace
}  // namespace jopt::test
