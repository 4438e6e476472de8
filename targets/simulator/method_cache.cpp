#include "targets/simulator/method_cache.h"

#include <algorithm>
#include <utility>

namespace jopt {

void SimulatedCache::clear(unsigned nextBlock) {
  for (CachedCode*& tag : tags_) {
    if (tag) std::exchange(tag, nullptr)->isResident = false;
  }
  for (CachedCode* code : std::exchange(resident_, {})) code->isResident = false;
  nextBlock_ = tags_.empty() ? 0 : nextBlock % tags_.size();
}

bool SimulatedCache::load(CachedCode& code) {
  if (shape_.policy == MethodCache::Policy::Fifo) loadFifo(code);
  if (shape_.policy == MethodCache::Policy::Lru) loadLru(code);
  return shape_.policy == MethodCache::Policy::AlwaysHit;
}

void SimulatedCache::loadFifo(CachedCode& code) {
  const unsigned first = nextBlock_;
  for (unsigned taken = shape_.blocksFor(code.words); taken > 0; --taken) {
    if (tags_[nextBlock_]) std::exchange(tags_[nextBlock_], nullptr)->isResident = false;
    nextBlock_ = (nextBlock_ + 1) % tags_.size();
  }
  tags_[first] = &code;
  code.isResident = true;
}

void SimulatedCache::loadLru(CachedCode& code) {
  resident_.push_back(&code);
  code.isResident = true;
  std::ranges::sort(resident_, std::greater(), &CachedCode::lastUse);
  unsigned blocks = 0;
  std::erase_if(resident_, [&](CachedCode* each) {
    blocks += shape_.blocksFor(each->words);
    each->isResident = blocks <= shape_.blocks;
    return !each->isResident;
  });
}

}  // namespace jopt
