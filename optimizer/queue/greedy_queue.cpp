#include "optimizer/queue/greedy_queue.h"

#include <algorithm>
#include <utility>

#include "classfile/verify/verifier.h"
#include "ir/ssa/frequency.h"
#include "optimizer/queue/helpers.h"
#include "support/parallel.h"

namespace jopt {
namespace {

constexpr std::int64_t partsOfCycle = 256;
/// Less than this is the noise of the estimates.
constexpr std::int64_t leastGain = partsOfCycle / 4;
constexpr unsigned longMethodBytes = 512;

std::int64_t toParts(double cycles) {
  return static_cast<std::int64_t>(std::clamp(cycles * partsOfCycle, -1e18, 1e18));
}

DecisionLog::Key keyOf(MethodId method, std::string_view kind, const Candidate& candidate) {
  DecisionLog::Key key{method, kind, candidate.subject};
  for (Origin frame = candidate.origin; frame.known(); frame = frame.caller())
    key.lines.emplace_back(frame.file(), frame.line());
  return key;
}

}  // namespace

GreedyQueue::GreedyQueue(Program& program, Context& context, const OptimizerOptions& options,
                         MethodTable& table, Steering& steering, History& history, DecisionLog& log)
    : program_(program),
      context_(context),
      options_(options),
      table_(table),
      steering_(steering),
      history_(history),
      log_(log),
      trials_(table) {}

/// Entries that add no bytes go first, by their gain. Ratios are compared by cross-multiplying.
///
/// Inlining into a long method waits: it counts with half its gain, or goes last among those that add no
/// bytes. Much of that gain is often to be had in the callee, where trials are far cheaper.
bool GreedyQueue::comesAfter(const Entry& a, const Entry& b) {
  if ((a.score.bytes > 0) != (b.score.bytes > 0)) return a.score.bytes > 0;
  if (a.score.bytes <= 0 && a.score.inlinesIntoLongMethod != b.score.inlinesIntoLongMethod)
    return a.score.inlinesIntoLongMethod;
  __extension__ using Wide = __int128;
  const auto priceOf = [](const Score& score) {
    return std::max<std::int64_t>(score.bytes, 1) * (score.inlinesIntoLongMethod ? 2 : 1);
  };
  const Wide left = Wide{a.score.gain} * priceOf(b.score);
  const Wide right = Wide{b.score.gain} * priceOf(a.score);
  return left != right ? left < right : a.serial > b.serial;
}

void GreedyQueue::push(Entry entry) {
  heap_.push_back(std::move(entry));
  std::ranges::push_heap(heap_, comesAfter);
}

GreedyQueue::Entry GreedyQueue::pop() {
  std::ranges::pop_heap(heap_, comesAfter);
  Entry top = std::move(heap_.back());
  heap_.pop_back();
  return top;
}

bool GreedyQueue::isStale(const Entry& entry) const {
  return entry.base.lock() != table_.version(entry.key.method) || !table_.isLive(entry.key.method);
}

bool GreedyQueue::copiedOldCode(const DecisionLog::Key& key) const {
  const auto copied = copied_.find(key);
  return copied != copied_.end() && std::ranges::any_of(copied->second, [&](const auto& callee) {
           return callee.second.lock() != table_.version(callee.first);
         });
}

/// Each step leaves the other entries of its method stale, and most of those would not reach the top for
/// long.
void GreedyQueue::sweepHeap() {
  if (heap_.size() < 1024 + heapAfterSweep_ * 3 / 2) return;
  std::erase_if(heap_, [&](const Entry& entry) { return isStale(entry); });
  std::ranges::make_heap(heap_, comesAfter);
  heapAfterSweep_ = heap_.size();
}

/// Both the number of candidates and the cost of a trial grow with a method, so the nodes tried for each
/// method are limited: to 10,000 for the average time on a JVM, where gains are guesses, and else to 200,000.
/// The bound of firmware is worth any number of trials, and its methods are short.
bool GreedyQueue::hasHadItsTrials(MethodId id) const {
  if (options_.objective == Objective::Worst && context_.target.traits().timingIsExact) return false;
  const bool isGuessed = options_.objective == Objective::Average && !context_.target.traits().timingIsExact;
  const auto tried = nodesTried_.find(id);
  return tried != nodesTried_.end() && tried->second > (isGuessed ? 10'000U : 200'000U);
}

std::size_t GreedyQueue::runRound(const Room& room) {
  ++round_;
  heapAfterSweep_ = 0;
  const std::size_t stepsBefore = steps_;
  std::vector<std::vector<Entry>> proposals(table_.size());
  parallelFor(table_.size(), [&](std::size_t id) { proposals[id] = propose(id); });
  for (std::vector<Entry>& entries : proposals) enqueue(std::move(entries));

  while (!heap_.empty()) {
    if (options_.onProgress) options_.onProgress("optimizing", serial_ - heap_.size(), serial_);
    if (isStale(heap_.front())) {
      pop();
    } else if (heap_.front().trial.expired()) {
      tryTop(room());
    } else if (heap_.front().scoredAtStep != steps_) {
      score(pop());
    } else {
      const std::int64_t available = room();
      take(pop(), available);
    }
  }
  return steps_ - stepsBefore;
}

std::vector<GreedyQueue::Entry> GreedyQueue::propose(MethodId id) const {
  std::vector<Entry> entries;
  const double weight = steering_.weightOf(id);
  if (!table_.isLive(id) || weight <= 0 || !table_.version(id)->function) return entries;
  if (hasHadItsTrials(id)) return entries;
  const ssa::Function& function = *table_.version(id)->function;
  const ssa::ControlFlow flow(function);
  const std::vector<double> frequencies = blockFrequencies(function, flow);
  const MethodView view{context_,
                        table_,
                        function,
                        flow,
                        frequencies,
                        table_.version(id)->isTuned,
                        table_.version(id)->price.paths.has_value()};

  std::map<DecisionLog::Key, unsigned> namesakes;
  for (const CandidateKind& kind : candidateKinds()) {
    if (!context_.isEnabled(kind.name)) continue;
    std::vector<Candidate> candidates;
    kind.propose(view, candidates);
    for (Candidate& candidate : candidates) {
      DecisionLog::Key key = keyOf(id, kind.name, candidate);
      key.ordinal = namesakes[key]++;
      const Score guess{toParts(weight * candidate.cycles), candidate.bytes};
      entries.push_back({std::move(key), std::move(candidate), table_.version(id), guess});
    }
  }
  return entries;
}

/// What failed in this round is not tried again in it, though its method has changed.
void GreedyQueue::enqueue(std::vector<Entry> entries) {
  for (Entry& entry : entries) {
    if (history_.isBanned(entry.key)) continue;
    if (!entry.candidate.refusal.empty()) {
      decide(entry, false, entry.candidate.refusal);
      continue;
    }
    if (const auto memory = memories_.find(entry.key); memory != memories_.end()) {
      const Memory& last = memory->second;
      const bool isSameCode =
          last.base.lock() == table_.version(entry.key.method) && !copiedOldCode(entry.key);
      // Scoring a trial again is cheap. Making it again is not, and a loss seldom turns into a gain.
      const bool staysLoser = !last.mayGainLater || (last.trial.expired() && last.score.gain < 0);
      if (last.score.gain < leastGain && (last.round == round_ || (isSameCode && staysLoser))) continue;
      if (last.score.gain >= leastGain) entry.score = last.score;
      if (isSameCode) entry.trial = last.trial;
      entry.wasTried = isSameCode && last.mayGainLater;
    }
    if (entry.score.gain < leastGain) {
      decide(entry, false, "it would run too rarely to pay");
      continue;
    }
    entry.serial = serial_++;
    entry.scoredAtStep = SIZE_MAX;
    push(std::move(entry));
  }
}

/// Tries the top entry, and in parallel the next ones, as long as they are of other methods.
void GreedyQueue::tryTop(std::int64_t room) {
  constexpr std::size_t largestBatch = 32;
  std::vector<Entry> batch;
  while (!heap_.empty() && batch.size() < largestBatch &&
         (isStale(heap_.front()) || heap_.front().trial.expired())) {
    const MethodId method = heap_.front().key.method;
    if (std::ranges::any_of(batch, [&](const Entry& entry) { return entry.key.method == method; })) break;
    Entry entry = pop();
    if (isStale(entry)) continue;
    if (entry.score.bytes > room) {
      decide(entry, false, "it does not fit into the size limit");
    } else if (!entry.wasTried && hasHadItsTrials(method)) {
      decide(entry, false, "the method has had its share of trials");
    } else {
      if (!std::exchange(entry.wasTried, true))
        nodesTried_[method] += table_.version(method)->function->nodes.size();
      batch.push_back(std::move(entry));
    }
  }
  trials_.trim();
  std::vector<std::function<void(Rewrite&)>> rewrites;
  rewrites.reserve(batch.size());
  for (const Entry& entry : batch)
    rewrites.push_back(
        provideHelper(program_, context_, table_, steering_, entry.key.method, entry.candidate));
  std::vector<TrialOutcome> outcomes(batch.size());
  parallelFor(batch.size(), [&](std::size_t i) {
    outcomes[i] = tryCandidate(context_, table_, steering_, batch[i].key.method, rewrites[i], Aim::Speed);
  });
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (const auto* refusal = std::get_if<std::string>(&outcomes[i])) {
      memories_[batch[i].key] = {{}, batch[i].base, {}, round_};
      decide(batch[i], false, *refusal);
      continue;
    }
    copied_.erase(batch[i].key);
    for (const auto& [callee, calls] : std::get<Trial>(outcomes[i]).absorbed) {
      const MethodId id = *table_.idOf(*callee);
      if (!table_.isSplitOffPart(id)) copied_[batch[i].key].emplace_back(id, table_.version(id));
    }
    batch[i].trial = trials_.keep(batch[i].key.method, std::get<Trial>(std::move(outcomes[i])));
    score(std::move(batch[i]));
  }
}

