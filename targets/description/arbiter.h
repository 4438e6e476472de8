#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jopt {

/// When an instruction uses main memory.
struct AccessPattern {
  /// The next request, or the end, comes `least` cycles after this one, or `afterWait` after its wait.
  struct Step {
    bool writes = false;
    std::uint64_t afterWait = 0;
    std::uint64_t least = 0;

    /// As in `R9/12`. Empty if it is not one.
    static std::optional<Step> parse(std::string_view text);
  };

  std::uint64_t first = 0;
  std::vector<Step> steps;
  std::optional<Step> toLoad;  ///< From the last request to the first of a method's load.
};

/// Gives each core a slot of the memory's time in turn, whether it needs it or not. Cycles count from the
/// start of a slot of the core in question. What starts later never ends sooner.
struct Arbiter {
  std::uint64_t cores = 1;
  std::uint64_t slot = 1;
  std::uint64_t readWait = 0;
  std::uint64_t writeWait = 0;

  bool isShared() const { return cores > 1; }
  std::uint64_t period() const { return cores * slot; }
  std::uint64_t waitAt(std::uint64_t cycle, bool writes) const;
  std::uint64_t longestWait(bool writes) const {
    return waitAt(slot - (writes ? writeWait : readWait), writes);
  }
  /// Of an instruction that starts in this cycle, and perhaps loads a method of so many words.
  std::uint64_t cyclesOf(const AccessPattern& pattern, std::uint64_t start,
                         std::optional<unsigned> loadedWords = {}) const;
};

}  // namespace jopt
