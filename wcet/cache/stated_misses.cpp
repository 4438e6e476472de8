#include "wcet/cache/stated_misses.h"

#include <algorithm>

#include "targets/prices.h"
#include "wcet/cache/footprint.h"

namespace jopt {

std::uint64_t statedMissCycles(const Target& target, MachineOpcode opcode, const StatedHandler& handler,
                               std::size_t position) {
  const unsigned words = handler.methodWords[position];
  const std::uint64_t atCall =
      target.missCycles(position == 0 ? opcode : machineOpcode(Opcode::invokestatic), words);
  return handler.methodWords.size() == 1 ? atCall
                                         : std::max(atCall, returnMissCycles(target, Type::Void, words));
}

std::uint64_t statedMissCycles(const Target& target, MachineOpcode opcode, const StatedHandler& handler) {
  if (target.cache().policy == MethodCache::Policy::AlwaysHit) return 0;
  std::uint64_t onceEach = 0;
  std::uint64_t dearest = 0;
  for (std::size_t position = 0; position < handler.methodWords.size(); ++position) {
    const std::uint64_t cycles = statedMissCycles(target, opcode, handler, position);
    onceEach += cycles;
    dearest = std::max(dearest, cycles);
  }
  CacheFootprint footprint(target.cache());
  footprint.add(opcode, handler);
  if (footprint.fits() || handler.methodWords.empty()) return onceEach;
  return std::max(onceEach,
                  target.missCycles(opcode, handler.methodWords[0]) + 2 * dearest * handler.innerCalls);
}

}  // namespace jopt
