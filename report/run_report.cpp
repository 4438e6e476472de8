#include "report/run_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "classfile/model/descriptor.h"
#include "report/json.h"
#include "report/numbers.h"
#include "report/table.h"

namespace jopt {
namespace {

/// JSON has no number for what is not finite.
Json realResultJson(double value) {
  if (std::isfinite(value)) return value;
  return std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
}

/// Null unless a number or a boolean was returned.
Json returnedJson(const RunReport& report) {
  const std::vector<Word>& words = report.run.result;
  if (report.called == nullptr || words.empty()) return nullptr;
  const Symbol descriptor = signatureOf(report.called->descriptor).result;
  const std::int64_t both = std::int64_t{words.front()} << 32 | static_cast<std::uint32_t>(words.back());
  switch (typeOfDescriptor(descriptor)) {
    case Type::Int: return descriptor == "Z" ? Json(words.front() != 0) : Json(words.front());
    case Type::Long: return both;
    case Type::Float: return realResultJson(std::bit_cast<float>(words.front()));
    case Type::Double: return realResultJson(std::bit_cast<double>(both));
    default: return nullptr;
  }
}

std::string_view nameOfEnd(RunResult::End end) {
  constexpr std::array names{"finished",           "max-cycles",     "stuck",
                             "uncaught-exception", "stack-overflow", "fault"};
  return names[static_cast<std::size_t>(end)];
}

}  // namespace

std::string runSummary(const RunReport& report, const Setting& setting) {
  const RunResult& run = report.run;
  Table table({"Entry", ">Calls", ">Min cycles", ">Max cycles", ">Max time", ">Uninterrupted"});
  for (const Measurement& each : run.measurements) {
    if (each.calls == 0) {
      table.add({setting.nameOf(each.method), "0", "", "", "", ""});
      continue;
    }
    table.add({setting.nameOf(each.method), withSeparators(each.calls), withSeparators(each.minCycles),
               withSeparators(each.maxCycles), asTime(each.maxCycles, setting.target.clockHertz()),
               each.wasInterrupted ? withSeparators(each.maxOwnCycles) : ""});
  }
  Table tasks({"Task", ">Priority", ">Jobs", ">Max response", ">Max time", ">Missed"});
  for (const ObservedTask& seen : report.tasks) {
    if (!seen.task.hasJobs()) continue;
    tasks.add({setting.nameOf(seen.task.method->ref()),
               seen.task.priority ? std::to_string(*seen.task.priority) : "", withSeparators(seen.jobs),
               withSeparators(seen.maxResponse), asTime(seen.maxResponse, setting.target.clockHertz()),
               withSeparators(seen.missed)});
  }
  std::string text = table.text() + tasks.text();
  if (!report.tasks.empty() || run.collections != 0)
    text +=
        fmt::format("The stack held up to {}, and there {} {}.\n", counted(run.maxStackWords, "word"),
                    run.collections == 1 ? "was" : "were", counted(run.collections, "garbage collection"));
  if (const Json result = returnedJson(report); !result.is_null())
    text += fmt::format("Result: {}\n", result.dump());
  if (report.called == nullptr) {
    text += fmt::format("The run took {} ({}).\n", counted(run.cycles, "cycle"),
                        asTime(run.cycles, setting.target.clockHertz()));
  }
  if (!run.exact)
    text += "The cycles are not exact: without JOP's runtime, software bytecodes take their stated costs.\n";
  return text;
}

std::string runProblem(const RunResult& run) {
  std::string text = run.problem;
  for (auto line = run.trace.begin(); line != run.trace.end();) {
    const auto next =
        std::find_if(line, run.trace.end(), [&](const std::string& other) { return other != *line; });
    text += fmt::format("\n  at {}{}", *line, next - line > 1 ? fmt::format(", {} times", next - line) : "");
    line = next;
  }
  return text;
}

std::string runJson(const RunReport& report, const Setting& setting) {
  const RunResult& run = report.run;
  Json document = newDocument();
  document["result"] = returnedJson(report);
  document["exact"] = run.exact;
  document["end"] = nameOfEnd(run.end);
  if (run.end != RunResult::End::Finished) {
    document["problem"] = run.problem;
    document["trace"] = run.trace;
  }
  document["cycles"] = run.cycles;
  document["instructions"] = run.instructions;
  document["max_stack_words"] = run.maxStackWords;
  document["collections"] = run.collections;
  document["tasks"] = Json::array();
  for (const ObservedTask& seen : report.tasks) {
    if (!seen.task.hasJobs()) continue;
    document["tasks"].push_back({{"method", setting.nameOf(seen.task.method->ref())},
                                 {"priority", seen.task.priority ? Json(*seen.task.priority) : Json()},
                                 {"jobs", seen.jobs},
                                 {"max_response", seen.maxResponse},
                                 {"missed", seen.missed}});
  }
  document["entries"] = Json::array();
  for (const Measurement& each : run.measurements) {
    document["entries"].push_back({{"method", setting.nameOf(each.method)},
                                   {"calls", each.calls},
                                   {"min_cycles", each.minCycles},
                                   {"max_cycles", each.maxCycles},
                                   {"total_cycles", each.totalCycles},
                                   {"max_own_cycles", each.maxOwnCycles},
                                   {"max_cache_misses", each.maxMisses}});
  }
  return toText(document);
}

}  // namespace jopt