void GreedyQueue::score(Entry entry) {
  const MethodId id = entry.key.method;
  const std::shared_ptr<const Trial> trial = entry.trial.lock();
  entry.score = {toParts(steering_.gainOf(id, *trial)), table_.growthWith(id, trial->version),
                 !trial->absorbed.empty() && trial->version->price.bytes > longMethodBytes};
  entry.scoredAtStep = steps_;
  // Only the worst path moves, and can make a gain of what was none.
  const bool mayGainLater = options_.objective == Objective::Worst;
  memories_[entry.key] = {entry.score, entry.base, mayGainLater ? entry.trial : std::weak_ptr<const Trial>(),
                          round_, mayGainLater};
  if (entry.score.gain >= leastGain) return push(std::move(entry));
  decide(entry, false, mayGainLater ? "it does not shorten the worst path" : "it does not save time");
}

void GreedyQueue::take(const Entry& entry, std::int64_t room) {
  const MethodId id = entry.key.method;
  const Trial trial = *entry.trial.lock();
  std::string refusal;
  if (entry.score.bytes > std::max<std::int64_t>(room, 0)) {
    refusal = "it does not fit into the size limit";
  } else if (const std::optional<VerifyFailure> failure =
                 verify(program_, table_.method(id), *trial.version->code)) {
    refusal = "the result would not verify: " + failure->reason;
  } else if (!history_.reserveStack(id, *trial.version)) {
    refusal =
        context_.calls.usage().isClosed() || options_.stackReserve
            ? "the stack might overflow"
            : "the stack might overflow below callers that jopt cannot see; give --main or --stack-reserve";
  }
  if (!refusal.empty()) {
    memories_[entry.key].score = {};
    decide(entry, false, std::move(refusal));
    return;
  }

  widen(program_, trial.access);
  trials_.noteTaken(trial);
  for (const auto& [method, calls] : trial.absorbed) absorbed_[&table_.method(id)].push_back(method);
  memories_.erase(entry.key);
  copied_.erase(entry.key);
  ++steps_;
  const std::size_t decision = decide(
      entry, true, entry.score.bytes > 0 ? "it gains most for its bytes" : "it gains and adds no bytes");
  history_.take({id, table_.version(id), trial.version, entry.key, decision});
  enqueue(propose(id));
  sweepHeap();
  const bool reshapes = entry.candidate.mayHideBounds && !history_.bounds().empty();
  if (reshapes) ++reshapingsUnchecked_;
  if (history_.isLong()) {
    confirm();
    history_.keepStepsThatFit();
  } else if (reshapes && isBatchFull()) {
    confirm();
  }
}

