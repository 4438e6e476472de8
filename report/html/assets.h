#pragma once

#include <string_view>

// The files in web/, which the build puts into the program.
namespace jopt {

extern const std::string_view pageStyle;
/// The scripts, one after the other.
extern const std::string_view pageScript;

}  // namespace jopt
