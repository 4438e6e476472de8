#include "report/schedule_report.h"

#include <fmt/format.h>

#include <cmath>

#include "report/json.h"
#include "report/numbers.h"
#include "report/table.h"

namespace jopt {
namespace {

std::string nameOfKind(Task::Kind kind) {
  constexpr std::array names{"interrupt", "periodic", "event", "main-loop", "background"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Rounded down, since it promises room.
double roundedGrowth(const Response& response) {
  return std::floor(response.growth * 100) / 100;
}

template <class T>
Json orNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json taskJson(const Setting& setting, const Schedule& schedule, std::size_t i) {
  const Task& task = schedule.tasks[i];
  const Demand& demand = schedule.demands.byTask[i];
  const Response& response = schedule.responses[i];
  Json json{{"method", setting.nameOf(task.method->ref())},
            {"kind", nameOfKind(task.kind)},
            {"priority", orNull(task.priority)},
            {"core", task.core},
            {"stack_words", demand.stack.words},
            {"interrupts_off", demand.blocking.cycles}};
  if (!task.hasJobs()) return json;
  json.update({{"period", task.period},
               {"offset", task.offset},
               {"deadline", task.deadline},
               {"bound", demand.job.cycles},
               {"blocking", response.blocking},
               {"collection", response.collection},
               {"scheduler", response.scheduler},
               {"interrupts", response.interrupts},
               {"other_jobs", response.otherJobs},
               {"reloads", response.reloads},
               {"response", orNull(response.cycles)},
               {"growth", roundedGrowth(response)},
               {"allocated_words", orNull(schedule.allocatedWords(i))}});
  return json;
}

}  // namespace

std::string stackProblem(const std::string& name, const StackChain& chain, const Target& target) {
  std::vector<std::string> calls;
  for (auto method = chain.methods.begin(); method != chain.methods.end();) {
    const auto next =
        std::find_if(method, chain.methods.end(), [&](const MemberRef& other) { return other != *method; });
    calls.push_back(displayName(*method) +
                    (next - method > 1 ? fmt::format(" ({} times)", next - method) : ""));
    method = next;
  }
  return fmt::format("{} may need {} words of stack, and the target has {}: {}", name, chain.words,
                     target.limits().stackWords, fmt::join(calls, " > "));
}

Rows taskRows(const Setting& setting, const Schedule& schedule) {
  const auto time = [&](std::uint64_t cycles) { return asTime(cycles, setting.target.clockHertz()); };
  Rows rows{{"Task", "Priority", ">Period", ">Deadline", ">Response", ">Margin", ">Growth", ">Stack words",
             ">Heap words"}};
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i) {
    const Task& task = schedule.tasks[i];
    const Response& response = schedule.responses[i];
    const std::string name =
        setting.nameOf(task.method->ref()) + (task.core == 0 ? "" : fmt::format(" on core {}", task.core));
    const std::string priority = task.priority ? std::to_string(*task.priority) : nameOfKind(task.kind);
    const std::string stack = withSeparators(schedule.demands.byTask[i].stack.words);
    if (!task.hasJobs()) {
      rows.push_back({name, priority, "", "", "", "", "", stack, ""});
      continue;
    }
    const std::optional<std::uint64_t> words = schedule.allocatedWords(i);
    const std::string margin = !response.cycles ? "missed"
                               : schedule.canMiss(i)
                                   ? "missed by " + time(*response.cycles - task.deadline)
                                   : asShare(task.deadline - *response.cycles, task.deadline);
    rows.push_back({name, priority, time(task.period), time(task.deadline),
                    response.cycles ? time(*response.cycles) : "no bound", margin,
                    fmt::format("x {:.2f}", roundedGrowth(response)), stack,
                    !words        ? "no bound"
                    : *words == 0 ? ""
                                  : withSeparators(*words)});
  }
  return rows;
}

Rows responseRows(const Setting& setting, const Schedule& schedule) {
  const auto cell = [](std::uint64_t cycles) { return cycles == 0 ? "" : withSeparators(cycles); };
  Rows rows{{"Cycles of the response", ">Own job", ">Other jobs", ">Interrupts", ">Scheduler", ">Reloads",
             ">Collection", ">Blocking", "Blocked at"}};
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i) {
    const Response& each = schedule.responses[i];
    if (!schedule.tasks[i].hasJobs()) continue;
    rows.push_back({setting.nameOf(schedule.tasks[i].method->ref()), cell(each.job), cell(each.otherJobs),
                    cell(each.interrupts), cell(each.scheduler), cell(each.reloads), cell(each.collection),
                    cell(each.blocking),
                    each.blocker ? schedule.demands.byTask[*each.blocker].blocking.place : ""});
  }
  return rows;
}

std::vector<std::string> notesOn(const Setting& setting, const Schedule& schedule) {
  const std::uint64_t hertz = setting.target.clockHertz();
  std::vector<std::string> notes{
      fmt::format("The jobs take at most {:.1f}% of one core. The stack has {} words.",
                  std::ceil(schedule.utilisation() * 1000) / 10, setting.target.limits().stackWords)};
  if (schedule.cyclesUntilHeapIsFull)
    notes.push_back(
        fmt::format("The heap can be full after {}.", asTime(*schedule.cyclesUntilHeapIsFull, hertz)));
  if (schedule.demands.collection == 0) return notes;
  const auto first =
      std::ranges::find_if(schedule.demands.byTask, &Demand::collects) - schedule.demands.byTask.begin();
  notes.push_back(fmt::format(
      "{} allocates, and a garbage collection can stop all tasks for {}. If the heap never fills, say --set "
      "collections=no.",
      setting.nameOf(schedule.tasks[first].method->ref()), asTime(schedule.demands.collection, hertz)));
  return notes;
}

std::vector<std::string> failuresOf(const Setting& setting, const Schedule& schedule) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i) {
    const std::string name = setting.nameOf(schedule.tasks[i].method->ref());
    const std::optional<std::uint64_t> response = schedule.responses[i].cycles;
    if (schedule.canMiss(i)) {
      lines.push_back(fmt::format("{} can miss its deadline of {} cycles: {}", name,
                                  schedule.tasks[i].deadline,
                                  response ? fmt::format("its response can take {}", *response)
                                           : "what delays it can take more than 64 of its periods"));
    }
    const StackChain& stack = schedule.demands.byTask[i].stack;
    if (stack.words > setting.target.limits().stackWords)
      lines.push_back(stackProblem(name, stack, setting.target));
  }
  return lines;
}

std::string scheduleSummary(const Setting& setting, const Schedule& schedule) {
  std::string text = tableOf(taskRows(setting, schedule)) + "\n";
  for (const std::string& note : notesOn(setting, schedule)) text += note + "\n";
  text += "\n" + tableOf(responseRows(setting, schedule)) + "\nAssumptions\n";
  for (const std::string& assumption : schedule.assumptions) text += wrapped("-", assumption, 2);
  return text;
}

std::string scheduleJson(const Setting& setting, const Schedule& schedule) {
  Json document = newDocument();
  document["utilisation"] = schedule.utilisation();
  document["tasks"] = Json::array();
  document["background"] = Json::array();
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i)
    document[schedule.tasks[i].hasJobs() ? "tasks" : "background"].push_back(taskJson(setting, schedule, i));
  document["collection"] = schedule.demands.collection;
  document["heap_full_after"] = orNull(schedule.cyclesUntilHeapIsFull);
  document["assumptions"] = schedule.assumptions;
  return toText(document);
}

}  // namespace jopt
