// An input is kept if it takes longer than any before, runs some instruction more often in one call, or shows
// a new small value of a field. The first two are as in PerfFuzz (Lemieux et al., 2018).

#include "witness/witness.h"

#include <fmt/core.h>

#include <deque>

#include "support/error.h"
#include "wcet/checks/run_checker.h"
#include "witness/trial_environment.h"
#include "witness/turn_solver.h"

namespace jopt {
namespace {

std::vector<std::int64_t> constantsIn(std::span<const EntryBound> bounds) {
  std::set<std::int64_t> constants;
  for (const EntryBound& bound : bounds) {
    for (const MethodTiming& method : bound.methods) {
      for (const Instruction& instruction : method.code->instructions) {
        const Range pushed =
            isPush(instruction.opcode) ? ValueInfo::of(instruction.constant()).range : Range();
        if (pushed.constant()) constants.insert(pushed.low);
        if (!isSwitch(instruction.opcode)) continue;
        for (const SwitchCase& option : instruction.cases()) constants.insert(option.key);
      }
    }
  }
  return {constants.begin(), constants.end()};
}

class Search {
 public:
  Search(const Target& target, const Analyses& analyses, std::span<const EntryBound> bounds,
         std::span<const Method* const> entries, const WitnessOptions& options, TrialEnvironment::SetUp setUp)
      : target_(target),
        analyses_(analyses),
        bounds_(bounds),
        options_(options),
        domains_(analyses.calls.program()),
        mutator_(domains_, entries, constantsIn(bounds), options.seed),
        environment_(analyses, entries, domains_, mutator_, needsDirectCalls(analyses.calls, entries), setUp),
        solver_(static_cast<std::int64_t>(options.budget / 10)) {
    environment_.onExplore = [this](const Environment::Trial& trial) { explore(trial); };
  }

  TrialEnvironment& environment() { return environment_; }
  bool hasFound() const { return !best_.calls.empty(); }
  Witness result() {
    Witness witness{best_, {}, findings_, endless_};
    bestCounts_.resize(bounds_.size());
    for (std::size_t i = 0; i < bounds_.size(); ++i) witness.entries.push_back({{}, partingsOf(i)});
    return witness;
  }

 private:
  using Outcome = TrialEnvironment::Outcome;

  void explore(const Environment::Trial& trial) {
    constexpr std::size_t callsOfProgram = 500;
    constexpr unsigned firstTries = 200;
    trial_ = &trial;
    if (!environment_.callsDirectly()) attempt({}, callsOfProgram);
    for (unsigned tries = 0; tries < firstTries && work_ < options_.budget && (tries < 8 || corpus_.empty());
         ++tries)
      attempt({{mutator_.newCall()}});
    // It gives up once half of its work has brought nothing.
    while (!corpus_.empty() && !endless_ &&
           work_ < std::min(options_.budget, 2 * workAtLastGain_ + options_.budget / 10) &&
           bestScore_ < static_cast<double>(bounds_.size())) {
      if (options_.onProgress) options_.onProgress("Searching", work_ * 100 / options_.budget, 100);
      if (!unsolved_.empty()) solve();
      for (unsigned round = 0; round < 32 && work_ < options_.budget; ++round) {
        Inputs inputs = mutator_.below(2) == 0 ? best_ : pick();
        mutator_.mutate(inputs, pick(), environment_.readsOfSetUp());
        attempt(std::move(inputs));
      }
    }
  }

  const Inputs& pick() {
    constexpr std::size_t recent = 16;
    return corpus_[corpus_.size() - 1 -
                   mutator_.below(mutator_.below(2) == 0 ? corpus_.size()
                                                         : std::min(corpus_.size(), recent))];
  }

