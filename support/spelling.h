#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jopt {

/// `; did you mean X?` with the nearest of the known names, to end a message. Empty if none is near.
std::string didYouMean(std::string_view given, const std::vector<std::string>& known);

}  // namespace jopt