/// A step that is confirmed alone cannot hide its loss behind the gains of others, but each confirmation
/// analyses the whole program. So batches grow with the steps so far, and sooner in a large program. Up to
/// 16 KB of code, the first 16 steps are confirmed alone, and a million take about 40 batches.
bool GreedyQueue::isBatchFull() const {
  const auto kilobytes = static_cast<std::size_t>(table_.bytes() / 1024);
  return reshapingsUnchecked_ > reshapingsChecked_ * std::max(reshapingsChecked_, kilobytes) / 256;
}

void GreedyQueue::confirm() {
  reshapingsChecked_ += std::exchange(reshapingsUnchecked_, 0);
  const std::set<MethodId> reverted = history_.confirmBounds();
  if (reverted.empty()) return;
  std::erase_if(heap_, [&](const Entry& entry) { return reverted.contains(entry.key.method); });
  std::ranges::make_heap(heap_, comesAfter);
  for (const MethodId id : reverted) enqueue(propose(id));
  steps_ += reverted.size();
}

std::size_t GreedyQueue::decide(const Entry& entry, bool applied, std::string reason) {
  return log_.record(entry.key, {std::string(entry.key.kind), table_.method(entry.key.method).ref(),
                                 entry.candidate.origin, entry.candidate.subject, applied, std::move(reason),
                                 (entry.score.gain + partsOfCycle / 2) / partsOfCycle, entry.score.bytes});
}

}  // namespace jopt
