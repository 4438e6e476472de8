#include "tests/support/generator/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace jopt::test {

void forEachCampaignBatch(const std::function<void(std::uint64_t firstSeed, unsigned count)>& run) {
  const auto setting = [](const char* name, std::uint64_t otherwise) {
    const char* const value = std::getenv(name);
    return value ? std::stoull(value) : otherwise;
  };
  constexpr std::uint64_t batch = 200;
  const std::uint64_t first = setting("JOPT_FIRST_SEED", 0);
  const std::uint64_t end = first + setting("JOPT_PROGRAMS", 2000);
  for (std::uint64_t seed = first; seed < end; seed += batch) {
    run(seed, std::min(batch, end - seed));
    fmt::print(stderr, "{} programs done\n", std::min(seed + batch, end) - first);
  }
}

}  // namespace jopt::test
