#pragma once

#include <algorithm>
#include <string_view>

namespace jopt {

constexpr std::string_view javaSpace = " \t\f\r\n";

inline bool isInJavaName(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// The first word of `text`, or else its first character that is not space. Empty, at the end of `text`, if
/// there is none.
inline std::string_view firstJavaToken(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(javaSpace), text.size()));
  return text.substr(0,
                     std::max<std::size_t>(std::ranges::find_if_not(text, isInJavaName) - text.begin(), 1));
}

inline std::string_view javaTextAfter(std::string_view token, std::string_view text) {
  return {token.end(), text.end()};
}

inline bool isAmong(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

}  // namespace jopt
