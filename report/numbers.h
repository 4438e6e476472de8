#pragma once

#include <cstdint>
#include <string>

namespace jopt {

/// `1,234,567`, whatever the locale.
std::string withSeparators(std::uint64_t number);

}  // namespace jopt
