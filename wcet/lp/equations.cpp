#include "wcet/lp/equations.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace jopt {
namespace {

using EquationFactor = std::pair<std::uint32_t, Rational>;

/// Gaussian elimination that takes the shortest equation first. Those of a flow graph are nearly triangular,
/// so hardly any grows.
class Elimination {
 public:
  Elimination(std::vector<Equation> equations, std::size_t unknowns)
      : equations_(std::move(equations)), isDone_(equations_.size()), mentions_(unknowns) {
    for (std::uint32_t index = 0; index < equations_.size(); ++index) {
      for (const EquationFactor& factor : equations_[index].factors) mentions_[factor.first].push_back(index);
      shortest_.emplace(equations_[index].factors.size(), index);
    }
  }

  bool triangulate() {
    while (!shortest_.empty()) {
      const auto [length, index] = shortest_.top();
      shortest_.pop();
      const Equation& pivot = equations_[index];
      if (isDone_[index] || length != pivot.factors.size()) continue;
      if (length == 0) return false;
      isDone_[index] = true;
      const EquationFactor& rarest = *std::ranges::min_element(
          pivot.factors, {}, [&](const EquationFactor& factor) { return mentions_[factor.first].size(); });
      pivots_.emplace_back(index, &rarest);
      for (const std::uint32_t other : std::exchange(mentions_[rarest.first], {})) {
        if (!isDone_[other]) eliminate(pivot, rarest, other);
      }
    }
    return true;
  }

  std::vector<Rational> substitute() const {
    std::vector<Rational> solution(mentions_.size());
    for (std::size_t i = pivots_.size(); i-- > 0;) {
      const auto& [index, pivot] = pivots_[i];
      Rational rest = equations_[index].value;
      for (const auto& [unknown, factor] : equations_[index].factors) {
        if (!solution[unknown].isZero()) rest -= factor * solution[unknown];
      }
      solution[pivot->first] = rest / pivot->second;
    }
    return solution;
  }

 private:
  void eliminate(const Equation& pivot, const EquationFactor& chosen, std::uint32_t index) {
    std::vector<EquationFactor>& factors = equations_[index].factors;
    const auto find = [&](std::uint32_t unknown) {
      return std::ranges::lower_bound(factors, unknown, {}, &EquationFactor::first);
    };
    const auto present = find(chosen.first);
    if (present == factors.end() || present->first != chosen.first) return;
    const Rational multiple = present->second / chosen.second * -1;
    for (const auto& [unknown, factor] : pivot.factors) {
      auto place = find(unknown);
      if (place == factors.end() || place->first != unknown) {
        place = factors.emplace(place, unknown, Rational());
        mentions_[unknown].push_back(index);
      }
      place->second += factor * multiple;
      if (place->second.isZero()) factors.erase(place);
    }
    if (!pivot.value.isZero()) equations_[index].value += pivot.value * multiple;
    shortest_.emplace(factors.size(), index);
  }

  using Ranked = std::pair<std::size_t, std::uint32_t>;

  std::vector<Equation> equations_;
  std::vector<bool> isDone_;
  std::vector<std::vector<std::uint32_t>> mentions_;  ///< By unknown. An equation may since have lost it.
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> shortest_;
  std::vector<std::pair<std::uint32_t, const EquationFactor*>> pivots_;
};

}  // namespace

std::optional<std::vector<Rational>> solveEquations(std::vector<Equation> equations, std::size_t unknowns) {
  Elimination elimination(std::move(equations), unknowns);
  if (!elimination.triangulate()) return std::nullopt;
  return elimination.substitute();
}

}  // namespace jopt
