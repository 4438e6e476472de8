#pragma once

#include <cstdint>
#include <string>

namespace jopt {

/// The bits of a value whose descriptor is `letter`. Throws BadInput, without a place.
std::int64_t parseValue(const std::string& text, char letter);

}  // namespace jopt
