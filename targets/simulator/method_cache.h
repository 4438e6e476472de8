#pragma once

#include <vector>

#include "targets/target.h"

namespace jopt {

/// A method's code, as the cache knows it.
struct CachedCode {
  unsigned words = 0;
  bool isResident = false;
  std::uint64_t lastUse = 0;
};

class SimulatedCache {
 public:
  explicit SimulatedCache(const MethodCache& shape) : shape_(shape), tags_(shape.blocks) {}

  /// Says whether the access hits, and loads the code if not.
  bool access(CachedCode& code) {
    code.lastUse = ++accesses_;
    return code.isResident || load(code);
  }

  void clear(unsigned nextBlock);

 private:
  bool load(CachedCode& code);
  void loadFifo(CachedCode& code);
  void loadLru(CachedCode& code);

  MethodCache shape_;
  std::vector<CachedCode*> tags_;      ///< For FIFO, the code that starts in each block.
  std::vector<CachedCode*> resident_;  ///< For LRU.
  unsigned nextBlock_ = 0;
  std::uint64_t accesses_ = 0;
};

}  // namespace jopt
