#include "schedule/schedule.h"

#include <fmt/format.h>

#include <cmath>

#include "schedule/tasks/task_list.h"
#include "targets/linker/image.h"
#include "wcet/results/assumptions.h"

namespace jopt {
namespace {

/// Either the words or the handles run out first.
std::optional<std::uint64_t> cyclesUntilFull(const Description& target, const Mission& mission,
                                             const Schedule& schedule) {
  const std::uint64_t heap = target.image->memoryWords - mission.imageWords;
  std::array left{
      static_cast<double>(target.collector->halfOf(heap)) - static_cast<double>(mission.setUp.allocatedWords),
      static_cast<double>(target.collector->handlesIn(heap)) -
          static_cast<double>(mission.setUp.allocatedObjects)};
  std::array<double, 2> rates{};
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i) {
    const Demand& demand = schedule.demands.byTask[i];
    if (!demand.collects) continue;
    if (!schedule.tasks[i].hasJobs() || !demand.job.words) return std::nullopt;
    const std::array ofJob{static_cast<double>(*demand.job.words), static_cast<double>(demand.job.objects)};
    for (std::size_t kind = 0; kind < 2; ++kind) {
      left.at(kind) -= ofJob.at(kind);
      rates.at(kind) += ofJob.at(kind) / static_cast<double>(schedule.tasks[i].period);
    }
  }
  if (rates[1] == 0) return std::nullopt;
  return static_cast<std::uint64_t>(
      std::max(0.0, std::min(left[0] / std::max(rates[0], 1e-18), left[1] / rates[1])));
}

std::vector<std::string> assumptionsOf(const Mission& mission, const Schedule& schedule) {
  std::vector<std::string> list{
      "No instruction faults unless a handler catches that, and memory does not run out.",
      "Nothing calls System.exit, after which less urgent threads never run again."};
  const auto addIf = [&](bool holds, std::string sentence) {
    if (holds) list.push_back(std::move(sentence));
  };
  const auto has = [&](Task::Kind kind) {
    return std::ranges::count(schedule.tasks, kind, &Task::kind) != 0;
  };
  addIf(has(Task::Kind::Event) || has(Task::Kind::Interrupt),
        "Events and interrupts come no more often than their periods say. Nothing enforces that.");
  addIf(has(Task::Kind::Interrupt), "No code masks the interrupt of a handler.");
  addIf(has(Task::Kind::MainLoop),
        "The main loop calls each of its tasks once it is due, and does nothing else meanwhile.");
  addIf(mission.restsOnUsersWord,
        "The threads do not depend on what the set-up reads from devices, as --set fixed-threads=yes says.");
  addIf(schedule.demands.collection != 0,
        "A garbage collection frees enough for no second one to come within a response.");
  addIf(schedule.demands.collection == 0 && std::ranges::any_of(schedule.demands.byTask, &Demand::collects),
        "No allocation starts a garbage collection.");
  std::set<FactSource> facts;
  for (const Demand& demand : schedule.demands.byTask) facts.insert(demand.facts.begin(), demand.facts.end());
  addIf(!facts.empty(), fmt::format("The flow facts at {} hold.", listOfSources(facts)));
  return list;
}

}  // namespace

double Schedule::utilisation() const {
  double sum = 0;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (tasks[i].hasJobs())
      sum += static_cast<double>(demands.byTask[i].job.cycles) / static_cast<double>(tasks[i].period);
  }
  return sum;
}

std::optional<std::uint64_t> Schedule::allocatedWords(std::size_t task) const {
  const Spending& job = demands.byTask[task].job;
  return job.words ? std::optional(*job.words + job.objects * headerWords) : std::nullopt;
}

Schedule analyseSchedule(const Program& program, const Target& target, Usage usage, const Mission& mission,
                         std::span<const StatedTask> stated) {
  usage.entries.clear();
  Schedule schedule{listTasks(CallGraph(program, target.semantics(), usage), mission, stated)};
  // Only an entry has its state after the set-up worked out.
  for (const Task& task : schedule.tasks) {
    if (task.hasJobs() && std::ranges::count(usage.entries, task.root->ref()) == 0)
      usage.entries.push_back(task.root->ref());
  }
  schedule.demands = boundDemands(target, Analyses(program, target.semantics(), usage), schedule.tasks,
                                  !mission.collectsConcurrently);
  StackChain& ofMain = schedule.demands.byTask.back().stack;
  ofMain.words = std::max(ofMain.words, mission.stackOfSetUp);
  schedule.responses = boundResponses(target, schedule.tasks, schedule.demands);
  const Description& description = target.description();
  const bool isCollected =
      description.collector && std::ranges::any_of(schedule.demands.byTask, &Demand::collects);
  schedule.headerWords = isCollected ? description.collector->handleWords : layout::scopedHandleWords;
  if (isCollected) schedule.cyclesUntilHeapIsFull = cyclesUntilFull(description, mission, schedule);
  schedule.assumptions = assumptionsOf(mission, schedule);
  return schedule;
}

/// A high power lets the task with the least margin decide, and the next one once that has gained.
std::map<MemberRef, double> worthsFor(const Schedule& schedule) {
  constexpr double sharpness = 4;
  std::map<MemberRef, double> worths;
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i) {
    const Task& task = schedule.tasks[i];
    const Response& response = schedule.responses[i];
    if (!task.hasJobs()) continue;
    const auto deadline = static_cast<double>(task.deadline);
    const double worth = std::pow(static_cast<double>(response.sum()) / deadline, sharpness) / deadline;
    worths[task.method->ref()] += worth;
    for (std::size_t other = 0; other < schedule.tasks.size(); ++other) {
      if (response.releases[other] != 0)
        worths[schedule.tasks[other].method->ref()] += worth * static_cast<double>(response.releases[other]);
    }
    if (const Method* holder =
            response.blocker ? schedule.demands.byTask[*response.blocker].blocking.method : nullptr)
      worths[holder->ref()] += worth;
  }
  return worths;
}

}  // namespace jopt
