// Three stages, the cheapest first. Drawn inputs find most differences. Then all paths are run symbolically,
// those with the fewest rounds of loops first, which proves the method if they come to an end. Otherwise the
// solver steers inputs to each branch that none has taken. Only a concrete run ever says that the builds
// differ.

#include "symbolic/comparison/comparison.h"

#include <fmt/core.h>

#include <array>
#include <queue>
#include <utility>

#include "symbolic/comparison/paired_run.h"

namespace jopt::symbolic {
namespace {

std::vector<std::int64_t> landmarksOf(const Build& before, const Build& after) {
  std::set<std::int64_t> found{0};
  for (const Code* code : {&before.code, &after.code}) {
    for (const Instruction& instruction : code->instructions) {
      if (isSwitch(instruction.opcode)) {
        for (const SwitchCase& option : instruction.cases()) found.insert(option.key);
      }
      if (!isPush(instruction.opcode)) continue;
      if (const auto* number = std::get_if<std::int32_t>(&instruction.constant())) found.insert(*number);
      if (const auto* number = std::get_if<std::int64_t>(&instruction.constant())) found.insert(*number);
    }
  }
  return {found.begin(), found.end()};
}

class Comparer {
 public:
  Comparer(const Build& before, const Build& after, Facts& facts, const Effort& effort)
      : effort_(effort),
        landmarks_(landmarksOf(before, after)),
        setting_{before.program, facts, sources_, landmarks_},
        before_(before, facts, sources_),
        after_(after, facts, sources_),
        solver_(effort.workForSolver, effort.workForQuestion),
        stepsForInputs_(effort.stepsForInputs) {}

  Comparison run() && {
    // Half of the steps are kept for the inputs that the solver finds.
    for (unsigned seed = 0;
         seed < effort_.inputs && !difference_ && stepsForInputs_ > effort_.stepsForInputs / 2; ++seed)
      tryInput({seed});
    const Exploration paths = explore(effort_.stepsForPaths / 2);
    if (paths.isWhole && !difference_ && hasRun_) return {Verdict::Proved};
    if (failures_ > 0) tryMoreBits();
    if (!difference_) cover(effort_.stepsForPaths / 2);
    if (difference_)
      return {Verdict::Differs,
              fmt::format("before, it {}; after, it {}", difference_->before, difference_->after),
              difference_};
    if (!hasRun_)
      return {Verdict::Unchecked,
              "no run came to an end within the limits, on an input that the facts allow"};
    if (isDoubtful_)
      return {Verdict::Unchecked, "the builds may name one object differently, or its class is not known"};
    const auto missed = std::ranges::count_if(turns_, [](const auto& turn) { return turn.second.isOpen(); });
    if (missed > 0 && !paths.coversBranches)
      return {Verdict::Unchecked,
              fmt::format("no input was found for {} of {} branches", missed, turns_.size())};
    return {Verdict::Tested, paths.obstacle};
  }

 private:
  /// What is known of one way of a branch that a concrete run has met.
  struct Coverage {
    bool isTaken = false;
    bool isRuledOut = false;  ///< On a path that leads to the branch.
    bool isMissed = false;    ///< The solver gave up on it, or its input went elsewhere.
    unsigned attempts = 0;

    bool isOpen() const { return !isTaken && (!isRuledOut || isMissed); }
  };

  struct Exploration {
    bool isWhole = false;
    /// The paths that were shown to agree take each branch that any path was seen to lead to.
    bool coversBranches = false;
    std::string obstacle;
  };

  /// The start of a path.
  struct Lead {
    std::pair<unsigned, std::int64_t> rank;  ///< The least goes first.
    std::shared_ptr<const std::vector<bool>> parent;
    std::size_t position = 0;
    Turn turn;

    bool operator<(const Lead& other) const { return rank > other.rank; }
    std::vector<bool> script() const {
      if (!parent) return {};
      std::vector<bool> outcomes(parent->begin(), parent->begin() + static_cast<std::ptrdiff_t>(position));
      outcomes.push_back(turn.second);
      return outcomes;
    }
  };

  /// A concrete run, as a way to the branches that it met.
  struct Guide {
    std::vector<bool> script;
    std::vector<Turn> turns;
    bool followsExceptions;
  };

