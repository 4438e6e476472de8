#pragma once

#include <map>

#include "symbolic/terms/terms.h"

namespace jopt::symbolic {

/// What unknowns are, by their tags and the values of their operands.
using Model = std::map<std::pair<std::uint32_t, std::vector<std::int64_t>>, std::int64_t>;

/// A model in which all conditions are 1, if one of a few guesses within their intervals is one. That answers
/// most questions in less time than the solver needs to start.
std::optional<Model> guessModel(Terms& terms, std::span<const Term> conditions);

}  // namespace jopt::symbolic
