#include <fmt/format.h>

#include <algorithm>

#include "driver/application/program_output.h"
#include "driver/application/reporter.h"
#include "driver/application/task_file.h"
#include "driver/cli/quantities.h"
#include "driver/commands/commands.h"
#include "report/schedule_report.h"
#include "report/summary.h"
#include "support/error.h"
#include "support/spelling.h"
#include "targets/linker/linker.h"
#include "targets/linker/substitutes.h"
#include "wcet/single_entry.h"

namespace jopt {
namespace {

SizeLimit codeSizeLimitOf(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.value("max-code-size");
  if (!typed) return {};
  if (const auto percentage = parsePercentage(*typed)) return {*percentage, true};
  if (const auto bytes = parseBytes(*typed)) return {*bytes, false};
  throw BadInput(fmt::format("--max-code-size {}: expected a size such as 20000, 20k or 110%", *typed));
}

std::optional<std::uint64_t> imageSizeLimitOf(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.value("max-image-size");
  if (!typed) return std::nullopt;
  if (const auto bytes = parseBytes(*typed)) return bytes;
  throw BadInput(fmt::format("--max-image-size {}: expected bytes, such as 65536 or 64k", *typed));
}

Objective objectiveOf(const Arguments& arguments) {
  if (!arguments.has("objective")) return arguments.has("entry") ? Objective::Worst : Objective::Average;
  const std::string_view objective = arguments.choice("objective", {"worst", "average", "schedule"});
  if (objective == "average") return Objective::Average;
  if (objective == "worst" && !arguments.has("entry")) throw BadInput("--objective worst needs an --entry");
  return Objective::Worst;
}

std::set<std::string> disabledKindsOf(const Arguments& arguments) {
  const std::vector<std::string> known = optimizationKinds();
  std::set<std::string> kinds;
  for (const std::string& list : arguments.values("disable")) {
    for (const std::string& kind : splitAt(list, ',')) {
      if (std::ranges::find(known, kind) == known.end()) {
        throw BadInput(fmt::format("--disable: unknown kind {}{}\nThe kinds are {}.", kind,
                                   didYouMean(kind, known), fmt::join(known, ", ")));
      }
      kinds.insert(kind);
    }
  }
  return kinds;
}

OptimizerOptions optimizerOptionsOf(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  OptimizerOptions options;
  options.objective = objectiveOf(arguments);
  options.maxCodeSize = codeSizeLimitOf(arguments);
  options.maxImageBytes = imageSizeLimitOf(arguments);
  options.stackReserve = arguments.number("stack-reserve");
  options.disabledKinds = disabledKindsOf(arguments);
  options.untouchedPatterns = arguments.values("no-optimize");
  options.verifyEachPass = arguments.has("verify-passes");
  options.checksItself = !arguments.has("no-check");
  options.onProgress = std::bind_front(&Console::showProgress, &invocation.console());
  return options;
}

void checkThatSomethingIsKept(const Program& program) {
  const auto isPackageInfo = [](const auto& entry) { return entry.first.view().ends_with("package-info"); };
  if (!std::ranges::all_of(program.classes(), isPackageInfo) ||
      !program.surroundings().versionedClasses.empty())
    return;
  throw BadInput(
      "nothing would be kept, since no class is public: name where the program starts with --main, or what "
      "is used from outside with --keep");
}

/// Makes entries of the methods that the responses depend on. One that has no bound by itself, such as a
/// method with a lock and an endless loop, is left to its callers.
void aimAtSchedule(Application& application, const Schedule& schedule, OptimizerOptions& options) {
  Usage all = application.usage;
  options.worths = worthsFor(schedule);
  std::erase_if(options.worths, [&](const auto& entry) {
    return application.target.semantics().isRuntimeClass(entry.first.owner) && entry.first.name != "run";
  });
  for (const auto& [method, worth] : options.worths) all.entries.push_back(method);
  const Analyses analyses(application.program, application.target.semantics(), all);
  std::vector<MemberRef>& entries = application.usage.entries;
  for (const auto& [method, worth] : options.worths) {
    try {
      boundEntry(application.target, analyses, method);
    } catch (const NoBound&) {
      continue;
    }
    if (std::ranges::count(entries, method) == 0 && application.program.classes().contains(method.owner))
      entries.push_back(method);
  }
  if (entries.empty()) throw NoBound("no task has a bound apart from the object of its thread");
}

void runOptimize(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  ProgramOutput output = ProgramOutput::named(invocation);
  OptimizerOptions options = optimizerOptionsOf(invocation);
  Application application(invocation);
  output.checkRoomFor(application.program);
  warnOfUnmatchedPatterns(invocation, application.program, "no-optimize");
  std::vector<MemberRef> toExplain;
  for (const std::string& typed : arguments.values("explain"))
    toExplain.push_back(application.method(typed).ref());

  application.prepare(invocation.diagnostics());
  const bool isForSchedule = arguments.value("objective") == "schedule";
  if (arguments.has("tasks") && !isForSchedule) throw BadInput("--tasks is for --objective schedule");
  const std::vector<StatedTask> stated = statedTasksOf(invocation, application);
  if (isForSchedule) aimAtSchedule(application, scheduleOf(application, stated), options);
  Reporter reporter(invocation, application, "optimize");
  options.profile = reporter.profile();
  options.deadlines = application.deadlines;
  options.boundDetail = reporter.detail();
  const OptimizerResult result =
      optimize(application.program, application.target, application.usage, options, invocation.diagnostics());

  checkThatSomethingIsKept(application.program);
  if (output.isImage()) {
    output.add(link(application.program, application.target, application.usage, invocation.diagnostics()));
  } else {
    warnOfFaultySuperCalls(application.program, application.target, invocation.diagnostics());
    output.add(application);
  }

  std::string explanations;
  if (isForSchedule) {
    const Schedule schedule = scheduleOf(application, stated);
    explanations = '\n' + tableOf(taskRows(application.setting(), schedule));
    for (const std::string& failure : failuresOf(application.setting(), schedule))
      invocation.diagnostics().warn(failure);
  }
  for (const MemberRef& method : toExplain)
    explanations += '\n' + explanation(application.setting(), result, method);
  reporter.report({.bounds = result.after, .codeSize = result.sizeAfter, .optimization = &result}, "",
                  explanations);
}

}  // namespace

Command optimizeCommand() {
  const Options own{
      {"output", "OUTPUT", "A jar, a folder, or an image if it ends in .jop.", false, 'o', Writes::Program},
      entryOption,
      {"max-code-size", "SIZE",
       "In bytes (20000, 20k) or as a share of the size before. The default is 110%."},
      {"max-image-size", "SIZE", "A limit in bytes on the linked image. It needs JOP's runtime."},
      {"stack-reserve", "WORDS",
       "Promise that callers and interrupts outside the inputs take no more of the stack."},
      {"objective", "worst|average|schedule", "What to lower. The default is worst if there is an entry."},
      tasksOption,
      {"disable", "KIND", "Take no decision of this kind, such as inline, rematerialize or lower-switch.",
       true},
      {"no-optimize", "PATTERN", "Methods that keep their code.", true},
      {"explain", "METHOD", "Print the decisions about this method, with their reasons.", true},
      {"no-check", "", "Do not compare each changed method with its input."},
      {"verify-passes", "", "Check the code after each pass, to find the one at fault. Slow."},
  };
  return {.name = "optimize",
          .synopsis = "INPUT... -o OUTPUT [--entry METHOD]... [OPTION]...",
          .summary = "Lower the entries' bounds, or the average time, within a limit on code size.",
          .example = "jopt optimize app.jar --entry app.Control.step --source-path src -o fast.jar",
          .options = own + Reporter::options() + applicationOptions(),
          .run = runOptimize};
}

}  // namespace jopt
