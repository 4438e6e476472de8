#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "analysis/cache/analyses.h"
#include "driver/application/application.h"
#include "driver/application/reporter.h"
#include "driver/application/simulated_program.h"
#include "driver/application/task_file.h"
#include "driver/commands/commands.h"
#include "driver/inputs/inputs_file.h"
#include "report/numbers.h"
#include "report/run_report.h"
#include "report/timeline.h"
#include "report/witness_report.h"
#include "schedule/violations.h"
#include "support/error.h"
#include "support/files.h"
#include "targets/description/description.h"
#include "targets/linker/image_file.h"
#include "targets/linker/link_information.h"
#include "targets/linker/linker.h"
#include "targets/simulator/profiler.h"
#include "wcet/checks/run_checker.h"
#include "wcet/single_entry.h"

namespace jopt {
namespace {

/// Passes the serial output on line by line.
RunResult simulateAloud(Invocation& invocation, const Image& image, const Target& target,
                        RunOptions options) {
  std::string line;
  options.console = [&](char character) {
    line += character;
    if (character == '\n') invocation.print(std::exchange(line, {}));
  };
  options.maxCycles = invocation.arguments().number("max-cycles").value_or(options.maxCycles);
  const std::optional<std::filesystem::path> serial = invocation.arguments().path("serial");
  const std::string received = serial ? readFile(*serial) : "";
  options.serialInput = received;
  options.startPhase = invocation.arguments().number("start-phase");
  if (options.startPhase && (!options.isDirect() || *options.startPhase >= target.arbiter().period()))
    throw BadInput(fmt::format(
        "--start-phase is for a run without --main, and must be below cores times slot-cycles, which is {}",
        target.arbiter().period()));
  invocation.flushWarnings();
  RunResult result = simulate(image, target, options);
  if (!line.empty()) invocation.print(line + "\n");
  for (const std::string& warning : result.warnings) invocation.diagnostics().warn(warning);
  return result;
}

/// Firmware runs for ever, so a limit ends a whole program without fault, but not a call that was to return.
void reportRun(Invocation& invocation, const RunReport& report, const Setting& setting,
               const std::vector<std::string>& violations = {}) {
  const RunResult& run = report.run;
  const std::string summary = runSummary(report, setting);
  run.measurements.empty() ? invocation.console().printToError(summary) : invocation.print(summary);
  if (invocation.wantsJson()) invocation.writeJson(runJson(report, setting));

  if (!violations.empty()) {
    if (run.end != RunResult::End::Finished) invocation.console().message("note", runProblem(run));
    throw DemandNotMet(fmt::format("{}", fmt::join(violations, "\n  ")));
  }
  if (run.end == RunResult::End::Finished) return;
  const bool neverEnds = run.end == RunResult::End::CycleLimit || run.end == RunResult::End::Stuck;
  if (!neverEnds || report.called != nullptr) throw DemandNotMet(runProblem(run));
  invocation.console().message("note", runProblem(run));
}

void runImageFile(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (arguments.operands().size() > 1) throw BadInput("an image runs by itself, without other inputs");
  for (const std::string_view option : {"setup", "write-profile", "html", "source-path", "flow-facts",
                                        "tasks", "timeline", "inputs", "device-log"}) {
    if (arguments.has(option))
      throw BadInput(fmt::format("--{} needs the program's classes, and not its image", option));
  }
  const Target target = loadTarget(invocation);
  const std::filesystem::path path = arguments.resolve(arguments.operands().front());
  const Image image = readImage(path);

  RunOptions options;
  for (const std::string& typed : arguments.values("entry")) {
    if (image.methods.empty()) {
      throw BadInput(fmt::format("--entry needs the names in {}", linkInformationPath(path).string()));
    }
    const Method* entry = &linkedMethodNamed(image, typed);
    if (std::ranges::count(options.measured, entry) == 0) options.measured.push_back(entry);
  }
  reportRun(invocation, {simulateAloud(invocation, image, target, options)}, {namesOf(image), target, {}});
}

/// A run serves to find out why an entry has no bound too, so that is only noted.
std::vector<EntryBound> boundsToCheck(Invocation& invocation, const Application& application,
                                      const Usage& usage) {
  std::vector<EntryBound> bounds;
  if (application.usage.entries.empty()) return bounds;
  const Analyses analyses(application.program, application.target.semantics(), usage);
  for (const MemberRef& entry : application.usage.entries) {
    try {
      bounds.push_back(boundEntry(application.target, analyses, entry));
    } catch (const InternalFault&) {
      throw;
    } catch (const Error&) {
      invocation.console().message(
          "note", fmt::format("{} has no bound to check; `jopt wcet` says why", displayName(entry)));
    }
  }
  return bounds;
}

std::vector<std::string> violationsOfSchedule(Invocation& invocation, const Application& application,
                                              const Mission& mission, std::span<const StatedTask> stated,
                                              const RunReport& report) {
  if (report.tasks.empty()) return {};
  try {
    return violationsOf(
        analyseSchedule(application.program, application.target, application.usage, mission, stated),
        report.tasks, mission.threads.empty() ? 0 : report.run.maxStackWords);
  } catch (const NoBound&) {
    invocation.console().message("note", "the tasks have no bounds to check; `jopt schedule` says why");
    return {};
  }
}

bool callsDirectly(const SimulatedProgram& simulated, const Inputs& inputs) {
  std::vector<const Method*> called;
  for (const CallInputs& call : inputs.calls) {
    if (std::ranges::count(called, call.method) == 0) called.push_back(call.method);
  }
  const Application& application = simulated.application;
  if (called.empty() ||
      !needsDirectCalls(CallGraph(application.program, application.target.semantics(), simulated.linked),
                        called))
    return false;
  for (const Method* method : called) checkDirectCall(*method);
  return true;
}

void runClasses(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const SimulatedProgram simulated(invocation);
  const auto& [application, linked, setUp] = simulated;
  const Usage& usage = application.usage;
  const Program& program = application.program;
  const bool isFirmware = simulated.isFirmware();
  const Image image = simulated.link(invocation.diagnostics());
  const std::optional<std::filesystem::path> inputsFile = arguments.path("inputs");
  const Inputs inputs = inputsFile ? readInputs(*inputsFile, application) : Inputs();
  ScriptedEnvironment environment(inputs, callsDirectly(simulated, inputs));
  std::string deviceLog = "# Stores to devices, logged by jopt.\n";
  if (arguments.has("device-log"))
    environment.onWrite = [&](Address address, Word value) {
      deviceLog += fmt::format("{} = {}\n", addressText(address), value);
    };

  RunOptions options{.environment = inputsFile || environment.onWrite ? &environment : nullptr};
  if (setUp) options.calls.push_back({setUp});
  for (const MemberRef& entry : usage.entries) {
    options.measured.push_back(program.resolveMethod(entry));
    if (!usage.isClosed() && inputs.calls.empty())
      options.calls.push_back({.method = options.measured.back(), .cache = CacheState()});
  }

  const std::vector<EntryBound> bounds = boundsToCheck(invocation, application, linked);
  RunChecker checker(program, application.target, usage.entries, bounds);
  options.observers.push_back(&checker);
  Profiler profiler(program);
  if (arguments.has("write-profile") || arguments.has("html")) options.observers.push_back(&profiler);
  constexpr std::size_t mostSlices = 200'000;
  const std::vector<StatedTask> stated = statedTasksOf(invocation, application);
  JobTracker jobs(program, application.target, stated, arguments.has("timeline") ? mostSlices : 0);
  if (isFirmware && application.target.description().threads) options.observers.push_back(&jobs);
  RunReport report{simulateAloud(invocation, image, application.target, options),
                   environment.callsDirectly() ? inputs.calls.back().method
                   : options.calls.empty()     ? nullptr
                                               : options.calls.back().method};
  if (environment.callsLeft() != 0)
    invocation.diagnostics().warn(
        fmt::format("the run ended before {} of the inputs", counted(environment.callsLeft(), "call")));
  if (arguments.has("device-log")) invocation.writeTo("device-log", deviceLog);
  report.tasks = jobs.tasksAt(report.run.cycles);
  if (arguments.has("timeline"))
    invocation.writeTo("timeline", timelineJson(application.setting(), report.tasks, jobs.timeline()));
  const Profile profile = profiler.takeProfile();
  if (arguments.has("write-profile")) invocation.writeTo("write-profile", profile.toJson());
  if (arguments.has("html")) writeRunPage(invocation, application, profile, report.run.measurements);
  for (const std::string& line : checker.harmlessViolations()) invocation.diagnostics().warn(line);
  std::vector<std::string> violations = checker.violations(report.run);
  std::ranges::move(violationsOfSchedule(invocation, application, jobs.mission(), stated, report),
                    std::back_inserter(violations));
  reportRun(invocation, report, application.setting(), violations);
}

void runRun(Invocation& invocation) {
  const auto isImage = [](const std::string& operand) { return hasExtension(operand, ".jop"); };
  std::ranges::any_of(invocation.arguments().operands(), isImage) ? runImageFile(invocation)
                                                                  : runClasses(invocation);
}

}  // namespace

Command runCommand() {
  return {
      .name = "run",
      .synopsis = "INPUT...|IMAGE.jop [--main CLASS] [--entry METHOD]... [OPTION]...",
      .summary = "Run a program or one entry in a cycle-accurate simulator.",
      .example = "jopt run app.jar --entry app.Control.step --setup app.Control.init",
      .options =
          Options{entryOption,
                  setupOption,
                  {"inputs", "FILE", "Calls with their arguments, what devices yield, and interrupts."},
                  {"start-phase", "N", "With several cores: the arbiter's phase when the entry is called."},
                  {"serial", "FILE", "Bytes that arrive at the serial port."},
                  fileOption("device-log", Writes::Report,
                             "Write each store to a device, to compare two builds."),
                  {"max-cycles", "N", "Stop after this many cycles; 2000000000 by default."},
                  fileOption("write-profile", Writes::Product,
                             "Write counts of branches, calls and cycles, for --profile."),
                  tasksOption,
                  fileOption("timeline", Writes::Report, "Write when each task ran, for Perfetto."),
                  jsonOption,
                  htmlOption} +
          applicationOptions(),
      .run = runRun};
}

}  // namespace jopt
