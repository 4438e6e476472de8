#include "wcet/cache/footprint.h"

#include <algorithm>

namespace jopt {

void CacheFootprint::add(std::uint32_t method, unsigned words) {
  if (cache_->policy != MethodCache::Policy::AlwaysHit && fits()) addBlocks(method, cache_->blocksFor(words));
}

void CacheFootprint::add(MachineOpcode opcode, const StatedHandler& handler) {
  for (std::size_t i = 0; i < handler.methodWords.size(); ++i) {
    add(statedMethod(opcode, i), handler.methodWords[i]);
  }
}

void CacheFootprint::add(const CacheFootprint& other) {
  if (!other.fits()) overflow();
  for (const auto& [method, blocks] : other.methods_) addBlocks(method, blocks);
}

void CacheFootprint::overflow() {
  methods_.clear();
  blocks_ = cache_->blocks + 1;
}

bool CacheFootprint::fits() const {
  if (cache_->policy == MethodCache::Policy::AlwaysHit) return true;
  return cache_->policy != MethodCache::Policy::AlwaysMiss && blocks_ <= cache_->blocks;
}

std::uint32_t CacheFootprint::statedMethod(MachineOpcode opcode, std::size_t position) {
  return 0xFF000000U | static_cast<std::uint32_t>(opcode) << 16U | static_cast<std::uint32_t>(position);
}

void CacheFootprint::addBlocks(std::uint32_t method, unsigned blocks) {
  if (!fits() || std::ranges::any_of(methods_, [&](const auto& known) { return known.first == method; }))
    return;
  methods_.emplace_back(method, blocks);
  blocks_ += blocks;
  if (!fits()) overflow();
}

}  // namespace jopt
