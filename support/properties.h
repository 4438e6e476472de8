#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jopt {

struct Property {
  std::string key;
  std::string value;
  unsigned line = 0;

  bool operator==(const Property&) const = default;
};

/// The entries of a `.properties` file by the rules of `java.util.Properties`, in their order. Of two with
/// one key, the later counts. A `\uXXXX` becomes UTF-8 and other bytes stay. A `\u` without its four digits,
/// which Java refuses, stays as it is written.
std::vector<Property> parseProperties(std::string_view text);

}  // namespace jopt
