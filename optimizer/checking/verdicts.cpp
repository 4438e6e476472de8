#include "optimizer/checking/verdicts.h"

#include <fmt/format.h>

namespace jopt {

std::string textOfInput(const symbolic::Difference& difference) {
  std::vector<std::string> parts = difference.given;
  if (!difference.arguments.empty())
    parts.insert(parts.begin(), fmt::format("the arguments ({})", fmt::join(difference.arguments, ", ")));
  return parts.empty() ? "with any input" : fmt::format("with {}", fmt::join(parts, ", "));
}

}  // namespace jopt
