#pragma once

#include <cstdint>
#include <functional>

namespace jopt::test {

/// Hands out the seeds of a long run in batches. JOPT_FIRST_SEED and JOPT_PROGRAMS choose them.
void forEachCampaignBatch(const std::function<void(std::uint64_t firstSeed, unsigned count)>& run);

}  // namespace jopt::test
