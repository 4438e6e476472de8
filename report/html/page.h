#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "report/findings.h"
#include "targets/simulator/simulator.h"

namespace jopt {

/// The bounds of all entries with another method cache.
struct CacheVariant {
  unsigned bytes;
  unsigned blocks;
  std::vector<std::uint64_t> bounds;
};

/// What a run measured of one method.
struct Observation {
  PathNode calls;                          ///< All of its calls together.
  std::optional<Measurement> measurement;  ///< A profile has none.
};

struct PageContent {
  std::string command;
  std::vector<std::filesystem::path> sourcePaths;
  std::vector<CacheVariant> cacheVariants;
  std::vector<Observation> observations;  ///< Those of methods without a bound are shown on their own.
};

/// The head and the style that all pages have, around some HTML.
std::string pageAround(std::string_view body);

/// One HTML file that needs nothing else. The bounds must have their paths and criticalities.
std::string pageOf(const Setting& setting, const Findings& findings, const PageContent& content);

}  // namespace jopt
