#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "targets/target.h"

namespace jopt {

/// The methods that some code can load into the method cache. If they fit together, each misses at most once
/// for each entry of that code, though at any access, a return included.
class CacheFootprint {
 public:
  explicit CacheFootprint(const MethodCache& cache) : cache_(&cache) {}

  /// `method` is any number that the caller gives to this method alone.
  void add(std::uint32_t method, unsigned words);
  void add(MachineOpcode opcode, const StatedHandler& handler);
  void add(const CacheFootprint& other);
  /// For code that may load anything.
  void overflow();

  /// Never true of a cache that always misses.
  bool fits() const;
  /// Exact while it fits.
  unsigned blocks() const { return blocks_; }
  /// Each with its blocks; none if they do not fit.
  const std::vector<std::pair<std::uint32_t, unsigned>>& methods() const { return methods_; }

  /// The number under which the method at `position` of a stated handler is known.
  static std::uint32_t statedMethod(MachineOpcode opcode, std::size_t position);

 private:
  void addBlocks(std::uint32_t method, unsigned blocks);

  const MethodCache* cache_;
  std::vector<std::pair<std::uint32_t, unsigned>> methods_;  ///< With their blocks. Dropped once too many.
  unsigned blocks_ = 0;
};

}  // namespace jopt
