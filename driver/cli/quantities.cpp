#include "driver/cli/quantities.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string>

namespace jopt {
namespace {

struct UnitOfMeasure {
  std::string_view name;
  std::uint64_t times;
  std::uint64_t per = 1;
};

std::optional<std::uint64_t> parseQuantity(std::string_view text,
                                           std::initializer_list<UnitOfMeasure> units) {
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  const auto points = std::ranges::count(number, '.');
  if (points > 1 || std::ssize(number) == points || number.size() > 19) return std::nullopt;

  std::string name;
  for (const unsigned char c : text.substr(number.size())) {
    if (c != ' ') name += static_cast<char>(std::tolower(c));
  }
  const UnitOfMeasure* unit = std::ranges::find(units, name, &UnitOfMeasure::name);
  // Without a unit, `20.000` may well mean twenty thousand.
  if (unit == units.end() || (points == 1 && unit->times == 1)) return std::nullopt;

  __uint128_t digits = 0;
  __uint128_t scale = 1;
  for (std::size_t i = 0; i < number.size(); ++i) {
    if (number[i] != '.') digits = 10 * digits + (number[i] - '0');
    if (i > number.find('.')) scale *= 10;
  }
  const __uint128_t amount = digits * unit->times / (scale * unit->per);
  if (amount > INT64_MAX) return std::nullopt;
  return static_cast<std::uint64_t>(amount);
}

}  // namespace

std::optional<std::uint64_t> parseCycles(std::string_view text, std::uint64_t clockHertz) {
  return parseQuantity(text, {{"", 1},
                              {"cycles", 1},
                              {"ns", clockHertz, 1000000000},
                              {"us", clockHertz, 1000000},
                              {"\u00B5s", clockHertz, 1000000},
                              {"\u03BCs", clockHertz, 1000000},
                              {"ms", clockHertz, 1000},
                              {"s", clockHertz}});
}

std::optional<std::uint64_t> parseBytes(std::string_view text) {
  constexpr std::uint64_t k = 1024;
  return parseQuantity(
      text,
      {{"", 1}, {"b", 1}, {"k", k}, {"kb", k}, {"kib", k}, {"m", k * k}, {"mb", k * k}, {"mib", k * k}});
}

std::optional<std::uint64_t> parsePercentage(std::string_view text) {
  return parseQuantity(text, {{"%", 100}});
}

}  // namespace jopt
