#include "wcet/model/findings.h"

#include <fmt/format.h>

#include "support/error.h"

namespace jopt {

void BoundFindings::noBound(const MethodShape& shape, InstructionIndex instruction,
                            const std::string& problem, const std::string& remedy) {
  const Origin origin = shape.instruction(instruction).origin;
  unbounded_.emplace(origin.known() ? origin.file() : Symbol(), origin.known() ? origin.line() : 0,
                     fmt::format("{}: {}\n    {}", shape.placeOf(instruction), problem, remedy));
}

void BoundFindings::badFact(const FactSource& source, const std::string& problem) {
  badFacts_.emplace(source.file, source.line, fmt::format("{}: {}", source.place(), problem));
}

void BoundFindings::throwIfAny() const {
  const auto listed = [](const Sorted& findings) {
    std::string text;
    for (const auto& finding : findings) text += "\n  " + std::get<std::string>(finding);
    return text;
  };
  if (badFacts_.size() == 1) throw BadInput(std::get<std::string>(*badFacts_.begin()));
  if (!badFacts_.empty())
    throw BadInput(fmt::format("{} flow facts are wrong:{}", badFacts_.size(), listed(badFacts_)));
  if (unbounded_.size() == 1) throw NoBound("1 place has no bound:" + listed(unbounded_));
  if (!unbounded_.empty()) {
    throw NoBound(fmt::format("{} places have no bound:{}", unbounded_.size(), listed(unbounded_)));
  }
}

}  // namespace jopt
