#pragma once

#include <string>
#include <string_view>

// Class files spell a character beyond U+FFFF as two surrogates of three bytes each. File names, manifests,
// command lines and reports spell it in four bytes. Both conversions leave all other bytes as they are.
namespace jopt {

std::string fromModifiedUtf8(std::string_view text);
std::string toModifiedUtf8(std::string_view text);

/// One of Java's chars, which may be a surrogate.
std::string modifiedUtf8Of(char16_t unit);

}  // namespace jopt
