#pragma once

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

/// Whether an attribute speaks to XML tools, as `xmlns` and `xsi:schemaLocation` do, and not to the reader.
inline bool isForXmlTools(std::string_view attribute) {
  return attribute == "xmlns" || attribute.starts_with("xmlns:") || attribute.starts_with("xml:") ||
         attribute.ends_with(":schemaLocation") || attribute.ends_with(":noNamespaceSchemaLocation");
}

}  // namespace jopt
