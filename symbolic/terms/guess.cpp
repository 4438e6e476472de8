#include "symbolic/terms/guess.h"

#include <algorithm>
#include <random>

#include "symbolic/terms/path.h"

namespace jopt::symbolic {

std::optional<Model> guessModel(Terms& terms, std::span<const Term> conditions) {
  const std::vector<bool> isNeeded = nodesBelow(terms, conditions);
  Path path(terms);
  for (const Term condition : conditions) path.assume(condition);
  std::vector<Term> values(isNeeded.size());
  const auto valueOf = [&](Term term) { return term.isConstant() ? term : values[term.node]; };
  std::minstd_rand random;  // NOLINT(cert-msc51-cpp): verdicts must repeat.
  // Small positive numbers get past most checks. The later guesses mix in negative ones of any size, on which
  // divisions and shifts go wrong, and the solver seldom settles those.
  constexpr unsigned positiveGuesses = 12;
  constexpr unsigned guesses = 20;
  for (unsigned guess = 0; guess < guesses; ++guess) {
    Model model;
    for (std::uint32_t id = 1; id < isNeeded.size(); ++id) {
      if (!isNeeded[id]) continue;
      Node node = terms[terms.at(id)];
      std::ranges::transform(node.operands, node.operands.begin(), valueOf);
      if (node.operation != Operation::Unknown) {
        values[id] = evaluate(node);
        continue;
      }
      std::vector<std::int64_t> arguments(node.operands.size());
      std::ranges::transform(node.operands, arguments.begin(), &Term::value);
      const Interval range = path.rangeOf(terms.at(id));
      auto number = 1 + static_cast<std::int64_t>(random() % (2U << guess % 6));
      if (guess >= positiveGuesses && range.low < 0 && random() % 2 == 0)
        number = -1 - static_cast<std::int64_t>(random() >> (guess % 4 * 9));
      const auto known =
          model.try_emplace({node.tag, std::move(arguments)}, std::clamp(number, range.low, range.high));
      values[id] = Term::of(known.first->second, node.isWide);
    }
    if (std::ranges::all_of(conditions, [&](Term condition) { return valueOf(condition).is(1); }))
      return model;
  }
  return std::nullopt;
}

}  // namespace jopt::symbolic
