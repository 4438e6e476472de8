#include "wcet/model/unbounded_places.h"

#include <fmt/format.h>

namespace jopt {
namespace {

std::string listOfPlaces(const std::vector<UnboundedGroup>& groups) {
  std::size_t count = 0;
  std::string text;
  for (const auto& [path, places, never] : groups) {
    count += places.size();
    const std::string_view indent = path.empty() ? "  " : "    ";
    if (!path.empty()) text += fmt::format("\n  By way of {}:", path);
    for (const UnboundedPlace& place : places)
      text += fmt::format("\n{0}{1}\n{0}  {2}", indent, place.problem, place.remedy);
    if (places.size() > 1 && never)
      text +=
          fmt::format("\n    If that call does not run, `{}` settles all {}.", never->line, places.size());
  }
  return (count == 1 ? "1 place has no bound:" : fmt::format("{} places have no bound:", count)) + text;
}

}  // namespace

PlacesWithoutBound::PlacesWithoutBound(std::vector<UnboundedGroup> groups)
    : NoBound(listOfPlaces(groups)), groups_(std::move(groups)) {}

}  // namespace jopt
