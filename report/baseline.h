#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/setting.h"
#include "wcet/wcet.h"

namespace jopt {

struct CycleChange {
  std::string name;
  std::uint64_t before = 0;
  std::uint64_t after = 0;

  std::int64_t difference() const { return static_cast<std::int64_t>(after - before); }
};

struct BoundChange {
  CycleChange bound;
  std::vector<CycleChange> causes;  ///< Methods and the slack, the largest first. They add up to `bound`.
};

struct BaselineComparison {
  std::vector<BoundChange> changes;
  std::vector<std::string> newEntries;
  std::vector<std::string> droppedEntries;
};

/// The bounds in an earlier JSON report of `wcet` or `optimize`.
class Baseline {
 public:
  /// Throws BadInput.
  explicit Baseline(const std::filesystem::path& report);

  BaselineComparison compare(const Setting& setting, std::span<const EntryBound> bounds) const;

 private:
  struct Entry {
    std::uint64_t bound = 0;
    std::map<std::string, std::uint64_t> cyclesByMethod;
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace jopt
