#include "witness/turn_solver.h"

#include <boost/pending/disjoint_sets.hpp>

namespace jopt {
namespace {

using symbolic::Term;

/// The turns before this one that share an unknown with it, directly or not, and the ranges of those
/// unknowns.
std::vector<Term> conditionsBefore(PathRecorder& path, std::size_t turn,
                                   boost::disjoint_sets_with_storage<>& groups, bool withTurns) {
  constexpr std::size_t mostTurns = 200;
  const Term held = path.turns[turn].held;
  const std::size_t group = groups.find_set(std::size_t{held.node});
  std::vector<Term> conditions{path.terms.negation(held)};
  for (std::size_t i = turn; withTurns && i-- > 0 && conditions.size() < mostTurns;) {
    if (groups.find_set(std::size_t{path.turns[i].held.node}) == group)
      conditions.push_back(path.turns[i].held);
  }
  const std::vector<bool> isUsed = nodesBelow(path.terms, conditions);
  for (const auto& [gene, domain, term] : path.unknowns) {
    if (!isUsed[term.node] || domain.range == Range::of(domain.isWide() ? Type::Long : Type::Int)) continue;
    conditions.push_back(path.terms.negation(path.terms.less(term, Term::of(domain.range.low, term.isWide))));
    conditions.push_back(
        path.terms.negation(path.terms.less(Term::of(domain.range.high, term.isWide), term)));
  }
  return conditions;
}

}  // namespace

std::vector<Inputs> TurnSolver::otherWays(
    PathRecorder& path, const Inputs& inputs,
    const std::function<bool(const Method&, InstructionIndex)>& wasReached) {
  constexpr std::size_t mostQuestions = 24;
  const auto isNew = [&](std::size_t turn) {
    return !wasReached(*path.turns[turn].method, path.turns[turn].otherTarget);
  };
  std::vector<std::size_t> order(path.turns.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_partition(order, isNew);
  boost::disjoint_sets_with_storage<> groups(path.terms.size() + 1);
  for (std::uint32_t node = 1; node <= path.terms.size(); ++node) {
    for (const Term operand : path.terms[path.terms.at(node)].operands) {
      if (!operand.isConstant()) groups.union_set(std::size_t{node}, std::size_t{operand.node});
    }
  }

  std::vector<Inputs> ways;
  std::size_t questions = 0;
  for (const std::size_t index : order) {
    const InputTurn& turn = path.turns[index];
    unsigned& tries = tries_[{turn.site, turn.otherTarget, turn.constant}];
    if (turn.held.isConstant() || tries >= (isNew(index) ? 40 : 6)) continue;
    if (++questions > mostQuestions) break;
    ++tries;
    symbolic::Model model;
    auto answer = solver_.solve(path.terms, conditionsBefore(path, index, groups, true), model);
    if (answer == symbolic::Solver::Answer::Impossible) refuted_.emplace(turn.method, turn.otherTarget);
    // Another path may lead there too.
    if (answer != symbolic::Solver::Answer::Possible && isNew(index))
      answer = solver_.solve(path.terms, conditionsBefore(path, index, groups, false), model);
    if (answer != symbolic::Solver::Answer::Possible) continue;
    Inputs& way = ways.emplace_back(inputs);
    for (const auto& [unknown, value] : model) {
      const PathRecorder::Unknown& changed = path.unknowns[unknown.first];
      changed.gene.listIn(way)[changed.gene.position] = changed.domain.fitted(value);
    }
  }
  return ways;
}

}  // namespace jopt
