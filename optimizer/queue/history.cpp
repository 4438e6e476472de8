#include "optimizer/queue/history.h"

#include <algorithm>
#include <utility>

#include "classfile/store.h"
#include "optimizer/program/shrink.h"
#include "support/error.h"
#include "targets/linker/linker.h"
#include "wcet/wcet.h"

namespace jopt {

History::History(Program& program, const Context& context, const OptimizerOptions& options,
                 MethodTable& table, Steering& steering, DecisionLog& log, const OptimizerResult& input)
    : program_(program),
      context_(context),
      options_(options),
      table_(table),
      steering_(steering),
      log_(log),
      stack_(context, options.stackReserve),
      sizeLimit_(input.sizeLimit) {
  confirm(input.sizeBefore, input.before);
}

void History::install(MethodId method, const std::shared_ptr<const Version>& version) {
  table_.replace(method, version);
  steering_.noteChange(method);
  isSizeMeasured_ = false;
}

void History::take(Step step) {
  install(step.method, step.after);
  replacedBytes_ += step.before->price.bytes;
  steps_.push_back(std::move(step));
}

void History::revoke(const Step& step, const std::string& reason) {
  if (step.decision) log_.revoke(*step.decision, reason);
}

void History::undoLastStep() {
  install(steps_.back().method, steps_.back().before);
  steps_.pop_back();
}

std::optional<std::vector<EntryBound>> History::analyse() const {
  try {
    return context_.calls.usage().entries.empty() ? std::vector<EntryBound>()
                                                  : boundEntries(context_.target, context_.updated());
  } catch (const NoBound&) {
    return std::nullopt;
  } catch (const BadInput&) {
    // The input's facts were accepted, but a copy of a loop that never runs can contradict them.
    return std::nullopt;
  }
}

void History::confirm(std::uint64_t size, const std::vector<EntryBound>& entries) {
  Confirmation& confirmation = confirmations_.emplace_back(Confirmation{steps_.size(), {size}});
  for (const EntryBound& entry : entries) {
    confirmation.point.bounds.push_back(entry.bound);
    confirmation.delays.push_back(entry.latestEnd() - entry.bound);
  }
}

bool History::acceptBounds() {
  const std::optional<std::vector<EntryBound>> found = analyse();
  if (found) confirm(size(), *found);
  return found.has_value();
}

bool History::tryBounds() {
  const std::optional<std::vector<EntryBound>> found = analyse();
  if (!found) return false;
  for (std::size_t i = 0; i < found->size(); ++i) {
    const EntryBound& entry = (*found)[i];
    if (options_.objective == Objective::Worst && entry.bound > bounds()[i]) return false;
    const auto deadline = options_.deadlines.find(context_.calls.usage().entries[i]);
    if (deadline != options_.deadlines.end() && entry.latestEnd() > std::max(latestEnd(i), deadline->second))
      return false;
  }
  confirm(size(), *found);
  return true;
}

std::set<MethodId> History::confirmBounds() {
  std::set<MethodId> reverted;
  if (hasUnconfirmedSteps() && !tryBounds()) findCulprits(reverted);
  return reverted;
}

/// The unconfirmed steps do not hold together, so each half is tried in turn. A step that built on a revoked
/// one goes too, but may be taken again.
void History::findCulprits(std::set<MethodId>& reverted) {
  const std::vector<Step> failed(steps_.begin() + static_cast<std::ptrdiff_t>(confirmations_.back().steps),
                                 steps_.end());
  while (hasUnconfirmedSteps()) undoLastStep();
  if (failed.size() == 1) {
    revoke(failed.front(), "the analysis finds a higher bound with it");
    banned_.insert(failed.front().key);
    reverted.insert(failed.front().method);
    return;
  }
  const std::size_t half = failed.size() / 2;
  for (const std::span<const Step> part : {std::span(failed).first(half), std::span(failed).subspan(half)}) {
    for (const Step& step : part) {
      if (table_.version(step.method) == step.before) {
        take(step);
      } else {
        revoke(step, "it built on a step that was taken back");
      }
    }
    if (hasUnconfirmedSteps() && !tryBounds()) findCulprits(reverted);
  }
}

void History::measureSize() {
  if (std::exchange(isSizeMeasured_, true)) return;
  Program written = program_;
  removeUnreachable(written, context_.target.semantics(), context_.calls.usage());
  sizeError_ = static_cast<std::int64_t>(writtenCodeSize(written)) - table_.bytes();
  if (!options_.maxImageBytes) return;
  imageBytes_ = 4 * imageWords(written, context_.target, context_.calls.usage());
  sizeAtImage_ = size();
}

std::int64_t History::room() const {
  const std::int64_t forCode =
      static_cast<std::int64_t>(std::min<std::uint64_t>(sizeLimit_, INT32_MAX)) - size();
  if (!options_.maxImageBytes) return forCode;
  const auto forImage =
      static_cast<std::int64_t>(std::min<std::uint64_t>(*options_.maxImageBytes, INT32_MAX)) -
      static_cast<std::int64_t>(imageBytes_);
  return std::min(forCode, forImage - (size() - sizeAtImage_));
}

void History::confirmSize() {
  for (measureSize(); room() < 0 && steps_.size() > kept_; measureSize()) {
    for (; room() < 0 && steps_.size() > kept_; undoLastStep()) {
      revoke(steps_.back(), "it does not fit into the size limit");
      banned_.insert(steps_.back().key);
    }
    // The steps that are left may have been confirmed only together with those that went.
    while (confirmations_.back().steps > steps_.size()) confirmations_.pop_back();
    confirmBounds();
  }
}

void History::keepSteps() {
  ensure(!hasUnconfirmedSteps(), "only confirmed steps are final");
  for (; kept_ < steps_.size(); ++kept_) steps_[kept_] = {};
  replacedBytes_ = 0;
}

/// In proportion to the program, since keeping steps means analysing all of it.
bool History::isLong() const {
  return replacedBytes_ > 40'000 + table_.bytes();
}

void History::keepStepsThatFit() {
  measureSize();
  if (room() >= 0) keepSteps();
  replacedBytes_ = 0;
}

std::vector<CurvePoint> History::curve() const {
  std::vector<CurvePoint> points(confirmations_.size());
  std::ranges::transform(confirmations_, points.begin(), &Confirmation::point);
  return points;
}

}  // namespace jopt
