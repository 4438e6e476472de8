#include "driver/inputs/values.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <regex>

#include "analysis/values/domain/value_info.h"
#include "support/error.h"
#include "support/text.h"

namespace jopt {
namespace {

template <class Real>
std::optional<Real> parseReal(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Real value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

/// A spreadsheet may have saved `12` as `12.0` or `1.2E+1`.
std::optional<std::int64_t> parseWhole(const std::string& text) {
  static const std::regex maybeThousands(R"([-+]?[1-9]\d{0,2}\.000)");
  constexpr double exactUpTo = 1e15;
  if (const std::optional<std::int64_t> number = parseWholeNumber(text)) return number;
  const std::optional<double> real = parseReal<double>(text);
  if (!real || std::abs(*real) > exactUpTo || *real != std::floor(*real) ||
      std::regex_match(text, maybeThousands))
    return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

}  // namespace

std::int64_t parseValue(const std::string& text, char letter) {
  if (const auto real = letter == 'F' ? parseReal<float>(text) : std::nullopt)
    return std::bit_cast<std::int32_t>(*real);
  if (const auto real = letter == 'D' ? parseReal<double>(text) : std::nullopt)
    return std::bit_cast<std::int64_t>(*real);
  if (letter == 'F' || letter == 'D')
    throw BadInput(fmt::format(
        "'{}' is not a number such as 1.5 or -2e-3, without a unit or separators of thousands", text));
  const std::string word = inLowerCase(text);
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  const std::optional<std::int64_t> number = parseWhole(text);
  if (!number)
    throw BadInput(fmt::format(
        "'{}' is not a whole number such as -12 or 0x1F, without a unit or separators of thousands", text));
  if (letter == 'J') return *number;
  // A signed type also takes its bits as a positive number.
  const Range range = rangeOfNarrowType(letter);
  const std::int64_t count = range.high - range.low + 1;
  if (*number < range.low || *number >= count)
    throw BadInput(fmt::format("{} is not within {}..{}", text, range.low, count - 1));
  return *number > range.high ? *number - count : *number;
}

}  // namespace jopt
