#pragma once

#include <span>
#include <string_view>

namespace jopt {

struct ShippedDescription {
  std::string_view name;
  std::string_view xml;
};

/// The descriptions that are built into the program.
std::span<const ShippedDescription> shippedDescriptions();

}  // namespace jopt
