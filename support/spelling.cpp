#include "support/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace jopt {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::string didYouMean(std::string_view given, const std::vector<std::string>& known) {
  std::size_t distanceToBeat = std::max<std::size_t>(2, given.size() / 3) + 1;
  std::string hint;
  for (const std::string& name : known) {
    const std::size_t distance = editDistance(given, name);
    if (distance >= distanceToBeat) continue;
    distanceToBeat = distance;
    hint = "; did you mean " + name + "?";
  }
  return hint;
}

}  // namespace jopt
