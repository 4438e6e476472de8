#pragma once

#include <nlohmann/json.hpp>
#include <string>

// This header is slow to compile: include it from sources, and pass documents on as text.
namespace jopt {

using Json = nlohmann::ordered_json;

/// An object that holds the version of the format.
Json newDocument();
/// Indented, and valid UTF-8 whatever bytes its strings hold.
std::string toText(const Json& document);

}  // namespace jopt
