#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace jopt {

/// Only the letters of ASCII change.
inline std::string inLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if ('A' <= letter && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

/// Without the spaces, tabs and line ends around it.
inline std::string withoutBlanksAround(std::string text) {
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

/// Decimal, or hexadecimal after `0x`, with or without a sign. Only the latter may use all 64 bits.
inline std::optional<std::int64_t> parseWholeNumber(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  const bool isHexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (isHexadecimal) text.remove_prefix(2);
  std::uint64_t size = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size, isHexadecimal ? 16 : 10);
  if (error != std::errc() || end != text.end() ||
      (!isHexadecimal && size > std::uint64_t{INT64_MAX} + (isNegative ? 1 : 0)))
    return std::nullopt;
  return static_cast<std::int64_t>(isNegative ? -size : size);
}

/// Whether an attribute speaks to XML tools, as `xmlns` and `xsi:schemaLocation` do, and not to the reader.
inline bool isForXmlTools(std::string_view attribute) {
  return attribute == "xmlns" || attribute.starts_with("xmlns:") || attribute.starts_with("xml:") ||
         attribute.ends_with(":schemaLocation") || attribute.ends_with(":noNamespaceSchemaLocation");
}

}  // namespace jopt