  void tryInput(const Input& input) {
    if (stepsForInputs_ <= 0) return;
    // A count of any bits makes a loop that no run gets to the end of.
    const std::int64_t steps =
        Dice::drawsAnyBits(input.seed)
            ? std::clamp(2 * longestRun_, effort_.stepsForRun / 64, effort_.stepsForRun)
            : effort_.stepsForRun;
    PairedRun run(setting_, before_, after_,
                  {&input, {}, steps, followsExceptions_, effort_.afterIsNoSlower});
    stepsForInputs_ -= run.steps;
    if (run.result == PairedRun::Result::Ended) longestRun_ = std::max(longestRun_, run.steps);
    const bool followedExceptions =
        std::exchange(followsExceptions_, followsExceptions_ || run.trace.metHandler);
    if (run.result == PairedRun::Result::Impossible) return;
    if (run.result == PairedRun::Result::Parted || run.result == PairedRun::Result::Endless) {
      isDoubtful_ |= run.world.isDoubtful;
      if (!run.world.isDoubtful) difference_ = differenceIn(run);
      return;
    }
    // What a run did after its last event has not been compared.
    Guide guide{std::move(run.world.course.outcomes), {}, followedExceptions};
    bool isNews = false;
    for (const auto& [turn, events] : run.world.course.visits) {
      if (events >= run.trace.matched()) continue;
      guide.turns.emplace_back(turn.first, !turn.second);
      turns_.try_emplace(guide.turns.back());
      isNews |= !std::exchange(turns_[turn].isTaken, true);
    }
    hasRun_ |= run.trace.matched() > 0;
    if (isNews) guides_.push_back(std::move(guide));
  }

  /// What the solver cannot settle is mostly arithmetic that was rewritten, and a fault in that may show on
  /// only one value in ten.
  void tryMoreBits() {
    constexpr unsigned timesAsManySeeds = 24;
    const std::int64_t stepsToKeep = stepsForInputs_ - stepsForInputs_ / 4;
    for (unsigned seed = effort_.inputs;
         seed < timesAsManySeeds * effort_.inputs && !difference_ && stepsForInputs_ > stepsToKeep; ++seed) {
      if (Dice::drawsAnyBits(seed)) tryInput({seed});
    }
  }

  /// If the conditions can hold, it runs an input on which they do.
  Solver::Answer ask(Terms& terms, std::span<const Term> conditions) {
    Input input;
    const Solver::Answer answer = solver_.solve(terms, conditions, input.model);
    if (answer == Solver::Answer::Possible) tryInput(input);
    return answer;
  }

  /// Whether the builds are sure to agree on a symbolic path, as far as it went.
  bool agrees(PairedRun& run) {
    if (run.result == PairedRun::Result::Impossible) return true;
    Path& path = run.world.course.path;
    Term differs = Term::of(1);
    if (run.result != PairedRun::Result::Parted && run.result != PairedRun::Result::Endless) {
      if (run.trace.doubts().empty()) return true;
      differs = Term();
      for (const Term doubt : path.simplified(run.trace.doubts()))
        differs = run.world.terms.binary(Operation::Or, differs, doubt);
      if (differs.is(0) || path.isImpossible()) return true;
    }
    // What stopped one proof is mostly on the other paths too. The rest of the work is for the branches.
    constexpr unsigned mostFailures = 2;
    if (failures_ >= mostFailures || solver_.workLeft() <= effort_.workForSolver / 2) return false;
    std::vector<Term> conditions = path.conditions();
    conditions.push_back(differs);
    const bool isRuledOut = ask(run.world.terms, conditions) == Solver::Answer::Impossible;
    if (!isRuledOut) ++failures_;
    return isRuledOut;
  }