  /// The program may take its time between two calls.
  std::uint64_t cyclesFor(std::size_t calls) const {
    const std::uint64_t longest = std::ranges::max(bounds_, {}, &EntryBound::bound).bound;
    return std::min<std::uint64_t>(std::min<std::uint64_t>(longest, INT32_MAX) * 4 * calls +
                                       (environment_.callsDirectly() ? 100'000 : target_.clockHertz()),
                                   RunOptions().maxCycles / 2);
  }

  /// One more call shows the branches that lead on from the state in which the inputs end.
  void solve() {
    Inputs inputs = corpus_[unsolved_.back()];
    unsolved_.pop_back();
    inputs.calls.push_back(mutator_.newCall());
    PathRecorder path;
    const std::size_t calls = inputs.calls.size();
    constexpr std::uint64_t slowdown = 8;
    work_ += slowdown * environment_.run(*trial_, std::move(inputs), calls, cyclesFor(calls), nullptr, &path);
    const auto wasReached = [&](const Method& method, InstructionIndex index) {
      return mostAt(environment_.placeOf(method, index)) != 0;
    };
    for (Inputs& way : solver_.otherWays(path, Inputs(environment_.used()), wasReached))
      attempt(std::move(way));
  }

  std::uint32_t mostAt(std::uint32_t place) const { return place < most_.size() ? most_[place] : 0; }

  bool isNovel(const Outcome& outcome) const {
    return std::ranges::any_of(outcome.counts,
                               [&](const auto& count) { return count.second > mostAt(count.first); }) ||
           std::ranges::any_of(outcome.states, [&](std::uint32_t state) { return !states_.contains(state); });
  }

  /// The inputs of the last run, up to the end of this call.
  Inputs usedUpTo(std::size_t call) const {
    Inputs inputs = environment_.used();
    const std::vector<std::size_t>& reads = environment_.outcomes()[call].readsAtEnd;
    inputs.calls.resize(call + 1);
    inputs.readings.resize(reads.size());
    for (std::size_t i = 0; i < reads.size(); ++i) inputs.readings[i].values.resize(reads[i]);
    return inputs;
  }

  void attempt(Inputs inputs, std::size_t calls = 0) {
    if (endless_) return;
    calls = std::max(calls, inputs.calls.size());
    work_ += environment_.run(*trial_, std::move(inputs), calls, cyclesFor(calls));
    if (noteEndlessCall() || environment_.outcomes().empty() ||
        !(std::ranges::any_of(environment_.outcomes(), [&](const Outcome& each) { return isNovel(each); }) ||
          longestCalls().second > bestScore_))
      return;

    const std::vector<MemberRef>& entries = analyses_.calls.usage().entries;
    RunChecker checker(analyses_.calls.program(), target_, entries, bounds_);
    calls = environment_.outcomes().size();
    work_ += environment_.run(*trial_, usedUpTo(calls - 1), calls, cyclesFor(calls), &checker);
    if (checker.brokeRange()) return;
    if (findings_.empty() || longestCalls().second > bestScore_) {
      const std::vector<std::string> broken = checker.violations({});
      if (!broken.empty()) findings_ = {broken.begin(), broken.end()};
    }
    keep();
  }

  /// The runtime takes its time to report a fault, which no bound covers; but that breaks no flow fact.
  bool noteEndlessCall() {
    const auto [entry, cycles] = environment_.unfinished();
    if (entry == nullptr ||
        cycles <= 2 * std::ranges::find(bounds_, entry->ref(), &EntryBound::method)->bound)
      return false;
    Inputs inputs = environment_.used();
    RunChecker checker(analyses_.calls.program(), target_, analyses_.calls.usage().entries, bounds_);
    work_ += environment_.run(*trial_, inputs, inputs.calls.size(), cyclesFor(inputs.calls.size()), &checker);
    const std::vector<std::string> broken = checker.violations({});
    if (checker.brokeRange() || broken.empty()) return true;
    findings_ = {broken.begin(), broken.end()};
    best_ = std::move(inputs);
    endless_ = entry->ref();
    return true;
  }

  /// By entry, its longest call in the last run; and the sum of their shares of the bounds.
  std::pair<std::vector<const Outcome*>, double> longestCalls() const {
    std::vector<const Outcome*> longest(bounds_.size());
    for (const Outcome& outcome : environment_.outcomes()) {
      if (longest[outcome.entry] == nullptr || outcome.cycles > longest[outcome.entry]->cycles)
        longest[outcome.entry] = &outcome;
    }
    double score = 0;
    for (std::size_t i = 0; i < longest.size(); ++i)
      score += longest[i] != nullptr
                   ? static_cast<double>(longest[i]->cycles) / static_cast<double>(bounds_[i].bound)
                   : 0;
    return {longest, score};
  }

  void keep() {
    const std::vector<Outcome>& outcomes = environment_.outcomes();
    const auto add = [&](std::size_t call) {
      unsolved_.push_back(corpus_.size());
      corpus_.push_back(usedUpTo(call));
      workAtLastGain_ = work_;
    };
    most_.resize(environment_.places());
    for (std::size_t call = 0; call < outcomes.size(); ++call) {
      if (!isNovel(outcomes[call])) continue;
      for (const auto& [place, count] : outcomes[call].counts) most_[place] = std::max(most_[place], count);
      states_.insert(outcomes[call].states.begin(), outcomes[call].states.end());
      add(call);
    }
    const auto [longest, score] = longestCalls();
    if (score <= bestScore_) return;
    bestScore_ = score;
    add(std::ranges::max(longest) - outcomes.data());
    best_ = corpus_.back();
    bestCounts_.assign(bounds_.size(), {});
    for (std::size_t i = 0; i < longest.size(); ++i) {
      if (longest[i] != nullptr) bestCounts_[i] = {longest[i]->counts.begin(), longest[i]->counts.end()};
    }
  }

  std::vector<Parting> partingsOf(std::size_t entry) {
    std::vector<Parting> partings;
    for (const MethodTiming& timing : bounds_[entry].methods) {
      const Method& method = *analyses_.calls.program().resolveMethod(timing.method);
      for (InstructionIndex at = 0; at < timing.counts.size(); ++at) {
        const std::uint32_t place = environment_.placeOf(method, at);
        const std::uint64_t seen = bestCounts_[entry][place];
        const Origin origin = method.code->instructions[at].origin;
        if (seen >= timing.counts[at] || !origin.known()) continue;
        auto parting = std::ranges::find(partings, origin, &Parting::origin);
        if (parting == partings.end())
          parting = partings.insert(parting, {origin, timing.counts[at], seen, 0, mostAt(place) != 0,
                                              solver_.hasRefuted(method, at)});
        parting->cycles += timing.cycles[at] / timing.counts[at] * (timing.counts[at] - seen);
      }
    }
    std::ranges::stable_sort(partings, std::greater(), &Parting::cycles);
    return partings;
  }

  const Target& target_;
  const Analyses& analyses_;
  std::span<const EntryBound> bounds_;
  const WitnessOptions& options_;
  Domains domains_;
  Mutator mutator_;
  TrialEnvironment environment_;
  TurnSolver solver_;
  const Environment::Trial* trial_ = nullptr;

  std::deque<Inputs> corpus_;
  std::vector<std::size_t> unsolved_;
  std::vector<std::uint32_t> most_;  ///< By place, in one call.
  std::unordered_set<std::uint32_t> states_;
  Inputs best_;
  double bestScore_ = 0;
  std::vector<std::map<std::uint32_t, std::uint32_t>> bestCounts_;  ///< By entry and place.
  std::set<std::string> findings_;
  std::optional<MemberRef> endless_;
  std::uint64_t work_ = 0;
  std::uint64_t workAtLastGain_ = 0;
};

}  // namespace

bool needsDirectCalls(const CallGraph& calls, std::span<const Method* const> methods) {
  const auto isCalled = [&](const Method* method) {
    return method->name == "main" || std::ranges::any_of(calls.callers(*method), [&](const Method* caller) {
             return std::ranges::count(methods, caller) == 0;
           });
  };
  return !calls.usage().isClosed() || std::ranges::none_of(methods, isCalled);
}

Witness findWitness(const Image& image, const Target& target, const Analyses& analyses,
                    std::span<const EntryBound> bounds, const WitnessOptions& options) {
  constexpr std::uint64_t secondsOfSetUp = 3;
  RunOptions run{.maxCycles = secondsOfSetUp * target.clockHertz()};
  for (const EntryBound& bound : bounds)
    run.measured.push_back(analyses.calls.program().resolveMethod(bound.method));
  const bool isDirect = needsDirectCalls(analyses.calls, run.measured);
  if (options.setUp != nullptr) run.calls.push_back({options.setUp});
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    if (bounds[i].isOfJob)
      throw BadInput(
          fmt::format("{} never returns; name the method that does its job", displayName(bounds[i].method)));
    if (isDirect) checkDirectCall(*run.measured[i]);
  }

  std::string problem;
  for (const auto setUp :
       {TrialEnvironment::SetUp::Zeros, TrialEnvironment::SetUp::Drawn, TrialEnvironment::SetUp::Ones}) {
    Search search(target, analyses, bounds, run.measured, options, setUp);
    RunOptions searching = run;
    searching.environment = &search.environment();
    searching.observers = {&search.environment()};
    const RunResult last = simulate(image, target, searching);
    if (problem.empty()) problem = last.problem + (last.trace.empty() ? "" : ", at " + last.trace.front());
    if (!search.hasFound()) continue;

    Witness witness = search.result();
    ScriptedEnvironment replay(witness.inputs, isDirect);
    run.environment = &replay;
    run.maxCycles = witness.endless ? run.maxCycles : RunOptions().maxCycles;
    const RunResult result = simulate(image, target, run);
    for (std::size_t i = 0; i < bounds.size(); ++i) witness.entries[i].measured = result.measurements[i];
    return witness;
  }
  throw BadInput("on no input that was tried did a call of an entry return" +
                 (problem.empty() ? "" : ": " + problem));
}

}  // namespace jopt
