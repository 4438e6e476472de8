#include "support/properties.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "support/modified_utf8.h"

namespace jopt {
namespace {

void skipPropertyBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\f"), text.size()));
}

/// Takes the first line from the text, and gives it without its indentation.
std::string_view takePropertyLine(std::string_view& text) {
  skipPropertyBlanks(text);
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

bool endsInOpenEscape(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

/// Takes what follows a backslash from the text, and gives what it stands for.
std::string takePropertyEscape(std::string_view& text) {
  const char letter = text.front();
  text.remove_prefix(1);
  const std::size_t control = std::string_view("tnrf").find(letter);
  if (control != std::string_view::npos) return {"\t\n\r\f"[control]};
  if (letter != 'u') return {letter};
  std::uint16_t unit = 0;
  const std::string digits(text.substr(0, 4));
  if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() != 4)
    return "\\u";
  text.remove_prefix(4);
  return modifiedUtf8Of(unit);
}

/// Takes all before the first of `stops` that is not escaped.
std::string takePropertyText(std::string_view& text, std::string_view stops) {
  std::string taken;
  while (!text.empty() && stops.find(text.front()) == std::string_view::npos) {
    const char letter = text.front();
    text.remove_prefix(1);
    taken += letter == '\\' ? takePropertyEscape(text) : std::string{letter};
  }
  return fromModifiedUtf8(taken);
}

Property propertyIn(std::string_view entry, unsigned line) {
  std::string key = takePropertyText(entry, "=: \t\f");
  skipPropertyBlanks(entry);
  if (entry.starts_with('=') || entry.starts_with(':')) entry.remove_prefix(1);
  skipPropertyBlanks(entry);
  return {std::move(key), takePropertyText(entry, ""), line};
}

}  // namespace

std::vector<Property> parseProperties(std::string_view text) {
  std::vector<Property> properties;
  for (unsigned line = 1; !text.empty(); ++line) {
    std::string entry(takePropertyLine(text));
    if (entry.starts_with('#') || entry.starts_with('!')) continue;
    const unsigned firstLine = line;
    for (; endsInOpenEscape(entry); ++line) {
      entry.pop_back();
      entry += takePropertyLine(text);
    }
    if (!entry.empty()) properties.push_back(propertyIn(entry, firstLine));
  }
  return properties;
}

}  // namespace jopt
