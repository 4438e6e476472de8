// Response-time analysis for fixed priorities, after Joseph and Pandya (1986), with the costs of JOP's
// runtime.

#include "schedule/responses.h"

#include <cmath>

#include "targets/description/description.h"

namespace jopt {
namespace {

class ResponseOfTask {
 public:
  ResponseOfTask(const Target& target, std::span<const Task> tasks, const Demands& demands, std::size_t own)
      : tasks_(tasks), demands_(demands), own_(own) {
    if (const std::optional<ThreadContract>& threads = target.description().threads) {
      early_ = target.clocks().cyclesOfMicroseconds(threads->earlyMicroseconds);
      tick_ = target.clocks().cyclesOfMicroseconds(threads->tickMicroseconds);
    }
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      mostSaved_ = std::max(mostSaved_, demands.byTask[i].savedWords);
      if (!delays(i)) continue;
      isStarved_ |= !tasks[i].hasJobs();
      threadsPassed_ += tasks[i].priority ? 1 : 0;
      reload_ = std::max(reload_, i < own ? 0 : demands.byTask[i].reload);
    }
  }

  Response bound() const {
    // Far past the deadline, the figure would help no one.
    constexpr std::uint64_t mostPeriods = 64;
    const Task& task = tasks_[own_];
    const std::optional<std::uint64_t> cycles = settle(1, mostPeriods * std::max(task.period, task.deadline));
    Response response = askedWithin(cycles.value_or(task.deadline), 1);
    response.cycles = cycles;
    double tooMuch =
        static_cast<double>(task.deadline) / static_cast<double>(std::max<std::uint64_t>(response.job, 1));
    constexpr int halvings = 32;
    for (int i = 0; i < halvings; ++i) {
      const double factor = (response.growth + tooMuch) / 2;
      (settle(factor, task.deadline) ? response.growth : tooMuch) = factor;
    }
    return response;
  }

 private:
  bool is(std::size_t task, Task::Kind kind) const { return tasks_[task].kind == kind; }

  bool sharesCore(std::size_t other) const {
    return tasks_[other].core == tasks_[own_].core || is(other, Task::Kind::Interrupt) ||
           is(own_, Task::Kind::Interrupt);
  }

  /// Handlers have no order among them, and neither have the tasks of the main loop. A handler that turns the
  /// interrupts on may be left lying on the stack of a thread that any other preempts.
  bool delays(std::size_t other) const {
    if (other == own_ || !sharesCore(other)) return false;
    if (is(own_, Task::Kind::Interrupt) && demands_.byTask[own_].enablesInterrupts)
      return tasks_[other].hasJobs() && !is(other, Task::Kind::MainLoop);
    return other < own_ || (tasks_[other].kind == tasks_[own_].kind && !tasks_[other].priority);
  }

  std::uint64_t switchFor(std::size_t task) const {
    const std::uint64_t words =
        is(task, Task::Kind::Interrupt) ? mostSaved_ : demands_.byTask[task].savedWords;
    return demands_.switches.of(threadsPassed_ + 1, mostSaved_ + words);
  }

  /// A scheduler that starts just before the release may set its timer too late, by its own time.
  void addBlocking(Response& response) const {
    for (std::size_t other = own_ + 1; other < tasks_.size() && !is(own_, Task::Kind::MainLoop); ++other) {
      const std::uint64_t cycles = demands_.byTask[other].blocking.cycles;
      if (sharesCore(other) && !is(other, Task::Kind::Interrupt) && cycles > response.blocking)
        std::tie(response.blocking, response.blocker) = std::pair(cycles, other);
    }
    response.scheduler = demands_.switches.of(tasks_.size(), 2 * mostSaved_);
  }

  Response askedWithin(std::uint64_t window, double factor) const {
    const auto jobOf = [&](std::size_t task) {
      return static_cast<std::uint64_t>(
          std::ceil(static_cast<double>(demands_.byTask[task].job.cycles) * factor));
    };
    const Demand& own = demands_.byTask[own_];
    Response response{.job = jobOf(own_),
                      .collection = demands_.collection,
                      .releases = std::vector<std::uint64_t>(tasks_.size())};
    addBlocking(response);
    // The last call of the scheduler comes after the job, and so stands for the one that releases it.
    const bool isThread = tasks_[own_].priority.has_value();
    const std::uint64_t ownRuns =
        (isThread ? std::max<std::uint64_t>(own.job.yields, 1) : own.job.yields) + window / tick_;
    response.scheduler += ownRuns * switchFor(own_);
    std::uint64_t reload = std::max(own.reload, reload_);
    response.reloads = (ownRuns - (isThread ? 1 : 0)) * reload;

    for (std::size_t other = tasks_.size(); other-- > 0;) {
      if (!delays(other) || !tasks_[other].hasJobs()) continue;
      const Demand& demand = demands_.byTask[other];
      const std::uint64_t early = is(other, Task::Kind::Periodic) ? early_ : 0;
      const std::uint64_t releases = response.releases[other] = (window + early) / tasks_[other].period + 1;
      (is(other, Task::Kind::Interrupt) ? response.interrupts : response.otherJobs) +=
          releases * jobOf(other);
      response.scheduler +=
          releases * (demand.job.yields + (tasks_[other].priority ? 1 : 0)) * switchFor(other);
      // It can preempt any job that is less urgent, and its own calls of the scheduler spoil the cache too.
      const std::uint64_t innerYields =
          demand.job.yields - std::min<std::uint64_t>(demand.job.yields, tasks_[other].priority ? 1 : 0);
      response.reloads += releases * (reload + innerYields * std::max(reload, demand.reload));
      reload = std::max(reload, demand.reload);
    }
    return response;
  }

  /// The least window in which all that is asked for is done, if there is one up to the limit.
  std::optional<std::uint64_t> settle(double factor, std::uint64_t limit) const {
    for (std::uint64_t window = 0; window <= limit && !isStarved_;) {
      const std::uint64_t asked = askedWithin(window, factor).sum();
      if (asked <= window) return window;
      window = asked;
    }
    return std::nullopt;
  }

  std::span<const Task> tasks_;
  const Demands& demands_;
  std::size_t own_;
  std::uint64_t early_ = 0;
  std::uint64_t tick_ = UINT64_MAX;
  std::uint64_t mostSaved_ = 0;
  std::uint64_t reload_ = 0;  ///< The most of the tasks that delay it without being more urgent.
  std::size_t threadsPassed_ = 0;
  bool isStarved_ = false;
};

}  // namespace

std::vector<Response> boundResponses(const Target& target, std::span<const Task> tasks,
                                     const Demands& demands) {
  std::vector<Response> responses(tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (tasks[i].hasJobs()) responses[i] = ResponseOfTask(target, tasks, demands, i).bound();
  }
  return responses;
}

}  // namespace jopt
