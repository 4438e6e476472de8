#include "support/modified_utf8.h"

namespace jopt {
namespace {

constexpr char32_t firstBeyondOneUnit = 0x10000;
constexpr char16_t highSurrogates = 0xD800;
constexpr char16_t lowSurrogates = 0xDC00;

/// The bits that the first byte of a sequence starts with.
constexpr unsigned leadOfSequence(std::size_t length) {
  return 0xFF00 >> length & 0xFF;
}

std::string encodeSequence(char32_t code, std::size_t length) {
  std::string bytes(length, '\0');
  for (std::size_t i = length - 1; i > 0; --i, code >>= 6) bytes[i] = static_cast<char>(0x80 | (code & 0x3F));
  bytes[0] = static_cast<char>(leadOfSequence(length) | code);
  return bytes;
}

/// Zero unless the text starts with a sequence of this length.
char32_t decodeSequence(std::string_view text, std::size_t length) {
  if (text.size() < length || (text[0] & leadOfSequence(length + 1)) != leadOfSequence(length)) return 0;
  char32_t code = text[0] & (0x7F >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  return code;
}

}  // namespace

std::string fromModifiedUtf8(std::string_view text) {
  std::string result(text);
  for (std::size_t at = 0; (at = result.find('\xED', at)) != std::string::npos; ++at) {
    const std::string_view rest = std::string_view(result).substr(at);
    const char32_t high = decodeSequence(rest, 3) - highSurrogates;
    if (high >= 0x400) continue;
    const char32_t low = decodeSequence(rest.substr(3), 3) - lowSurrogates;
    if (low < 0x400) result.replace(at, 6, encodeSequence(firstBeyondOneUnit + (high << 10 | low), 4));
  }
  return result;
}

std::string toModifiedUtf8(std::string_view text) {
  std::string result(text);
  for (std::size_t at = 0; at < result.size(); ++at) {
    const char32_t offset = decodeSequence(std::string_view(result).substr(at), 4) - firstBeyondOneUnit;
    if (offset >= 0x100000) continue;
    result.replace(
        at, 4,
        modifiedUtf8Of(highSurrogates + (offset >> 10)) + modifiedUtf8Of(lowSurrogates + (offset & 0x3FF)));
  }
  return result;
}

std::string modifiedUtf8Of(char16_t unit) {
  if (unit != 0 && unit < 0x80) return {static_cast<char>(unit)};
  return encodeSequence(unit, unit < 0x800 ? 2 : 3);
}

}  // namespace jopt
