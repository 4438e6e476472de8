#include "report/html/schedule_page.h"

#include <fmt/core.h>

#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/numbers.h"

namespace jopt {
namespace {

struct Bar {
  std::size_t task;
  std::uint64_t begin;
  std::uint64_t end;
};

/// Plays the releases that a response counts, after all that is no job. The most urgent task that has work
/// runs.
std::vector<Bar> worstTimeline(const Schedule& schedule, std::size_t own) {
  constexpr std::size_t mostBars = 2000;
  const Response& response = schedule.responses[own];
  const std::size_t count = schedule.tasks.size();
  std::uint64_t now = response.blocking + response.collection + response.scheduler + response.reloads;
  std::vector<Bar> bars{{count, 0, now}};
  std::vector<std::uint64_t> done(count);
  const auto jobOf = [&](std::size_t task) { return schedule.demands.byTask[task].job.cycles; };
  while (bars.size() < mostBars && now < response.sum()) {
    std::size_t task = own;
    std::uint64_t until = UINT64_MAX;
    std::uint64_t work = jobOf(own) - done[own];
    for (std::size_t other = 0; other < count && task == own; ++other) {
      if (response.releases[other] == 0) continue;
      const std::uint64_t period = schedule.tasks[other].period;
      // Releases that come early are all there once the job itself is done.
      const std::uint64_t released =
          work == 0 ? response.releases[other] : std::min(now / period + 1, response.releases[other]);
      if (done[other] < released * jobOf(other)) {
        std::tie(task, work) = std::pair(other, released * jobOf(other) - done[other]);
      } else if (released < response.releases[other]) {
        until = std::min(until, released * period);
      }
    }
    const std::uint64_t end = std::min(now + work, until);
    done[task] += end - now;
    bars.push_back({task, std::exchange(now, end), end});
  }
  return bars;
}

void addTimeline(Markup& page, const Setting& setting, const Schedule& schedule, std::size_t own) {
  constexpr double width = 1000;
  constexpr std::size_t rowHeight = 32;
  const std::vector<Bar> bars = worstTimeline(schedule, own);
  const std::uint64_t deadline = schedule.tasks[own].deadline;
  const std::uint64_t span = std::max(bars.back().end, std::min(deadline, 2 * bars.back().end));
  const auto xOf = [&](std::uint64_t cycles) {
    return fmt::format("{:.2f}", width * static_cast<double>(cycles) / static_cast<double>(span));
  };
  const auto time = [&](std::uint64_t cycles) { return asTime(cycles, setting.target.clockHertz()); };
  const auto nameOf = [&](std::size_t task) {
    return task < schedule.tasks.size() ? setting.nameOf(schedule.tasks[task].method->ref())
                                        : "Blocking, collection, scheduler and reloads";
  };
  std::map<std::size_t, std::size_t> tops;
  for (const Bar& bar : bars) tops[bar.task];
  std::size_t height = 0;
  for (auto& [task, top] : tops) top = std::exchange(height, height + rowHeight);

  page.add("h3",
           fmt::format("{}: {} of {}", nameOf(own), time(schedule.responses[own].sum()), time(deadline)));
  page.open("svg", {{"class", "timeline"},
                    {"role", "img"},
                    {"aria-label", "The worst case of " + nameOf(own)},
                    {"viewBox", fmt::format("0 0 {} {}", width + 2, height)}});
  for (const auto& [task, top] : tops) page.add("text", nameOf(task), {{"y", std::to_string(top + 12)}});
  for (const Bar& bar : bars) {
    page.open("rect", {{"class", bar.task == own ? "own" : "other"},
                       {"x", xOf(bar.begin)},
                       {"width", xOf(bar.end - bar.begin)},
                       {"y", std::to_string(tops[bar.task] + 16)},
                       {"height", "12"}});
    page.add("title", fmt::format("{} to {}", time(bar.begin), time(bar.end)));
    page.close();
  }
  if (deadline <= span) {
    page.open(
        "rect",
        {{"class", "deadline"}, {"x", xOf(deadline)}, {"width", "2"}, {"height", std::to_string(height)}});
    page.add("title", "The deadline");
    page.close();
  }
  page.close();
}

}  // namespace

std::string schedulePage(const Setting& setting, const Schedule& schedule) {
  Markup page;
  page.open("main");
  page.add("h1", "jopt schedule");
  const std::vector<std::string> failures = failuresOf(setting, schedule);
  if (failures.empty()) page.add("p", "Each task meets its deadline, and each stack fits.");
  for (const std::string& failure : failures) page.add("p", failure, {{"class", "failure"}});
  page.addTable(taskRows(setting, schedule));
  for (const std::string& note : notesOn(setting, schedule)) page.add("p", note);
  page.add("h2", "What the responses are made of");
  page.addTable(responseRows(setting, schedule));
  page.add("h2", "The worst case of each task");
  for (std::size_t i = 0; i < schedule.tasks.size(); ++i) {
    if (schedule.tasks[i].hasJobs()) addTimeline(page, setting, schedule, i);
  }
  page.add("h2", "Assumptions");
  for (const std::string& assumption : schedule.assumptions) page.add("p", assumption);
  page.close();
  return pageAround(page.text());
}

}  // namespace jopt
