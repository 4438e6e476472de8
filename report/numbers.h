#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jopt {

/// `1,234,567`, whatever the locale.
std::string withSeparators(std::uint64_t number);
/// `+1,234`, `-1,234` or `0`.
std::string withSign(std::int64_t number);
/// `1 loop`, `1,234 loops`.
std::string counted(std::uint64_t number, std::string_view noun);

/// `123.45 us`, `1.24 ms` or `2.00 s`, rounded up, since a bound is never understated.
std::string asTime(std::uint64_t cycles, std::uint64_t clockHertz);
/// `12.3%`.
std::string asShare(std::uint64_t part, std::uint64_t whole);
/// `-12.3%`.
std::string asChange(std::uint64_t before, std::uint64_t after);

}  // namespace jopt