  Exploration explore(std::int64_t steps) {
    std::priority_queue<Lead> leads;
    std::set<Turn> explored;
    std::vector<Turn> beyond;
    std::string obstacle;
    std::int64_t serial = 0;
    for (leads.emplace(); !leads.empty() && !difference_ && steps > 0;) {
      const Lead lead = leads.top();
      leads.pop();
      PairedRun run(setting_, before_, after_,
                    {nullptr, lead.script(), steps, followsExceptions_, effort_.afterIsNoSlower});
      constexpr std::int64_t stepsOfStart = 30;
      steps -= run.steps + stepsOfStart;
      if (run.trace.metHandler && !std::exchange(followsExceptions_, true)) return explore(steps);
      hasRun_ |= run.result == PairedRun::Result::Ended;
      if (!agrees(run) || run.world.isInexact) obstacle = "the solver could not settle a path";
      if (run.result == PairedRun::Result::CutOff && obstacle.empty()) obstacle = "a path is too long";
      const Course& course = run.world.course;
      for (const Course::Visit& visit : course.visits) explored.insert(visit.turn);
      const auto outcomes = std::make_shared<const std::vector<bool>>(course.outcomes);
      for (const Course::Fork& fork : course.forks) {
        if (lead.parent && fork.position <= lead.position) continue;
        if (fork.rounds > effort_.rounds) {
          beyond.push_back(fork.turn);
        } else {
          leads.push({{fork.rounds, --serial}, outcomes, fork.position, fork.turn});
        }
      }
      // Without a proof to be had, the inputs for each branch find more than further paths do.
      if (failures_ > 1) break;
    }
    if (!obstacle.empty()) return {false, false, obstacle};
    if (leads.empty() && beyond.empty()) return {true};
    const bool hasPathsWithoutRounds = !leads.empty() && leads.top().rank.first == 0;
    for (; !leads.empty(); leads.pop()) beyond.push_back(leads.top().turn);
    const auto isExplored = [&](Turn turn) { return turn.first == nullptr || explored.contains(turn); };
    return {false, !hasPathsWithoutRounds && std::ranges::all_of(beyond, isExplored),
            hasPathsWithoutRounds ? "it has too many paths" : "its loops were cut off"};
  }

  /// Follows each concrete run symbolically, and asks for an input that goes the other way where none has.
  void cover(std::int64_t steps) {
    constexpr unsigned mostAttempts = 3;
    const auto isWanted = [&](Turn turn) {
      const auto found = turns_.find(turn);
      return found != turns_.end() && !found->second.isTaken && found->second.attempts < mostAttempts;
    };
    for (std::size_t next = 0; next < guides_.size() && !difference_ && steps > 0; ++next) {
      const Guide guide = std::move(guides_[next]);
      if (std::ranges::none_of(guide.turns, isWanted)) continue;
      PairedRun run(setting_, before_, after_, {nullptr, guide.script, steps / 4, guide.followsExceptions});
      steps -= run.steps;
      const Course& course = run.world.course;
      std::set<Turn> isOpenHere;
      for (const Course::Fork& fork : course.forks) {
        isOpenHere.insert(fork.turn);
        if (difference_ || !isWanted(fork.turn)) continue;
        const std::vector<Term>& all = course.path.conditions();
        std::vector<Term> conditions(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(fork.conditions));
        conditions.push_back(fork.other);
        const bool isRuledOut = ask(run.world.terms, conditions) == Solver::Answer::Impossible;
        steps -= std::ssize(conditions);
        Coverage& coverage = turns_[fork.turn];
        (isRuledOut ? coverage.isRuledOut : coverage.isMissed) = true;
        ++coverage.attempts;
      }
      for (const Course::Visit& visit : course.visits) {
        const Turn other(visit.turn.first, !visit.turn.second);
        if (turns_.contains(other) && !isOpenHere.contains(other)) turns_[other].isRuledOut = true;
      }
      if (!difference_) agrees(run);
    }
  }

  const Effort& effort_;
  const std::vector<std::int64_t> landmarks_;
  Sources sources_;
  const World::Setting setting_;
  Linker before_;
  Linker after_;
  Solver solver_;
  std::int64_t stepsForInputs_;
  std::int64_t longestRun_ = 0;
  unsigned failures_ = 0;
  bool followsExceptions_ = false;
  bool hasRun_ = false;
  bool isDoubtful_ = false;
  std::map<Turn, Coverage> turns_;
  std::deque<Guide> guides_;
  std::optional<Difference> difference_;
};

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"proved", "tested", "unchecked", "differs"};
  return names[static_cast<std::size_t>(verdict)];
}

Comparison compare(const Build& before, const Build& after, Facts& facts, const Effort& effort) {
  return Comparer(before, after, facts, effort).run();
}

}  // namespace jopt::symbolic
