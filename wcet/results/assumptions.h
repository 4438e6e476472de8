#pragma once

#include <span>
#include <string>
#include <vector>

#include "wcet/model/route_builder.h"

namespace jopt {

/// All that a bound over these routes rests on, as sentences.
std::vector<std::string> assumptionsOf(const RouteBuilder& builder, std::span<const Route* const> routes);

}  // namespace jopt
