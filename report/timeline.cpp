#include "report/timeline.h"

#include "report/json.h"

namespace jopt {

std::string timelineJson(const Setting& setting, std::span<const ObservedTask> tasks,
                         std::span<const TimeSlice> slices) {
  constexpr std::size_t firstOfTasks = 3;
  std::vector<std::string> tracks{"", "Processor", "Garbage collector"};
  for (const ObservedTask& seen : tasks) tracks.push_back(setting.nameOf(seen.task.method->ref()));
  Json events = Json::array();
  for (std::size_t track = 1; track < tracks.size(); ++track)
    events.push_back({{"ph", "M"},
                      {"pid", 1},
                      {"tid", track},
                      {"name", "thread_name"},
                      {"args", {{"name", tracks[track]}}}});

  const auto microseconds = [&](std::uint64_t cycles) {
    return static_cast<double>(cycles) * 1e6 / static_cast<double>(setting.target.clockHertz());
  };
  for (const TimeSlice& slice : slices) {
    const auto add = [&](std::size_t track, const std::string& name) {
      events.push_back({{"ph", "X"},
                        {"pid", 1},
                        {"tid", track},
                        {"name", name},
                        {"ts", microseconds(slice.begin)},
                        {"dur", microseconds(slice.end - slice.begin)}});
    };
    if (slice.kind == TimeSlice::Kind::Running) {
      add(1, slice.task ? tracks[firstOfTasks + *slice.task] : slice.isInterrupt ? "scheduler" : "main");
    } else if (slice.kind == TimeSlice::Kind::Collection) {
      add(2, "collection");
    } else {
      add(firstOfTasks + slice.task.value_or(0),
          slice.kind == TimeSlice::Kind::Job ? "job" : "missed its deadline");
    }
  }
  return toText({{"traceEvents", std::move(events)}});
}

}  // namespace jopt
