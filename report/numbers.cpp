#include "report/numbers.h"

#include <fmt/core.h>

#include <algorithm>

namespace jopt {

std::string withSeparators(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string withSign(std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  if (number < 0) return "-" + withSeparators(-bits);
  return number == 0 ? "0" : "+" + withSeparators(bits);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", withSeparators(number), noun, number == 1 ? "" : "s");
}

std::string asTime(std::uint64_t cycles, std::uint64_t clockHertz) {
  const auto inUnit = [&](std::uint64_t perSecond, std::string_view unit) {
    const __uint128_t hundredths = (__uint128_t{cycles} * perSecond * 100 + clockHertz - 1) / clockHertz;
    return fmt::format("{}.{:02} {}", withSeparators(hundredths / 100), unsigned(hundredths % 100), unit);
  };
  if (cycles >= clockHertz) return inUnit(1, "s");
  return cycles >= clockHertz / 1000 ? inUnit(1000, "ms") : inUnit(1000000, "us");
}

std::string asShare(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * double(part) / double(std::max<std::uint64_t>(whole, 1)));
}

std::string asChange(std::uint64_t before, std::uint64_t after) {
  if (after == before) return "0.0%";
  return after < before ? "-" + asShare(before - after, before) : "+" + asShare(after - before, before);
}

}  // namespace jopt
