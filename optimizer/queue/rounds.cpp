#include "optimizer/queue/rounds.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/names.h"
#include "optimizer/goals/worst_case.h"
#include "optimizer/queue/first_versions.h"
#include "optimizer/queue/greedy_queue.h"
#include "support/error.h"

namespace jopt {
namespace {

class Rounds {
 public:
  Rounds(Program& program, Context& context, const OptimizerOptions& options,
         const std::vector<EntryBound>& bounds, const RunsByMethod& runs, OptimizerResult& result)
      : context_(context),
        options_(options),
        result_(result),
        table_(program, context, firstVersions(context, options, bounds, runs, log_, result)),
        steering_(makeSteering(bounds, runs)),
        history_(program, context, options, table_, *steering_, log_, result),
        queue_(program, context, options, table_, *steering_, history_, log_) {}

  Absorptions run() {
    steering_->refresh();
    shrinkMethods(context_, table_, *steering_, history_, log_, false);
    settle();
    if (history_.room() < 0) reachSizeLimit();
    spendBytes([&] { return roomForNextStep(); });
    table_.removeDeadHelpers();
    result_.decisions = log_.take();
    result_.curve = history_.curve();
    return queue_.absorbed();
  }

 private:
  /// A cycle of an entry is worth one over its deadline, or else over its first bound. Worths are scaled so
  /// that the least is 1: with bounds of 100 and 400 cycles they are 4 and 1.
  std::unique_ptr<Steering> makeSteering(const std::vector<EntryBound>& bounds, const RunsByMethod& runs) {
    if (options_.objective == Objective::Average) return steerForAverage(table_, runs);
    std::vector<std::pair<MethodId, double>> entries;
    double largest = 1;
    for (const EntryBound& entry : bounds) {
      const auto deadline = options_.deadlines.find(entry.method);
      const auto worth = options_.worths.find(entry.method);
      const double scale =
          worth != options_.worths.end()
              ? 1 / worth->second
              : static_cast<double>(std::max<std::uint64_t>(
                    deadline == options_.deadlines.end() ? entry.bound : deadline->second, 1));
      const std::optional<MethodId> id = table_.idOf(*context_.program.resolveMethod(entry.method));
      if (!id) throw BadInput(fmt::format("the entry {} has no code to optimize", displayName(entry.method)));
      entries.emplace_back(*id, 1 / scale);
      largest = std::max(largest, scale);
    }
    for (auto& [id, worth] : entries) worth *= largest;
    auto steering = std::make_unique<WorstCaseSteering>(table_, context_, std::move(entries));
    worstCase_ = steering.get();
    return steering;
  }

  /// Confirms the steps so far, and makes them final.
  void settle() {
    history_.confirmBounds();
    history_.keepSteps();
    history_.confirmSize();
  }

  /// Nothing here depends on the limit, so the size that a failure names is one that a run can reach.
  void reachSizeLimit() {
    while (queue_.runRound([] { return 0; }) > 0 && ++rounds_ < mostRounds) settle();
    settle();
    if (history_.room() >= 0) return;
    shrinkMethods(context_, table_, *steering_, history_, log_, true);
    if (!history_.acceptBounds()) history_.confirmBounds();
    settle();
    if (history_.size() > static_cast<std::int64_t>(result_.sizeLimit)) {
      throw DemandNotMet(fmt::format(
          "the code does not fit into {} bytes; the smallest size that jopt can reach is {} bytes",
          result_.sizeLimit, history_.size()));
    }
    if (history_.room() < 0) {
      throw DemandNotMet(fmt::format(
          "the image does not fit into {} bytes; the smallest size that jopt can reach is {} bytes",
          *options_.maxImageBytes, history_.imageBytes()));
    }
  }

  /// Gains rise when the worst path moves, which the queue does not see. So it starts again until nothing is
  /// taken.
  void spendBytes(const GreedyQueue::Room& room) {
    for (unsigned round = 0; round < (worstCase_ ? mostRounds : 1); ++round) {
      steering_->refresh();
      if (queue_.runRound(room) == 0) break;
      history_.confirmBounds();
      if (history_.room() < static_cast<std::int64_t>(result_.sizeLimit / 16)) history_.confirmSize();
    }
    history_.confirmSize();
  }

  std::int64_t roomForNextStep() { return meetsDeadlines() ? 0 : history_.room(); }

  /// An entry that meets its deadline is worth no more bytes. The analysis is asked once the estimate comes
  /// near.
  bool meetsDeadlines() {
    if (!worstCase_ || options_.deadlines.empty()) return false;
    const std::vector<MemberRef>& entries = context_.calls.usage().entries;
    estimatesWhenConfirmed_.resize(entries.size());
    isMet_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto deadline = options_.deadlines.find(entries[i]);
      if (isMet_[i] || deadline == options_.deadlines.end()) continue;
      if (!history_.hasUnconfirmedSteps()) estimatesWhenConfirmed_[i] = worstCase_->estimate(i);
      const double expected = static_cast<double>(history_.bounds()[i]) * worstCase_->estimate(i) /
                              std::max(estimatesWhenConfirmed_[i], 1.0);
      if (expected < 1.1 * static_cast<double>(deadline->second)) history_.confirmBounds();
      isMet_[i] = history_.latestEnd(i) <= deadline->second;
      if (isMet_[i] && !std::ranges::all_of(isMet_, std::identity())) worstCase_->setWorth(i, 0);
    }
    return std::ranges::all_of(isMet_, std::identity());
  }

  static constexpr unsigned mostRounds = 5;

  const Context& context_;
  const OptimizerOptions& options_;
  OptimizerResult& result_;
  DecisionLog log_;
  MethodTable table_;
  WorstCaseSteering* worstCase_ = nullptr;
  std::unique_ptr<Steering> steering_;
  History history_;
  GreedyQueue queue_;
  unsigned rounds_ = 0;
  std::vector<double> estimatesWhenConfirmed_;
  std::vector<bool> isMet_;
};

}  // namespace

Absorptions runRounds(Program& program, Context& context, const OptimizerOptions& options,
                      const std::vector<EntryBound>& bounds, const RunsByMethod& runs,
                      OptimizerResult& result) {
  return Rounds(program, context, options, bounds, runs, result).run();
}

}  // namespace jopt
