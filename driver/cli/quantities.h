#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Amounts with units, as users type them. Each is exact or rounded down, and empty if the text is not one.
namespace jopt {

/// `5000`, `5000 cycles`, `250us`, `1.5ms` or `2s`.
std::optional<std::uint64_t> parseCycles(std::string_view text, std::uint64_t clockHertz);
/// `20000`, `20k` or `1.5M`, in units of 1024.
std::optional<std::uint64_t> parseBytes(std::string_view text);
/// `110%` or `2.5%`, in hundredths of a percent.
std::optional<std::uint64_t> parsePercentage(std::string_view text);

}  // namespace jopt
