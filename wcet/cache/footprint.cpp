#include "wcet/cache/footprint.h"

#include <algorithm>

namespace jopt {

void Footprint::add(std::uint32_t method, unsigned words) {
  if (cache_->policy != MethodCache::Policy::AlwaysHit && fits()) addBlocks(method, cache_->blocksFor(words));
}

void Footprint::add(MachineOpcode opcode, const StatedHandler& handler) {
  for (std::size_t i = 0; i < handler.methodWords.size(); ++i) {
    add(statedMethod(opcode, i), handler.methodWords[i]);
  }
}

void Footprint::add(const Footprint& other) {
  if (!other.fits()) overflow();
  for (const auto& [method, blocks] : other.methods_) addBlocks(method, blocks);
}

void Footprint::overflow() {
  methods_.clear();
  blocks_ = cache_->blocks + 1;
}

bool Footprint::fits() const {
  if (cache_->policy == MethodCache::Policy::AlwaysHit) return true;
  return cache_->policy != MethodCache::Policy::AlwaysMiss && blocks_ <= cache_->blocks;
}

std::uint32_t Footprint::statedMethod(MachineOpcode opcode, std::size_t position) {
  return 0xFF000000U | static_cast<std::uint32_t>(opcode) << 16U | static_cast<std::uint32_t>(position);
}

void Footprint::addBlocks(std::uint32_t method, unsigned blocks) {
  const std::pair added(method, blocks);
  if (!fits() || std::ranges::find(methods_, added) != methods_.end()) return;
  methods_.push_back(added);
  blocks_ += blocks;
  if (!fits()) overflow();
}

}  // namespace jopt
